import { writeFileSync } from "node:fs";
import { expect, MANNEQUIN } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: "undrawn" });

const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });

/** A graph for the mannequin whose node `shown` gives the result. */
function graphOf(nodes: object) {
  const output = { type: "final-output", inputs: { pose: "shown.pose" } };
  return JSON.stringify({ ...walkToRun(), root: { type: "blend-tree", nodes: { ...nodes, output } } });
}

test("Walk and Wave become a walk that waves by quick fixes, and the layer previews as a whole body", async ({
  page,
  editor,
  user,
}, info) => {
  const fix = (name: string) => user.problems.getByRole("button", { name, exact: true });
  const shown = { type: "blend-two-additive", inputs: { pose1: "walk.pose", weight: 1 } };
  await user.openFile("layer.animgraph.json", graphOf({ walk: motion("Walk"), wave: motion("Wave"), shown }));
  await user.wire(["wave", "Output Pose"], ["shown", "Pose 2"]);
  await fix("Take root motion from root").click();
  await fix("Make its clips additive").click();
  await expect(user.problems).toContainText("No problems");
  const fixed = await editor.document();
  expect(fixed.rootMotion).toEqual({ joint: "root" });
  expect(fixed.clips).toEqual({ Wave: { additive: { clip: "Idle" } } });

  await user.wire(["wave", "Output Pose"], ["shown", "Pose 1"]);
  await user.wire(["walk", "Output Pose"], ["shown", "Pose 2"]);
  await expect(user.problems).toContainText("swap them");
  await fix("Swap them").click();
  expect((await editor.document()).root).toEqual(fixed.root);

  // Over its own reference, an additive clip is the clip as it was made.
  const plainWave = info.outputPath("wave.json");
  writeFileSync(plainWave, graphOf({ shown: motion("Wave") }));
  await user.title("wave").click();
  await page.keyboard.press("p");
  await editor.step(20);
  await editor.expectJointsOf(plainWave, { character: MANNEQUIN, frames: 20 });
});
