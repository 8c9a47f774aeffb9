import type { Page } from "@playwright/test";
import type { Dice } from "./dice.ts";
import { findTarget, type Point, type Target } from "./targets.ts";
import { awkwardNumbers, awkwardWords, plainNumbers, plainWords } from "./typing.ts";

type Button = "left" | "middle" | "right";

const describe = ({ x, y, label }: Point & { label?: string }) =>
  `${label === undefined ? "" : `${JSON.stringify(label)} `}at ${Math.round(x)},${Math.round(y)}`;

/** Real input from the mouse and the keyboard. A gesture whose target is not on the screen is left out. */
export class Hands {
  readonly page: Page;
  readonly dice: Dice;
  /** Each gesture so far, in words. */
  readonly log: string[] = [];

  constructor(page: Page, dice: Dice) {
    this.page = page;
    this.dice = dice;
  }

  find(selector: string): Promise<Target | undefined> {
    return findTarget(this.page, this.dice, selector);
  }

  async click(selector: string, { button = "left" as Button, clickCount = 1, holding = "" } = {}): Promise<boolean> {
    const target = await this.find(selector);
    if (!target) return false;
    this.log.push(`${holding} ${button} click ×${clickCount} ${describe(target)}`.trim());
    if (holding) await this.page.keyboard.down(holding);
    await this.page.mouse.click(target.x, target.y, { button, clickCount });
    if (holding) await this.page.keyboard.up(holding);
    return true;
  }

  /** Drags to another element, or else up to so many pixels away. Now and then a key is pressed on the way. */
  async drag(selector: string, to: string | number, button: Button = "left"): Promise<void> {
    const start = await this.find(selector);
    const end = start && (typeof to === "string" ? await this.find(to) : this.near(start, to));
    if (!start || !end) return;
    this.log.push(`${button} drag ${describe(start)} to ${describe(end)}`);
    const { mouse } = this.page;
    await mouse.move(start.x, start.y);
    await mouse.down({ button });
    // React Flow spends the first move on deciding that this is a drag, and `dragover` needs two moves at the end.
    await mouse.move(start.x + 5, start.y);
    await mouse.move(end.x, end.y, { steps: 2 });
    if (this.dice.chance(0.08)) await this.press(this.dice.pick(["Escape", "Delete", "ControlOrMeta+z", "Backspace"]));
    await mouse.move(end.x, end.y);
    await mouse.up({ button });
  }

  async scroll(selector: string): Promise<void> {
    const target = await this.find(selector);
    if (!target) return;
    const amount = this.dice.between(-400, 400);
    this.log.push(`wheel ${amount} over ${describe(target)}`);
    await this.page.mouse.move(target.x, target.y);
    await this.page.mouse.wheel(0, amount);
  }

  async press(keys: string): Promise<void> {
    this.log.push(`press ${keys}`);
    await this.page.keyboard.press(keys);
  }

  /** Replaces the text of the field that has the focus, if one has. */
  async type(): Promise<void> {
    const { dice, page } = this;
    const role = await page.evaluate(() => {
      const field = document.activeElement;
      return field?.matches("input, textarea") ? (field.role ?? "textbox") : undefined;
    });
    if (role === undefined) return;
    const [plain, awkward] = role === "spinbutton" ? [plainNumbers, awkwardNumbers] : [plainWords, awkwardWords];
    const text = dice.pick(dice.chance(0.5) ? plain : awkward);
    this.log.push(`type ${JSON.stringify(text.slice(0, 50))}`);
    await page.keyboard.press("ControlOrMeta+a");
    if (text === "") await page.keyboard.press("Delete");
    else if (text.length <= 5) await page.keyboard.type(text);
    else await page.keyboard.insertText(text);
    if (dice.chance(0.92)) await this.press(dice.pick(["Enter", "Enter", "Enter", "Enter", "Tab", "Escape"]));
  }

  private near({ x, y }: Point, reach: number): Point {
    const { width, height } = this.page.viewportSize()!;
    const shift = (from: number, size: number) =>
      Math.min(Math.max(from + this.dice.between(-reach, reach), 0), size - 1);
    return { x: shift(x, width), y: shift(y, height) };
  }
}
