import { resolve } from "node:path";
import { poseDifferences } from "./support/eval.ts";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { buildLayeredGraph, layeredRoot } from "./support/layered-graph.ts";

const HUMANOID = resolve("../shared/samples/characters/quaternius-ual/AnimationLibrary_Godot_Standard");

test("a graph built on a dropped humanoid plays in the viewport as its file does in Node", async ({ page, editor }) => {
  const user = new Gestures(page);
  const clips = { gaits: ["Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop"], layer: "Idle_Talking_Loop" } as const;
  await user.menu("File", "New Graph");
  await user.dropFiles(`${HUMANOID}.gltf`, `${HUMANOID}.bin`);
  await expect(user.inspector).toContainText("AnimationLibrary_Godot_Standard.gltf");
  await editor.ready();
  const bindPose = await editor.joints();
  await buildLayeredGraph(user, clips);
  await user.setNumber(user.parameters, "speed", 2.5);
  await expect(user.problems).toContainText("No problems");

  const { path, document } = await user.exportJson();
  expect(document.root).toEqual(layeredRoot(clips));
  expect(document.character).toBe("AnimationLibrary_Godot_Standard.gltf");

  await editor.restart();
  await editor.step(37);
  await editor.expectJointsOf(path, { frames: 37, character: `${HUMANOID}.gltf`, set: { speed: 2.5 } });
  expect(poseDifferences(await editor.joints(), bindPose).length).toBeGreaterThan(10);
});
