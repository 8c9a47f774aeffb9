import { readFileSync } from "node:fs";
import { readGltf } from "@animgraph/runtime/gltf";
import { Box3 } from "three";
import { expect, test } from "vitest";
import { convertFbx } from "./convert-fbx.ts";
import { compareClip, corners, expectValidGltf, loadFbxInThree, loadGlbInThree, playGlb } from "./testing/three-fbx.ts";

const read = (name) => readFileSync(`../shared/samples/characters/fbx/${name}`);
const convert = async (name) => (await convertFbx(read(name), async () => undefined)).glb;

test("arnaud.fbx stands on the floor in metres, and bends as in three.js", async () => {
  const glb = await convert("arnaud.fbx");
  await expectValidGltf(glb);
  const [ours, theirs] = [await loadGlbInThree(glb), loadFbxInThree(read("arnaud.fbx"))];
  const { min, max } = new Box3().setFromPoints(corners(ours));
  expect(Math.abs(min.y)).toBeLessThan(0.03);
  expect(max.y).toBeGreaterThan(1.6);
  expect(max.y).toBeLessThan(2.1);

  for (const root of [ours, theirs]) root.traverse((node) => node.isBone && node.rotateZ(0.2));
  const [bent, expected] = [corners(ours), corners(theirs, 0.01)];
  const farthest = (from, to) =>
    Math.max(...from.map((a) => to.reduce((near, b) => Math.min(near, a.distanceTo(b)), 1)));
  expect(bent).toHaveLength(expected.length);
  expect(Math.max(farthest(bent, expected), farthest(expected, bent))).toBeLessThan(1e-4);
  expect((await readGltf(glb)).animations).toEqual([]);
});

test("walk.fbx plays as in three.js, travels 142.5 cm along Z, and loses its cameras", async () => {
  const glb = await convert("walk.fbx");
  await expectValidGltf(glb);
  const { joints, animations, hasMesh } = await readGltf(glb);
  expect(hasMesh).toBe(false);
  expect(joints.filter(({ parent }) => parent < 0).map(({ name }) => name)).toEqual(["Hips"]);
  const frames = Array.from({ length: 41 }, (_, frame) => frame / 30);
  const worst = await compareClip(read("walk.fbx"), glb, frames, 0.01);
  console.info(JSON.stringify(worst));
  expect(worst.millimetres).toBeLessThan(0.1);
  expect(worst.degrees).toBeLessThan(0.1);
  const at = await playGlb(glb);
  expect(at(animations[0].duration).localPose()[2] - at(0).localPose()[2]).toBeCloseTo(1.425, 3);
});

test("a 48-second take of motion capture converts, and plays as in three.js", async () => {
  const fbx = readFileSync("../shared/samples/mocap/locomotion/Run1.fbx");
  const { glb } = await convertFbx(fbx, async () => undefined);
  const worst = await compareClip(fbx, glb, [0, 10, 20, 30, 40], 0.01);
  expect(worst.millimetres).toBeLessThan(0.1);
  expect(worst.degrees).toBeLessThan(0.1);
});
