import { expect, test } from "vitest";
import { bipedRig, conventions } from "../../../../e2e/support/bipeds.ts";
import { ambiguousJoints, matchJoints } from "./match-joints.ts";
import { guessSkeleton } from "../entry/skeleton.ts";

const { mixamo } = conventions;
const character = await bipedRig(mixamo);

const PARTS =
  "Hips Spine Spine2 Neck Head LeftShoulder LeftArm RightForeArm RightHand LeftHandThumb1 RightHandIndex1 RightHandIndex3 LeftUpLeg RightLeg LeftFoot RightToeBase";

test.each([
  [
    "rigify",
    "spine spine.001 spine.003 spine.004 spine.006 shoulder.L upper_arm.L forearm.R hand.R thumb.01.L f_index.01.R f_index.03.R thigh.L shin.R foot.L toe.R",
  ],
  [
    "unreal",
    "pelvis spine_01 spine_05 neck_01 head clavicle_l upperarm_l lowerarm_r hand_r thumb_01_l index_01_r index_03_r thigh_l calf_r foot_l ball_r",
  ],
  [
    "vroid",
    "C_Hips C_Spine C_UpperChest C_Neck C_Head L_Shoulder L_UpperArm R_LowerArm R_Hand L_Thumb1 R_Index1 R_Index3 L_UpperLeg R_LowerLeg L_Foot R_ToeBase",
  ],
  [
    "biped",
    "Pelvis Spine Spine1 Neck Head L~Clavicle L~UpperArm R~Forearm R~Hand L~Finger0 R~Finger1 R~Finger12 L~Thigh R~Calf L~Foot R~Toe0",
  ],
])("Mixamo's joints find those of %s", async (name, expected) => {
  const { prefix = "" } = conventions[name];
  const source = await bipedRig(conventions[name]);
  const match = matchJoints(character, source);
  const found = PARTS.split(" ").map((part) => match.get(`mixamorig:${part}`));
  expect(found).toEqual(expected.split(" ").map((each) => prefix + each.replace("~", " ")));
  expect([...match.values()].filter((joint) => /ik_|twist|metacarpal|palm/.test(joint))).toEqual([]);
});

test.each([
  ["another namespace", (name) => name.replace("mixamorig:", "scene:mixamorig12:")],
  ["a prefix run into the name", (name) => name.replace(":", "")],
  ["a prefix of the user's own", (name) => name.replace("mixamorig:", "Hero_")],
  ["lower case", (name) => name.toLowerCase()],
  ["capitals", (name) => name.toUpperCase()],
])("every joint matches across %s", async (_, rename) => {
  const match = matchJoints(character, await bipedRig(mixamo, { rename }));
  expect([...match]).toEqual(character.joints.map(({ name }) => [name, rename(name)]));
});

test("a long spine takes a short one's joints at its ends, and rests between", async () => {
  const match = matchJoints(await bipedRig(conventions.unreal), await bipedRig(conventions.biped));
  const spine = [1, 2, 3, 4, 5].map((number) => match.get(`spine_0${number}`));
  expect(spine).toEqual(["Bip01 Spine", undefined, undefined, undefined, "Bip01 Spine1"]);
});

test("a VRM's table of human bones counts for more than its names", async () => {
  const swapped = (name) => name.replace(/Left|Right/, (side) => (side === "Left" ? "Right" : "Left"));
  const humanoid = { hips: "mixamorig:Hips", leftUpperArm: "mixamorig:RightArm", rightUpperArm: "mixamorig:LeftArm" };
  const match = matchJoints(character, { ...(await bipedRig(mixamo, { rename: swapped })), humanoid });
  expect(match.get("mixamorig:LeftArm")).toBe("mixamorig:RightArm");
});

test("a namesake that hangs from another part of the body is no match", async () => {
  const withProp = (parent) => bipedRig({ ...mixamo, extra: { Prop: `mixamorig:${parent}` } });
  const [own, source] = [await withProp("LeftHand"), await withProp("Head")];
  expect(guessSkeleton(own, source).joints).toEqual({ Prop: "" });
  expect(matchJoints(own, await withProp("LeftHand")).get("Prop")).toBe("Prop");
});

test("repeated names are told apart by their parents or left alone, and reported either way", async () => {
  const rename = (name) => name.replace(/Strap\d/, "Strap");
  const strapped = (...parents) => {
    const extra = Object.fromEntries(parents.map((parent, index) => [`Strap${index}`, `mixamorig:${parent}`]));
    return bipedRig({ ...mixamo, extra }, { rename });
  };
  const strapOn = (rig, parent) =>
    rig.joints.find((joint) => joint.name.startsWith("Strap") && rig.joints[joint.parent].name.endsWith(parent)).name;
  const [one, apart, together] = await Promise.all([
    strapped("Head"),
    strapped("Hips", "Head"),
    strapped("Head", "Head"),
  ]);

  expect(matchJoints(one, apart).get("Strap")).toBe(strapOn(apart, "Head"));
  expect(matchJoints(apart, one).has(strapOn(apart, "Hips"))).toBe(false);
  expect(matchJoints(one, together).has("Strap")).toBe(false);
  expect([...matchJoints(together, one).values()]).not.toContain("Strap");
  expect([apart, together].map((source) => ambiguousJoints(one, source))).toEqual([["Strap"], ["Strap"]]);
  expect(ambiguousJoints(apart, one)).toHaveLength(2);
  expect(ambiguousJoints(one, one)).toEqual([]);
});
