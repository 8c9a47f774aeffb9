import { poseDifferences } from "./support/eval.ts";
import { expect, MANNEQUIN, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { buildLayeredGraph, layeredRoot } from "./support/layered-graph.ts";

test("a graph built with the mouse plays in the viewport as its exported file does in Node", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  const clips = { gaits: ["Idle", "Walk", "Run"], layer: "Wave" } as const;
  await user.menu("File", "New Graph");
  await editor.ready();
  const bindPose = await editor.joints();
  await buildLayeredGraph(user, clips);
  await user.setNumber(user.parameters, "speed", 2.5);
  await expect(user.problems).toContainText("No problems");

  const { path, document } = await user.exportJson();
  expect(document.root).toEqual(layeredRoot(clips));
  expect(document.clips).toEqual({ Wave: { additive: { clip: "Idle" } } });
  expect(document.parameters).toEqual({ speed: { type: "float", min: 0, max: 4 } });

  await editor.restart();
  await editor.step(37);
  await editor.expectJointsOf(path, { frames: 37, character: MANNEQUIN, set: { speed: 2.5 } });
  expect(poseDifferences(await editor.joints(), bindPose).length).toBeGreaterThan(10);
  // 2.5 is halfway from Walk at 1 to Run at 4.
  await expect(user.node("Sample Blendspace 1D")).toContainText("IdleWalk50%Run50%");
});
