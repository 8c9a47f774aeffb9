import { expect } from "@playwright/test";

/** The runtime can give 0 in place of NaN, which leaves a rotation that is not of length 1, or a scale of 0. */
export function expectSoundJoints(joints) {
  const isSound = ({ t, r, s }) =>
    [...t, ...s].every(Number.isFinite) && Math.abs(Math.hypot(...r) - 1) < 0.01 && !s.includes(0);
  expect(joints.length).toBeGreaterThan(0);
  expect(joints.filter((joint) => !isSound(joint))).toEqual([]);
}
