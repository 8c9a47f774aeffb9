import { Vector3 } from "three";
import { expect, test } from "vitest";
import { WALK, WALK_BACKWARD } from "../clips/gaits.ts";
import { gaitPose } from "./gait.ts";

function crouched(heading) {
  const gait = Math.abs(heading) > 90 ? WALK_BACKWARD : WALK;
  return { ...gait, heading, hips: { ...gait.hips, crouch: 0.15 } };
}

test.each([45, 90, 135, -90])("a crouched gait heading %d degrees keeps a flat foot in one place", (heading) => {
  const ankleAt = (phase) => {
    const pose = gaitPose(crouched(heading), phase);
    return pose.position("foot.L").add(pose.rootPosition);
  };
  expect(ankleAt(7 / 32).distanceTo(ankleAt(8 / 32))).toBeLessThan(1e-9);
});

test("heading 90 travels to the left, and is the mirror image of heading -90 half a cycle later", () => {
  const stride = new Vector3(WALK.speed * WALK.duration, 0, 0);
  expect(gaitPose(crouched(90), 1).rootPosition.distanceTo(stride)).toBeLessThan(1e-9);
  const left = gaitPose(crouched(90), 0.8).position("foot.L");
  const right = gaitPose(crouched(-90), 0.3).position("foot.R");
  expect(left.distanceTo(right.setX(-right.x))).toBeLessThan(1e-9);
});

test("a step out of reach is refused, with the cure", () => {
  expect(() => gaitPose({ ...WALK, feet: { ...WALK.feet, lead: 0.6 } }, 0)).toThrow(/out of reach\. Lower the hips/);
});
