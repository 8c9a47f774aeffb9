import type { GaitFacts } from "../facts.ts";
import type { Gait } from "../motion/gait.ts";
import { WALK, WALK_BACKWARD } from "./gaits.ts";

// The diagonals turn the hips into the line of travel, one way going forward and the other going back. Legs that
// crossed in between would have to swap which is in front, through each other, so sideways is a step and close.

/** For a heading of 90 degrees, either way. */
export function sideStep(facts: GaitFacts): Gait {
  const leftward = Math.sign(facts.heading);
  return {
    ...facts,
    feet: {
      track: 0.225,
      toeOut: 8,
      lead: 0.17,
      // biome-ignore format: a row of keys
      pitch: [[0, 12], [4 / 24, 0], [9 / 24, 0], [14 / 24, 20], [0.7, 24], [1, 12]],
      swingTravel: [],
      // biome-ignore format: a row of keys
      swingKnee: [[0.77, 58]],
    },
    hips: { crouch: 0.03, bob: 0.006, lowest: 0.04, lunge: 0.022 * leftward, sway: 0.02, pitch: 4, twist: 0, drop: 2 },
    shoulders: { pitch: 4, twist: 1.5 },
    arms: {
      swing: { mean: -2, amount: 4, peak: 0.52 },
      elbow: { mean: 32, amount: 4, peak: 0.57 },
      spread: 15,
      twist: -6,
      grip: 0.35,
    },
  };
}

/** For a heading of 45 degrees, either way. */
export function forwardDiagonal(facts: GaitFacts): Gait {
  return {
    ...facts,
    legsYaw: 24 * Math.sign(facts.heading),
    feet: {
      track: 0.11,
      toeOut: 6,
      lead: 0.23,
      // biome-ignore format: a row of keys
      pitch: [[0, -14], [3 / 28, 0], [9 / 28, 0], [0.5, 22], [16 / 28, 40], [0.65, 46], [0.8, 12], [0.93, -11], [1, -14]],
      swingTravel: [],
      // biome-ignore format: a row of keys
      swingKnee: [[0.72, 60], [0.86, 40]],
    },
    hips: { crouch: 0.02, bob: 0.011, lowest: 0.02, sway: 0.02, pitch: 3, twist: 4, drop: 2.5 },
    shoulders: { pitch: 3, twist: 3 },
    arms: { ...WALK.arms, swing: { ...WALK.arms.swing, amount: 12 }, spread: 14 },
  };
}

/** For a heading of 135 degrees, either way. */
export function backwardDiagonal(facts: GaitFacts): Gait {
  return {
    ...facts,
    legsYaw: -24 * Math.sign(facts.heading),
    feet: {
      track: 0.11,
      toeOut: 6,
      lead: 0.26,
      // biome-ignore format: a row of keys
      pitch: [[0, 22], [0.1, 11], [6 / 28, 0], [13 / 28, 0], [16 / 28, -8], [0.64, -7], [0.8, 14], [0.95, 21], [1, 22]],
      swingTravel: [],
      // biome-ignore format: a row of keys
      swingKnee: [[0.7, 40], [0.84, 54]],
    },
    hips: { crouch: 0.018, bob: 0.009, lowest: 0.08, sway: 0.02, pitch: 3, twist: -3, drop: 2 },
    shoulders: { pitch: 3, twist: 2 },
    arms: { ...WALK_BACKWARD.arms, swing: { ...WALK_BACKWARD.arms.swing, amount: 9 }, spread: 14 },
  };
}
