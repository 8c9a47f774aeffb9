import type { Locator } from "@playwright/test";
import { Gestures } from "./gestures.ts";

type Spot = { x: number; y: number };

/** What a user does on a state machine's canvas. The marker that wildcards leave is named "Any State". */
export class MachineGestures extends Gestures {
  /** The arrows from one state to another, in the order of the document. */
  transition(from: string, to: string) {
    return this.canvas.getByRole("group", { name: `Transition from ${from} to ${to}:` });
  }

  /** Drags from a state's rim to another state, or to a point of the screen. A new transition is left selected. */
  async makeTransition(from: string, to: string | Spot) {
    const rim = this.node(from).getByTitle("Drag to a state to make a transition");
    await rim.waitFor();
    const { x, y, width, height } = (await rim.boundingBox())!;
    await this.page.mouse.move(x + width * 0.25, y + height - 3);
    await this.page.mouse.down();
    const end = typeof to === "string" ? await this.centreOf(this.node(to)) : to;
    await this.page.mouse.move(end.x, end.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** The point of the screen halfway along an arrow. */
  middleOf(transition: Locator) {
    const line = transition.locator("path").first();
    return line.evaluate((path: SVGPathElement) => {
      const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM()!);
      return { x, y };
    });
  }

  async selectTransition(from: string, to: string, nth = 0) {
    const { x, y } = await this.middleOf(this.transition(from, to).nth(nth));
    await this.page.mouse.click(x, y);
  }

  /** Drags one end of the selected transition to a state. */
  async moveTransitionEnd(end: "from" | "to", state: string) {
    await this.drag(this.canvas.locator(`[data-end="${end}"]`), this.node(state));
  }
}
