import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { startDrop } from "./drop.ts";

const exact = true;
const MOST_TAB_STOPS = 150;

/** What a user does with the mouse and the keyboard. Things are found by their roles and names. */
export class Gestures {
  readonly page: Page;
  readonly canvas: Locator;
  readonly palette: Locator;
  readonly inspector: Locator;
  readonly parameters: Locator;
  readonly problems: Locator;

  constructor(page: Page) {
    this.page = page;
    const panel = (name: string) => page.getByRole("region", { name, exact });
    this.canvas = page.getByRole("application", { name: "Canvas" });
    this.palette = panel("Anim Graph Palette");
    this.inspector = panel("Inspector");
    this.parameters = panel("Parameters");
    this.problems = panel("Problems");
  }

  node(name: string) {
    return this.canvas.getByRole("group", { name, exact });
  }

  /** A node's name, where it is clicked and dragged. */
  title(name: string) {
    return this.node(name).getByTitle(name, { exact });
  }

  pin(node: string, label: string, side: "input" | "output") {
    return this.node(node).getByRole("img", { name: `${label} ${side}`, exact });
  }

  async menu(title: string, item: string) {
    await this.page.getByRole("menuitem", { name: title, exact }).click();
    await this.page.getByRole("menuitem", { name: item, exact }).click();
  }

  /** Drags a node from the palette to a place given in fractions of the canvas. */
  async addNode(tab: string, name: string, [x, y]: [number, number]) {
    await this.palette.getByRole("tab", { name: tab }).click();
    const { width, height } = await boxOf(this.canvas);
    const entry = this.palette.getByRole("tabpanel").getByRole("button", { name, exact });
    await entry.dragTo(this.canvas, { targetPosition: { x: x * width, y: y * height } });
  }

  async wire([source, output]: [string, string], [target, input]: [string, string]) {
    await this.pin(source, output, "output").hover();
    await this.page.mouse.down();
    const { x, y, width, height } = await boxOf(this.pin(target, input, "input"));
    await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await this.page.mouse.up();
  }

  /** A wire, by its ends as a file writes them: `walk.pose`, `blend.pose1`. */
  wireBetween(from: string, to: string) {
    return this.canvas.getByRole("group", { name: `Wire from ${from} to ${to}`, exact });
  }

  /** The point of the screen that lies this fraction of the way along a wire. */
  pointOnWire(from: string, to: string, fraction = 0.5) {
    const line = this.wireBetween(from, to).locator("path").first();
    return line.evaluate((path: SVGPathElement, along) => {
      const { x, y } = path.getPointAtLength(along * path.getTotalLength()).matrixTransform(path.getScreenCTM()!);
      return { x, y };
    }, fraction);
  }

  /** The point of the screen at these fractions of the canvas. */
  async pointOnCanvas(across: number, down: number) {
    const { x, y, width, height } = await boxOf(this.canvas);
    return { x: x + across * width, y: y + down * height };
  }

  /** Drags something to a point of the screen or to another element, and keeps the button down. */
  async hold(handle: Locator, to: Locator | { x: number; y: number }) {
    const end = "x" in to ? to : await this.centreOf(to);
    await handle.hover();
    const { x, y } = await this.centreOf(handle);
    await this.page.mouse.down();
    await this.page.mouse.move(x + 3, y);
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    // A browser sends `dragover` only on the second move over an element.
    await this.page.mouse.move(end.x, end.y);
  }

  async drag(handle: Locator, to: Locator | { x: number; y: number }) {
    await this.hold(handle, to);
    await this.page.mouse.up();
  }

  /** Types into the search field of a list that is opening, and takes the best match. */
  async search(field: string | RegExp, text: string) {
    await expect(this.page.getByRole("combobox", { name: field })).toBeFocused();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** Presses Tab, or another key, until an element has the focus. */
  async tabTo(target: Locator, key = "Tab") {
    const element = (await target.elementHandle())!;
    for (let presses = 0; presses < MOST_TAB_STOPS; presses++) {
      if (await element.evaluate((each) => each === document.activeElement)) return;
      await this.page.keyboard.press(key);
    }
    throw new Error(`${key} does not reach ${target.toString()}.`);
  }

  async centreOf(element: Locator) {
    const { x, y, width, height } = await boxOf(element);
    return { x: x + width / 2, y: y + height / 2 };
  }

  async dragBy(handle: Locator, dx: number, dy: number) {
    const { x, y } = await this.centreOf(handle);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    // React Flow spends the first move on deciding that this is a drag.
    await this.page.mouse.move(x + 3, y);
    await this.page.mouse.move(x + dx, y + dy, { steps: 4 });
    await this.page.mouse.up();
  }

  async type(field: Locator, text: string | number) {
    await field.click();
    await field.press("ControlOrMeta+a");
    await this.page.keyboard.type(String(text));
    await this.page.keyboard.press("Enter");
  }

  async setNumber(within: Locator, name: string, value: number) {
    await this.type(within.getByRole("spinbutton", { name, exact }), value);
  }

  /** Opens a list and clicks one of its options. */
  async choose(opener: Locator, option: string) {
    await opener.click();
    await this.page.getByRole("option", { name: option, exact }).click();
  }

  async addClip(name: string) {
    await this.choose(this.inspector.getByRole("button", { name: "Add clip" }), name);
  }

  async addParameter(type: string, name: string) {
    await this.parameters.getByRole("button", { name: "Add parameter" }).click();
    await this.page.getByRole("menuitem", { name: type, exact }).click();
    await this.type(this.parameters.getByRole("textbox", { name: "Parameter name" }), name);
  }

  /** Clear of the edge, where a press belongs to the divider. */
  async deselect() {
    await this.canvas.click({ position: { x: 16, y: 16 } });
  }

  /** Drops files from disk on the canvas, and waits until they are read. */
  async dropFiles(...files: string[]) {
    await startDrop(this.page, files, await this.centreOf(this.canvas));
    await this.page.evaluate(() => window.animgraph!.ready());
  }

  /** Opens a file of these contents through File, Open, and waits until it is read: the old graph shows till then. */
  async openFile(name: string, contents: string | Uint8Array) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.menu("File", "Open…");
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
    await this.page.evaluate(() => window.animgraph!.ready());
  }

  /** Clicks a button that downloads a graph, and saves that in the test's output folder. */
  async exportJson(button = "Export JSON") {
    const downloading = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: button }).click();
    const download = await downloading;
    const path = test.info().outputPath(basename(download.suggestedFilename()));
    await download.saveAs(path);
    const text = readFileSync(path, "utf8");
    return { path, text, document: JSON.parse(text) };
  }
}

async function boxOf(locator: Locator) {
  await locator.waitFor();
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator.toString()} is not on the screen.`);
  return box;
}
