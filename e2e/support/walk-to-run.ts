import { test as base, expect } from "./fixtures.ts";
import { Gestures } from "./gestures.ts";

/** A small graph for the mannequin, with no layout: a walk that blends into a run by the parameter `mix`. */
export function walkToRun() {
  return {
    format: "animgraph",
    version: 1,
    character: "mannequin.glb",
    parameters: { mix: { type: "float", default: 0.25, min: 0, max: 1 } },
    root: {
      type: "blend-tree",
      nodes: {
        params: { type: "parameters" },
        walk: { type: "motion", attributes: { clips: [{ clip: "Walk" }] } },
        run: { type: "motion", attributes: { clips: [{ clip: "Run" }] } },
        blend: { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "run.pose", weight: "params.mix" } },
        output: { type: "final-output", inputs: { pose: "blend.pose" } },
      },
    },
  };
}

/** Gives a test a `user` who has that graph open, so that it does not depend on what the sample holds. */
export const test = base.extend<{ user: Gestures }>({
  user: async ({ page, editor }, provide) => {
    const user = new Gestures(page);
    await user.openFile("walk.animgraph.json", JSON.stringify(walkToRun()));
    await expect(user.node("blend")).toBeVisible();
    await editor.ready();
    await provide(user);
  },
});
