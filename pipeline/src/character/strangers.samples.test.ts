import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { guessSettings, readBody } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { convertBvh } from "../bvh/convert-bvh.ts";
import { convertFbx } from "../fbx/convert-fbx.ts";
import { readCharacter } from "../files/model-file.ts";

const SAMPLES = "../shared/samples";
/** Model-labelled, from renders. */
const labels = JSON.parse(readFileSync(`${SAMPLES}/strangers/labels.json`, "utf8"));

async function read(fileName) {
  let bytes = readFileSync(`${SAMPLES}/${fileName}`);
  if (fileName.endsWith(".fbx")) bytes = (await convertFbx(bytes, async () => undefined)).glb;
  if (fileName.endsWith(".bvh")) bytes = (await convertBvh(bytes, "take")).glb;
  return (await readCharacter({ fileName, bytes, resources: new Map() })).rig;
}

const rigs = new Map();
for (const { file } of labels) rigs.set(file, await read(`strangers/${file}`));

const withoutNames = (rig) => ({ ...rig, joints: rig.joints.map((joint, at) => ({ ...joint, name: `#${at}` })) });

/** What is guessed of a rig, in the form of its label and with the names of `named`. */
function guessed(rig, named, label) {
  const [{ left, right, legs }, { up = "+y", facing = "+z", scale = 1 }] = [readBody(rig), guessSettings(rig)];
  const names = (...joints) => joints.map((joint) => named.joints[joint]?.name ?? null);
  const limbs = label.limbs && {
    leftArm: names(left.upperArm, left.lowerArm, left.hand),
    rightArm: names(right.upperArm, right.lowerArm, right.hand),
    leftLeg: names(left.upperLeg, left.lowerLeg, left.foot),
    rightLeg: names(right.upperLeg, right.lowerLeg, right.foot),
  };
  const metres = scale * label.height;
  return {
    up,
    facing,
    isToScale: metres >= 0.1 && metres <= 20,
    feet: new Set(names(...legs.map(({ foot }) => foot))),
    limbs,
  };
}

const labelled = ({ up, facing, feet, limbs }) => ({ up, facing, isToScale: true, feet: new Set(feet), limbs });

test.each(labels)("$file is read as labelled, with no doubts", (label) => {
  const rig = rigs.get(label.file);
  expect(guessed(rig, rig, label)).toEqual(labelled(label));
  expect(readBody(rig).doubts).toEqual([]);
});

test("with every joint's name removed, four in five are still read as labelled", () => {
  const isRight = (label) =>
    isDeepStrictEqual(guessed(withoutNames(rigs.get(label.file)), rigs.get(label.file), label), labelled(label));
  const missed = labels.filter((label) => !isRight(label)).map(({ file }) => file);
  expect(missed.length, missed.join(", ")).toBeLessThanOrEqual(labels.length / 5);
});

test.each(["Male1_A1_Stand", "Male1_A10_LieToCrouch", "Male1_B25_CrouchToWalk"])(
  "the limbs of %s are on their own sides, although its zero pose is no human pose",
  async (take) => {
    const rig = await read(`mocap/get-up/${take}.bvh`);
    const { up, left, right } = readBody(withoutNames(rig));
    const names = [left.upperArm, right.hand, left.foot, right.upperLeg].map((joint) => rig.joints[joint]?.name);
    expect([up, names]).toEqual([
      [0, 1, 0],
      ["LeftArm", "RightHand", "LeftFoot", "RightUpLeg"],
    ]);
  },
);
