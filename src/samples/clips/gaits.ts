import { GAITS } from "../facts.ts";
import type { Gait } from "../motion/gait.ts";

// Walk and Run get blended at one phase, so both rock from heel to sole to ball over the stance that they share.
// Run then lifts its foot quickly without pointing it, or a blend would drag the toes along the floor.

export const WALK: Gait = {
  ...GAITS.Walk,
  feet: {
    track: 0.07,
    toeOut: 6,
    lead: 0.31,
    // biome-ignore format: a row of keys
    pitch: [[0, -20], [3 / 32, 0], [8 / 32, 0], [0.41, 14], [0.5, 35], [18 / 32, 58], [0.63, 65], [0.8, 15], [0.93, -16], [1, -20]],
    // biome-ignore format: a row of keys
    swingTravel: [[0.76, -0.08], [0.96, 0.292]],
    // biome-ignore format: a row of keys
    swingKnee: [[0.6, 35], [0.7, 65], [0.85, 39], [0.97, 10]],
  },
  hips: { crouch: 0.0262, bob: 0.0158, lowest: 0.02, sway: 0.018, pitch: 2, twist: 6, drop: 3 },
  shoulders: { pitch: 2, twist: 5 },
  arms: {
    swing: { mean: -5, amount: 19, peak: 0.52 },
    elbow: { mean: 22, amount: 11, peak: 0.57 },
    spread: 10,
    twist: -2,
    grip: 0.3,
  },
};

export const RUN: Gait = {
  ...GAITS.Run,
  feet: {
    track: 0.06,
    toeOut: 5,
    lead: 0.272,
    // biome-ignore format: a row of keys
    pitch: [[0, -9], [1 / 22, 0], [2 / 22, 0], [0.18, 18], [6 / 22, 55], [0.38, 77], [0.53, 97], [0.72, 50], [0.9, -6], [1, -9]],
    // biome-ignore format: a row of keys
    swingTravel: [[0.37, -0.55], [0.57, -0.33], [0.76, 0.08], [0.94, 0.315]],
    // biome-ignore format: a row of keys
    swingKnee: [[0.32, 34], [0.43, 76], [0.59, 113], [0.78, 75], [0.97, 19]],
  },
  hips: { crouch: 0.055, bob: 0.024, lowest: 0.137, sway: 0.008, pitch: 10, twist: 6, drop: 3.5 },
  shoulders: { pitch: 13, twist: 12 },
  arms: {
    swing: { mean: -9, amount: 39, peak: 0.4 },
    elbow: { mean: 90, amount: 14, peak: 0.43 },
    spread: 15,
    twist: -8,
    grip: 1,
  },
};

// The toes land first and the heel leaves last, so the left foot is down over the same phases as in Walk.
export const WALK_BACKWARD: Gait = {
  ...GAITS.WalkBackward,
  feet: {
    track: 0.08,
    toeOut: 6,
    lead: 0.35,
    // biome-ignore format: a row of keys
    pitch: [[0, 28], [0.1, 15], [7 / 32, 0], [14 / 32, 0], [18 / 32, -12], [0.63, -11], [0.8, 14], [0.95, 27], [1, 28]],
    // biome-ignore format: a row of keys
    swingTravel: [[0.78, 0.02]],
    // biome-ignore format: a row of keys
    swingKnee: [[0.7, 38], [0.84, 56]],
  },
  hips: { crouch: 0.02, bob: 0.011, lowest: 0.08, sway: 0.02, pitch: 3, twist: -4, drop: 2 },
  shoulders: { pitch: 3, twist: 3 },
  arms: {
    swing: { mean: -2, amount: 12, peak: 0.04 },
    elbow: { mean: 24, amount: 8, peak: 0.09 },
    spread: 11,
    twist: -2,
    grip: 0.3,
  },
};

export const CROUCH_WALK: Gait = {
  ...GAITS.CrouchWalk,
  feet: {
    track: 0.1,
    toeOut: 9,
    lead: 0.33,
    // biome-ignore format: a row of keys
    pitch: [[0, -10], [3 / 36, 0], [11 / 36, 0], [0.47, 18], [22 / 36, 46], [0.68, 50], [0.84, 14], [0.95, -8], [1, -10]],
    // biome-ignore format: a row of keys
    swingTravel: [[0.8, 0.03]],
    // biome-ignore format: a row of keys
    swingKnee: [[0.77, 116], [0.9, 95]],
  },
  hips: { crouch: 0.26, bob: 0.01, lowest: 0.08, sway: 0.022, pitch: 25, twist: 6, drop: 2 },
  shoulders: { pitch: 36, twist: 6 },
  arms: {
    swing: { mean: 22, amount: 14, peak: 0.52 },
    elbow: { mean: 64, amount: 7, peak: 0.57 },
    spread: 17,
    twist: -6,
    grip: 0.6,
  },
};
