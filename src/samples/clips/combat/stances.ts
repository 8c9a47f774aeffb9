import type { Attitude } from "../../motion/attitude.ts";
import type { Move } from "../../motion/move.ts";

/** Left foot forward, with the point raised at the enemy's face. */
export const ONE_HANDED: Attitude = {
  at: [-0.01, -0.1, 0],
  whole: [0, 0],
  hips: [7, -26, 0],
  chest: [9, -16, 0],
  head: [3, -2, 0],
  cut: [-4, -56, 42, 0.43],
  free: [18, 24, -18, 88],
  bothHands: 0,
  tuck: [60, 90, 60, 90],
};

/** Lower, with the sword upright before the chest. */
export const TWO_HANDED: Attitude = {
  ...ONE_HANDED,
  at: [-0.015, -0.125, -0.02],
  hips: [6, -32, 0],
  chest: [7, -14, 0],
  cut: [-8, -38, 68, 0.41],
  bothHands: 1,
};

/** Breathes, and rocks from foot to foot. */
export function guard(stance: Attitude, duration: number): Move {
  const { at, chest, cut, free } = stance;
  const sway = (sink: number, forward: number): Partial<Attitude> => ({
    at: [at[0] + 0.4 * forward, at[1] - sink, at[2] + forward],
    chest: [chest[0] + 110 * sink, chest[1] + 90 * forward, chest[2]],
    cut: [cut[0] + 120 * forward, cut[1] + 60 * sink, cut[2] - 170 * sink, cut[3]],
    free: [free[0] + 150 * sink, free[1], free[2], free[3] - 200 * sink],
  });
  return {
    stance,
    keys: [
      [0, {}],
      [0.25 * duration, sway(0.018, 0.014)],
      [0.5 * duration, sway(0.001, 0.022)],
      [0.75 * duration, sway(0.016, 0.006)],
      [duration, {}],
    ],
  };
}

/** The blade held across, above the brow. It is meant for a layer on the upper body. */
export const BLOCK: Move = guard(
  { ...ONE_HANDED, chest: [4, -8, 0], head: [10, -2, 0], cut: [-66, 14, 92, 0.44], free: [14, 22, -20, 104] },
  1.6,
);
