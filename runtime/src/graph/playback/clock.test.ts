import { expect, test } from "vitest";
import { settleRange } from "./clock.ts";

/** The range that a looping follower at `phase` plays, when its leader dictates `from` and `to`. */
function followed(phase, from, to) {
  const values = { phase, from, to, wraps: 1, synced: 1, follows: 1 };
  const state = Float64Array.from(Object.values(values));
  const pose = Object.fromEntries(Object.keys(values).map((name, slot) => [name, slot]));
  settleRange(state, pose);
  return [state[pose.from], state[pose.to]];
}

const ROUNDING = 1e-13;

test.each([ROUNDING, -ROUNDING])("a follower's range begins where its last ended, and not %f away", (error) => {
  expect(followed(0.25, 0.25 + error, 0.5)).toEqual([0.25, 0.5]);
  expect(followed(0.25, 0.25 + error, 0.25 + error)).toEqual([0.25, 0.25]);
  expect(followed(0.75, 0.75, 1 + error)).toEqual([0.75, 1]);
});

test("a follower that has just wrapped does not play the wrap again", () => {
  expect(followed(0, 1 - ROUNDING, 1.25)).toEqual([0, 0.25]);
});

test("a follower that is out of step jumps to its leader's range", () => {
  expect(followed(0.25, 0.5, 0.75)).toEqual([0.5, 0.75]);
});
