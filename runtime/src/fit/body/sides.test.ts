import { expect, test } from "vitest";
import { pairBySide } from "./sides.ts";

test.each([
  ["mixamorig:LeftUpLeg", "mixamorig:RightUpLeg"],
  ["DEF-thigh.L.001", "DEF-thigh.R.001"],
  ["upperarm_twist_01_l", "upperarm_twist_01_r"],
  ["J_Bip_L_LowerLeg", "J_Bip_R_LowerLeg"],
  ["leftLowerArm", "rightLowerArm"],
  ["Bip01 L Calf", "Bip01 R Calf"],
  ["handslot.l", "handslot.r"],
  ["FootL", "FootR"],
  ["lShldr", "rShldr"],
  ["LHipJoint", "RHipJoint"],
  ["lfemur", "rfemur"],
  ["Lf_arm", "Rt_arm"],
  ["STEP_LEFT", "STEP_RIGHT"],
  ["footleft", "footright"],
  ["L_arm_R1", "R_arm_R1"],
])("%s pairs with %s, in either order", (left, right) => {
  expect(pairBySide([left, "Spine", right])).toEqual([[left, right]]);
  expect(pairBySide([right, left])).toEqual([[left, right]]);
});

test("names with no side, or no partner, stay single", () => {
  expect(pairBySide(["root", "lowerLip", "hand.L", "Tail", "Tair", "constructor", ""])).toEqual([]);
});
