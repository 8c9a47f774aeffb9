import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readGltf } from "./index.ts";
import { compareWithThree, expectWithinTolerance } from "./testing/three-reference.ts";

const read = (file) => readFileSync(join("../shared/samples/characters", file));
const beside = (file) => (path) => read(join(dirname(file), path));

test.each([
  ["quaternius-ual/AnimationLibrary_Godot_Standard.gltf", 46, 1],
  ["kaykit-knight/Knight.glb", 76, 1],
  ["kaykit-mannequin/Med_MovementAdvanced.glb", 13, 1],
  // The fox is about 150 units long, so its unit is a centimetre.
  ["fox/Fox.glb", 3, 0.01],
  ["cesium-man/cesium_man.gltf", 1, 1],
  ["interpolation-test/interpolation_test.gltf", 9, 1],
  ["robot-expressive/RobotExpressive.glb", 14, 1],
  ["quaternius-platformer/Character_Gun.glb", 18, 1],
  ["vrm/test.vrma", 1, 1],
])("%s plays its %i clips as three.js does", async (file, clips, metresPerUnit) => {
  const worst = await compareWithThree(read(file), beside(file));
  console.info(file, JSON.stringify(worst));
  expect(worst.clips).toBe(clips);
  expectWithinTolerance(worst, metresPerUnit);
});

test.each([
  ["quaternius-mech-draco/Mech_RaeTheRedPanda-transformed.glb", 13, 17],
  ["valid-avatar-meshopt/AIAN_F_1_Casual.glb", 99, 0],
  ["kaykit-mannequin/manny_med_mod.gltf", 21, 0],
  ["vrm/Crimsom.vrm", 65, 0],
])("%s has its %i skin joints and %i clips", async (file, joints, clips) => {
  const bytes = read(file);
  const json = JSON.parse(file.endsWith(".gltf") ? bytes : bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  const skinned = new Set(json.skins.flatMap((skin) => skin.joints));
  const rig = await readGltf(bytes, beside(file));
  expect(rig.joints.filter(({ node }) => skinned.has(node))).toHaveLength(joints);
  expect(rig.animations).toHaveLength(clips);
});

test("an FBX file is named as such", async () => {
  await expect(readGltf(read("fbx/walk.fbx"))).rejects.toThrow(/FBX.*Convert/);
});
