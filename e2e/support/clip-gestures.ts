import type { Locator } from "@playwright/test";
import { Gestures } from "./gestures.ts";

const exact = true;

/** What a user does on a clip's timeline and in the table of clip sets. */
export class ClipGestures extends Gestures {
  readonly sets = this.page.getByRole("table", { name: "Clip sets" });

  async openClip(name: string) {
    await this.page.getByRole("tab", { name: "Clips", exact }).click();
    await this.page.getByRole("searchbox", { name: "Search clips" }).fill(name.toLowerCase());
    await this.page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name, exact }).click();
  }

  lane(name: string) {
    return this.inspector.getByRole("group", { name, exact });
  }

  /** The point at a fraction of the clip's length, and of the lane's height from its top. */
  async pointOnLane(lane: Locator, along: number, down = 0.5) {
    await lane.scrollIntoViewIfNeeded();
    const { x, width } = (await this.inspector.getByRole("slider", { name: "Playhead" }).boundingBox())!;
    const { y, height } = (await lane.boundingBox())!;
    return { x: x + along * width, y: y + down * height };
  }

  async doubleClickLane(name: string, along: number, down?: number) {
    const { x, y } = await this.pointOnLane(this.lane(name), along, down);
    await this.page.mouse.dblclick(x, y);
  }

  /** Types into the field that has taken the focus. */
  async name(text: string) {
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  async addClipSet(name: string) {
    await this.page.getByRole("tab", { name: "Clip Sets" }).click();
    await this.page.getByRole("button", { name: "Add clip set" }).click();
    await this.name(name);
  }

  cell(clip: string, set: string) {
    return this.sets.getByRole("combobox", { name: `${clip} in ${set}`, exact });
  }
}
