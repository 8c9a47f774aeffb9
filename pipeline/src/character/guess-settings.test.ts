import { compile } from "@animgraph/runtime";
import { guessSettings } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { about, bipedRig, conventions, MIXAMO_ARMATURE } from "../../../e2e/support/bipeds.ts";
import { toDocument } from "../document/convert.ts";
import { modelOf } from "../document/testing/models.ts";
import { fillSettings } from "./guess-settings.ts";

const blank = (settings) => modelOf({ output: { type: "final-output" } }, settings);

const STANCES = [0, 90, -90].flatMap((tilt) => [0, 90, 180, 270].map((yaw) => [tilt, yaw]));

test.each(STANCES)(
  "a body tilted %d and turned %d degrees ends up upright, facing +Z, in metres",
  async (tilt, yaw) => {
    for (const scale of [1, 100, 1000, 0.01]) {
      const turn = about([1, 0, 0], tilt).multiply(about([0, 1, 0], yaw));
      const rig = await bipedRig(conventions.mixamo, { armature: MIXAMO_ARMATURE, whole: { turn, scale } });
      const instance = compile(toDocument(fillSettings(rig)(blank())), rig).createInstance();
      instance.update(0);
      const at = 16 * rig.joints.findIndex(({ name }) => name === "mixamorig:LeftHand") + 12;
      expect([...instance.modelMatrices().subarray(at, at + 3)]).toEqual(
        [0.7, 1.43, 0].map((part) => expect.closeTo(part, 4)),
      );
    }
  },
);

test("root motion comes from the root, unless there is none or only the hips travel", async () => {
  const guess = async (convention, travel) =>
    guessSettings(await bipedRig(convention, { clips: [{ travel }] })).rootMotion;
  expect(await guess(conventions.unreal, [0.05, -0.8, 0])).toEqual({ joint: "root" });
  expect(await guess(conventions.unreal, [0, 0, 1.5])).toEqual({ joint: "pelvis", yaw: false });
  expect(await guess(conventions.mixamo, [0, 0, 0])).toEqual({ joint: "mixamorig:Hips", yaw: false });
});

test("what the document says already is kept", async () => {
  const rig = await bipedRig(conventions.unreal, { whole: { turn: about([0, 1, 0], 180), scale: 100 } });
  const own = { scale: 0.02, facing: "+x", rootMotion: { joint: "pelvis" }, mirror: { joints: { hand_l: "foot_r" } } };
  const { settings } = fillSettings(rig)(blank(own));
  expect(settings).toMatchObject(own);
  expect(settings.mirror.joints.thigh_l).toBe("thigh_r");
  expect(settings.mirror.joints.foot_l).toBeUndefined();
});
