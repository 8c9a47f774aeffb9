import { describe, expect, test } from "vitest";
import { constantTrack } from "../../rig/make-tracks.ts";
import { matchJoints } from "../guess/match-joints.ts";
import { guessMirrorPairs } from "../guess/mirror.ts";
import { guessScale } from "../guess/size.ts";
import { guessStance } from "../guess/stance.ts";
import { plainBody } from "../testing/disguise.ts";
import { sketch, withoutNames } from "../testing/sketch.ts";
import { readBody } from "./read-body.ts";

const TRUNK = "- > Hips 0 95 0 > Spine 0 110 0 > Chest 0 130 0 > Neck 0 150 0 > Head 0 160 1";
const ARMS = "Chest > *Collar 3 143 1 > *Arm 18 143 0 > *ForeArm 46 143 -1 > *Hand 71 143 0";
const LEGS = "Hips > *Thigh 10 92 0 > *Shin 10 51 1 > *Foot 10 9 -1 > *Toes 10 2 12";
const PERSON = [TRUNK, ARMS, LEGS].join("\n");
const FINGERS = `*Hand > *Thumb1 73 142 3 > *Thumb2 75 142 5 > *Thumb3 77 142 7
  *Hand > *IndexMeta 73 143 1 > *Index1 80 143 2 > *Index2 84 143 2 > *Index3 86 143 2
  *Hand > *MiddleMeta 73 143 0 > *Middle1 80 143 0 > *Middle2 84 143 0 > *Middle3 87 143 0`;

const PEOPLE = {
  "twist joints beside the bones, and IK joints": `${PERSON}
    *Arm > *ArmTwist1 27 143 0
    *ForeArm > *ForeArmTwist1 54 143 -1 > *ForeArmTwist2 63 143 0
    *Thigh > *ThighTwist1 10 92 0 > *ThighTwist2 10 71 0
    - > ik_root 0 0 0
    ik_root > ik_foot_* 10 9 -1
    ik_root > ik_hand_* 71 143 0`,
  "hair to the knees, a long skirt and a cape": `${PERSON}
    Head > *Hair1 9 172 -4 > *Hair2 20 150 -9 > *Hair3 25 125 -12 > *Hair4 28 100 -14 > *Hair5 29 75 -15 > *Hair6 29 50 -15
    Hips > *SkirtFront1 8 96 10 > *SkirtFront2 11 70 16 > *SkirtFront3 13 44 20 > *SkirtFront4 14 18 23
    Hips > *SkirtBack1 8 96 -10 > *SkirtBack2 11 70 -16 > *SkirtBack3 13 44 -20 > *SkirtBack4 14 18 -23
    Chest > *Cape1 12 145 -10 > *Cape2 15 115 -18 > *Cape3 18 85 -24 > *Cape4 20 55 -28 > *Cape5 22 25 -30`,
  "wings and a tail": `${PERSON}
    ${FINGERS}
    Chest > *Wing1 6 138 -10 > *Wing2 45 165 -30 > *Wing3 100 175 -40 > *Wing4 150 150 -45
    Hips > Tail1 0 92 -12 > Tail2 0 70 -35 > Tail3 0 40 -55 > Tail4 0 15 -85 > Tail5 0 5 -120`,
  "a spear in one hand": `${PERSON}\nRightHand > Spear -78 141 0 > SpearTip -78 141 150`,
  "joints between the hips and the thighs": `${TRUNK}\n${ARMS}\n${LEGS.replace("Hips", "Hips > *HipJoint 0 95 0")}`,
  "limbs that hang from the root": `- > Root 0 0 0\n${[TRUNK, ARMS, LEGS].map((line) => line.replace(/^\S+/, "Root")).join("\n")}`,
  "arms that hang to its shins": `${TRUNK}\n${LEGS}
    Chest > *Collar 3 143 1 > *Arm 28 143 0 > *ForeArm 36 88 -2 > *Hand 40 35 3`,
};

const namesIn = (rig, joints) => joints.map((joint) => rig.joints[joint]?.name).join(" ");
const limbsOf = ({ upperArm, lowerArm, hand, upperLeg, lowerLeg, foot }) => [
  upperArm,
  lowerArm,
  hand,
  upperLeg,
  lowerLeg,
  foot,
];

function expectPerson(rig, read = rig) {
  const body = readBody(read);
  expect(namesIn(rig, limbsOf(body.left))).toBe("LeftArm LeftForeArm LeftHand LeftThigh LeftShin LeftFoot");
  expect(namesIn(rig, limbsOf(body.right))).toBe("RightArm RightForeArm RightHand RightThigh RightShin RightFoot");
  expect(namesIn(rig, [body.hips, body.head, ...body.legs.map(({ foot }) => foot)])).toBe(
    "Hips Head LeftFoot RightFoot",
  );
  expect([guessStance(read), body.doubts]).toEqual([{ up: "+y", facing: "+z" }, []]);
}

describe.each([
  ["with names", (rig) => rig],
  ["without names", withoutNames],
])("%s", (_, rename) => {
  test.each(Object.entries(PEOPLE))("a person with %s", (__, text) => {
    expectPerson(sketch(text), rename(sketch(text)));
  });

  test.each([
    [
      "a horse",
      `- > Hips 0 140 -60 > Back 0 138 -10 > Withers 0 142 45 > Neck1 0 150 65 > Neck2 0 180 90 > Head 0 200 110 > Jaw 0 170 140
      Head > *Ear 7 212 108
      Hips > Tail1 0 142 -80 > Tail2 0 120 -98 > Tail3 0 85 -104 > Tail4 0 50 -104
      Withers > *Scapula 12 140 42 > *Humerus 17 108 62 > *Radius 16 88 46 > *Cannon 14 46 48 > *Pastern 14 17 48 > *ForeHoof 14 5 54
      Hips > *Femur 16 128 -62 > *Tibia 19 92 -45 > *Hock 15 55 -72 > *Fetlock 14 18 -68 > *HindHoof 14 5 -62`,
      "LeftForeHoof RightForeHoof LeftHindHoof RightHindHoof",
    ],
    [
      "a tyrannosaur",
      `- > Hips 0 300 0 > Back 0 305 90 > Chest 0 300 180 > Neck 0 330 240 > Head 0 370 300 > Jaw 0 330 400
      Hips > Tail1 0 295 -100 > Tail2 0 280 -250 > Tail3 0 270 -400 > Tail4 0 265 -550
      Chest > *Arm 40 250 190 > *ForeArm 48 215 185 > *Hand 45 200 215
      Hips > *Thigh 45 285 0 > *Shin 55 175 45 > *Tarsus 52 75 -25 > *Foot 52 12 5 > *Toes 52 5 60`,
      "LeftFoot RightFoot",
    ],
    [
      "a lizard",
      `- > Hips 0 14 -20 > Back 0 15 0 > Chest 0 15 20 > Neck 0 17 30 > Head 0 20 40 > Jaw 0 15 52
      Hips > Tail1 0 13 -32 > Tail2 0 9 -55 > Tail3 0 5 -80 > Tail4 0 3 -105
      Chest > *Arm 6 13 20 > *ForeArm 20 14 17 > *Hand 23 1 22
      Hips > *Thigh 6 13 -20 > *Shin 22 15 -15 > *Foot 26 1 -21`,
      "LeftHand RightHand LeftFoot RightFoot",
    ],
    [
      "a centaur",
      `- > Hips 0 110 -80 > Back 0 110 -40 > Waist 0 115 0 > Chest 0 150 5 > Neck 0 175 5 > Head 0 186 7
      Chest > *Arm 20 168 4 > *ForeArm 48 168 2 > *Hand 74 168 4
      Waist > *ForeThigh 14 100 0 > *ForeShin 14 52 3 > *ForeFoot 14 5 0
      Hips > *Thigh 14 100 -80 > *Shin 14 52 -92 > *Foot 14 5 -84`,
      "LeftForeFoot RightForeFoot LeftFoot RightFoot",
    ],
    [
      "a fish",
      `- > Body 0 0 0 > Head 0 1 25 > Jaw 0 -4 38
      Body > Tail1 0 0 -20 > Tail2 0 0 -40 > Tail3 0 0 -58
      Body > Dorsal 0 14 -4
      Body > *Fin1 8 -4 12 > *Fin2 18 -6 4`,
      "",
    ],
  ])("%s stands as its file has it, on its own feet", (__, text, feet) => {
    const rig = sketch(text);
    const read = rename(rig);
    const { legs, doubts } = readBody(read);
    expect(
      namesIn(
        rig,
        legs.map(({ foot }) => foot),
      ),
    ).toBe(feet);
    expect([guessStance(read), guessScale(read), doubts]).toEqual([{ up: "+y", facing: "+z" }, 1, []]);
  });

  test("a metacarpal is no part of its finger", () => {
    const rig = sketch(`${PERSON}\n${FINGERS}`);
    const { thumb, index } = readBody(rename(rig)).left.fingers;
    expect(namesIn(rig, [...thumb, ...index])).toBe(
      "LeftThumb1 LeftThumb2 LeftThumb3 LeftIndex1 LeftIndex2 LeftIndex3",
    );
  });

  test("arms with no hands take the source's arms", () => {
    const rig = sketch(PERSON.replace(" > *Hand 71 143 0", ""));
    const read = rename(rig);
    const match = matchJoints(read, plainBody("biped").rig);
    const sourceOf = (name) => match.get(read.joints[rig.joints.findIndex((joint) => joint.name === name)].name);
    expect(["LeftCollar", "LeftArm", "LeftForeArm"].map(sourceOf)).toEqual([
      "Left shoulder",
      "Left upperArm",
      "Left lowerArm",
    ]);
  });
});

test("names tie a limb together when every bone hangs from the root", () => {
  const limbs = [ARMS, LEGS].flatMap((line) => line.split(" > ").slice(1)).map((joint) => `Root > ${joint}`);
  expectPerson(sketch(["- > Root 0 0 0", TRUNK.replace("-", "Root"), ...limbs].join("\n")));
});

test("names pair two arms of which only one has a twist joint and a collarbone", () => {
  const right = "Chest > RightArm -18 143 0 > RightForeArm -46 143 -1 > RightHand -71 143 0";
  const left = ARMS.replaceAll("*", "Left").replace("> LeftHand", "> LeftRoll 58 143 0 > LeftHand");
  expectPerson(sketch([TRUNK, LEGS, left, right].join("\n")));
});

test.each([
  ["half a turn", [0, 1, 0, 0]],
  ["a quarter turn", [0, Math.SQRT1_2, 0, Math.SQRT1_2]],
])("arms are on the side that the clips show, when the zero pose twists the chest by %s", (_, r) => {
  const rig = sketch(PERSON);
  const target = rig.joints.findIndex(({ name }) => name === "Chest");
  const joints = rig.joints.with(target, { ...rig.joints[target], bind: { ...rig.joints[target].bind, r } });
  const animations = [{ name: "Stand", duration: 1, tracks: [constantTrack("rotation", target, [0, 0, 0, 1])] }];
  expectPerson(rig, withoutNames({ ...rig, joints, animations }));
});

test("a rig of 4,000 joints, nearly all of them hair, is still read", () => {
  const strand = (at) =>
    Array.from({ length: 8 }, (_, step) => `*Strand${at}_${step} ${5 + at / 50} ${170 - 3 * step} ${-5 - at / 40}`);
  const hair = Array.from({ length: 254 }, (_, at) => ["Head", ...strand(at)].join(" > "));
  const rig = sketch([PERSON, ...hair].join("\n"));
  expectPerson(rig, withoutNames(rig));
});

test("a file of clips that rests in a crouch, with its arms held out, is still Y-up", () => {
  const crouch = sketch(`- > Hips 0 45 0 > Spine 0 58 8 > Chest 0 75 18 > Neck 0 90 26 > Head 0 100 30
    Chest > *Arm 18 84 22 > *ForeArm 22 78 48 > *Hand 22 80 73
    Hips > *Thigh 10 43 0 > *Shin 12 40 41 > *Foot 10 8 14 > *Toes 10 2 27`);
  expectPerson(crouch, withoutNames(crouch));
});

test("each of an insect's six legs is found and mirrored, whatever its name", () => {
  const legs = [12, 0, -12].map(
    (z) => `Thorax > *Hip${z} 5 20 ${z} > *Knee${z} 25 35 ${2 * z} > *Foot${z} 40 0 ${3 * z}`,
  );
  const rig = sketch(["- > Thorax 0 20 0 > Head 0 24 25", "Thorax > Abdomen 0 20 -30", ...legs].join("\n"));
  const unnamed = withoutNames(rig);
  const feet = readBody(unnamed).legs.map(({ foot }) => foot);
  expect(namesIn(rig, feet)).toBe("LeftFoot12 RightFoot12 LeftFoot0 RightFoot0 LeftFoot-12 RightFoot-12");
  const pairs = guessMirrorPairs(unnamed).map((pair) => pair.map((name) => rig.joints[Number(name.slice(1))].name));
  expect(pairs.map(([left]) => left.replace("Left", "Right"))).toEqual(pairs.map(([, right]) => right));
  expect(pairs).toHaveLength(9);
});

test("a file whose only clip walks backward still faces forward", () => {
  const { rig } = plainBody("biped", { mesh: "none", names: "removed" });
  const reversed = rig.animations[0].tracks.map((track) => {
    const size = track.values.length / track.times.length;
    const values = track.values.map(
      (_, at) => track.values[(track.times.length - 1 - Math.floor(at / size)) * size + (at % size)],
    );
    return { ...track, values };
  });
  const backward = { ...rig, animations: [{ name: "Take 1", duration: 1, tracks: reversed }] };
  expect([guessStance(backward).facing, readBody(backward).doubts]).toEqual(["+z", []]);
});

test("a body that looks the same from front and back, and stands sideways, is in doubt", () => {
  const flat = sketch(PERSON.replace(" > *Toes 10 2 12", "").replaceAll(/ -?\d+( >|$)/gm, " 0$1"));
  const turned = flat.joints.map((joint) => ({
    ...joint,
    bind: { ...joint.bind, t: [0, joint.bind.t[1], joint.bind.t[0]] },
  }));
  expect(readBody(withoutNames({ ...flat, joints: turned })).doubts).toEqual(["Which way it faces is unclear."]);
});

test.each([1e-5, 0.04, 13, 4e5])("a person %d times its size in metres is scaled to 0.1 to 20 m", (unitsPerMetre) => {
  const metres = 1.75 * unitsPerMetre * guessScale(plainBody("biped", { unitsPerMetre }).rig);
  expect(metres).toBeGreaterThanOrEqual(0.1);
  expect(metres).toBeLessThanOrEqual(20);
});
