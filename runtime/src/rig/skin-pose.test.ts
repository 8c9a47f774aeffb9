import { Matrix4 } from "three";
import { expect, test } from "vitest";
import { expectJoint } from "../testing/graphs.ts";
import { about } from "../testing/pose-model.ts";
import { makeStrider, MID_JUMP } from "../testing/striders.ts";
import { skinPose } from "./skin-pose.ts";

const SAME = new Matrix4();
const Z_UP_CENTIMETRES = new Matrix4().makeRotationX(Math.PI / 2).multiply(new Matrix4().makeScale(100, 100, 100));
const QUANTIZED = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0, -0.4, 0.1);
const standing = makeStrider().joints;
const indexOf = (name) => standing.findIndex((joint) => joint.name === name);

function expectStanding(pose, except = []) {
  for (const [joint, { name, bind }] of standing.entries())
    if (!except.includes(name)) expectJoint(pose[joint], bind, 1e-4);
}

function part({ joints, inverseBindMatrices }, keep) {
  const kept = [...joints.keys()].filter((at) => keep(standing[joints[at]].name));
  const matrices = kept.flatMap((at) => [...inverseBindMatrices.subarray(16 * at, 16 * at + 16)]);
  return { joints: kept.map((at) => joints[at]), inverseBindMatrices: Float32Array.from(matrices) };
}

test.each([
  ["the scene's space", SAME],
  ["other axes and units", Z_UP_CENTIMETRES],
])("a body that rests in mid-jump was bound standing, with its mesh in %s", (_, mesh) => {
  expectStanding(skinPose(makeStrider({ rest: MID_JUMP, mesh })));
});

test("a mesh's own origin is allowed for, where the top joint rests as it was bound", () => {
  expectStanding(skinPose(makeStrider({ rest: { ...MID_JUMP, Hips: {} }, mesh: QUANTIZED })));
});

test("skins in different spaces are joined at a joint that they share", () => {
  const [rig, other] = [SAME, QUANTIZED].map((mesh) => makeStrider({ rest: MID_JUMP, mesh }));
  const skins = [
    part(other.skins[0], (name) => /Neck|Head/.test(name)),
    part(rig.skins[0], (name) => !/Head/.test(name)),
  ];
  expectStanding(skinPose({ ...rig, skins }));
});

test("a joint with no matrix, or the identity, keeps its rest transform", () => {
  const rig = makeStrider({ rest: MID_JUMP, mesh: SAME });
  const skin = part(rig.skins[0], (name) => !/Head/.test(name));
  skin.inverseBindMatrices.set(SAME.elements, 16 * skin.joints.indexOf(indexOf("LeftHand")));
  const pose = skinPose({ ...rig, skins: [skin] });
  expectStanding(pose, ["Head"]);
  expectJoint(pose[indexOf("Head")], MID_JUMP.Head);
});

test("hips with no matrix are placed by their children", () => {
  const rig = makeStrider({ rest: { ...MID_JUMP, Hips: { t: [0.3, 0.8, 0], r: about("z", 20) } }, mesh: SAME });
  rig.skins[0].inverseBindMatrices.set(SAME.elements, 0);
  expectStanding(skinPose(rig));
});

test("a rig with no matrices has no bind pose", () => {
  expect(skinPose(makeStrider())).toBeUndefined();
  const skins = [{ joints: [1], inverseBindMatrices: Float32Array.from(SAME.elements) }];
  expect(skinPose({ ...makeStrider(), skins })).toBeUndefined();
});
