import type { Attitude } from "../../motion/attitude.ts";
import type { Step } from "../../motion/footsteps.ts";
import { type Move, stepTo } from "../../motion/move.ts";
import type { Cut } from "../../motion/sword-arm.ts";
import { ONE_HANDED, TWO_HANDED } from "./stances.ts";

// Each cut lands with the front foot, and the rear foot follows. So by the time that the next may start, the feet are
// on the guard's footprints again, and the next starts from this one's follow-through.

// biome-ignore format: a row per key
const LOW_LEFT = { hips: [14, 4, 0], chest: [22, 40, -4], head: [8, 6, 0], cut: [52, -70, -62, 0.51], free: [-32, 30, 0, 62] } as const;
// biome-ignore format: a row per key
const WIDE_RIGHT = { hips: [8, -38, 0], chest: [8, -58, 3], head: [3, -10, 0], cut: [-80, -102, -92, 0.52], free: [30, 42, -10, 58] } as const;

/** A forehand cut, down from the right shoulder. */
export const SLASH_1: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.09, { at: [-0.03, -0.1, -0.04], hips: [4, -35, 0], chest: [2, -42, 2], cut: [34, 10, 104, 0.36], free: [40, 26, -14, 66] }],
    [0.2, { at: [-0.04, -0.1, -0.02], hips: [2, -40, 0], chest: [-5, -60, 4], head: [2, -8, 0], cut: [44, 76, 168, 0.37], free: [56, 38, -6, 36] }],
    [0.28, { at: [-0.01, -0.13, 0.15], hips: [8, -16, 0], chest: [5, -22, 2], cut: [42, 44, 108, 0.46], free: [30, 34, -6, 56] }],
    [0.335, { at: [0.02, -0.18, 0.29], hips: [13, 0, 0], chest: [17, 16, -2], head: [6, 2, 0], cut: [44, -6, 10, 0.52], free: [-10, 28, 0, 74] }],
    [0.4, { ...LOW_LEFT, at: [0.04, -0.2, 0.36], chest: [23, 36, -4], cut: [48, -56, -48, 0.52] }],
    [0.53, { ...LOW_LEFT, at: [0.03, -0.16, 0.38] }],
    [0.74, { at: [0, -0.11, 0.36], hips: [9, -18, 0], chest: [13, 2, -1], cut: [24, -54, 2, 0.46], free: [4, 26, -12, 80] }],
    [1, { at: [-0.01, -0.1, 0.35] }],
  ],
  steps: { L: [stepTo("L", 0.35, 0.16, 0.32, { height: 0.07 })], R: [stepTo("R", 0.35, 0.335, 0.52)] },
  // biome-ignore format: a row of keys
  travel: [[0.14, 0], [0.33, 0.25], [0.52, 0.35]],
};

/** A level backhand cut. */
export const SLASH_2: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, { ...LOW_LEFT, at: [0.03, -0.16, 0.03] }],
    [0.09, { at: [0.02, -0.16, -0.01], hips: [10, 8, 0], chest: [15, 50, -3], head: [6, 10, 0], cut: [-120, 68, 88, 0.48, 85], free: [-30, 30, 0, 70] }],
    [0.2, { at: [0.01, -0.14, 0], hips: [7, 8, 0], chest: [9, 58, -2], head: [4, 12, 0], cut: [-94, 66, 160, 0.39], free: [-26, 26, 0, 78] }],
    [0.28, { at: [0, -0.15, 0.15], hips: [9, -8, 0], chest: [12, 26, 0], head: [4, 5, 0], cut: [-92, 34, 96, 0.46], free: [-20, 34, 0, 66] }],
    [0.335, { at: [0, -0.19, 0.28], hips: [11, -22, 0], chest: [15, -6, 2], cut: [-88, -10, 6, 0.52], free: [-8, 48, 0, 52] }],
    [0.4, { ...WIDE_RIGHT, at: [0, -0.2, 0.35], chest: [12, -44, 3], cut: [-84, -72, -64, 0.53] }],
    [0.53, { ...WIDE_RIGHT, at: [-0.01, -0.15, 0.37] }],
    [0.77, { at: [-0.01, -0.11, 0.36], hips: [7, -31, 0], chest: [9, -32, 1], cut: [-38, -72, -12, 0.47], free: [24, 30, -14, 78] }],
    [1, { at: [-0.01, -0.1, 0.35] }],
  ],
  steps: { L: [stepTo("L", 0.35, 0.16, 0.32, { height: 0.07 })], R: [stepTo("R", 0.35, 0.335, 0.52)] },
  // biome-ignore format: a row of keys
  travel: [[0.14, 0], [0.33, 0.25], [0.52, 0.35]],
};

/** The finisher rears up, and comes straight down with the whole body's weight. */
export const SLASH_3: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, { ...WIDE_RIGHT, at: [-0.01, -0.15, 0.02] }],
    [0.13, { at: [-0.06, -0.13, -0.07], hips: [2, -38, 0], chest: [-2, -52, 0], head: [0, -8, 0], cut: [76, 100, 124, 0.5, -70], free: [52, 34, -8, 48] }],
    [0.3, { at: [-0.07, -0.06, -0.03], hips: [-5, -32, 0], chest: [-15, -38, -4], head: [-2, -5, 0], cut: [14, 104, 204, 0.42], free: [84, 26, -4, 30] }],
    [0.4, { at: [-0.03, -0.11, 0.19], hips: [6, -16, 0], chest: [4, -14, -3], cut: [8, 72, 132, 0.48], free: [44, 30, -4, 48] }],
    [0.465, { at: [0.01, -0.24, 0.36], hips: [18, -2, 0], chest: [26, 14, 0], head: [10, 2, 0], cut: [6, 4, 22, 0.52], free: [-12, 32, 0, 54] }],
    [0.53, { at: [0.03, -0.33, 0.44], hips: [26, 2, 0], chest: [42, 22, 0], head: [18, 4, 0], cut: [6, -42, -24, 0.52], free: [-48, 34, 0, 36] }],
    [0.68, { at: [0.03, -0.32, 0.46], hips: [26, 2, 0], chest: [43, 22, 0], head: [14, 4, 0], cut: [6, -49, -26, 0.51], free: [-52, 32, 0, 40] }],
    [0.95, { at: [0.01, -0.15, 0.52], hips: [13, -16, 0], chest: [19, -2, 0], cut: [2, -58, 10, 0.47], free: [-4, 26, -10, 74] }],
    [1.3, { at: [-0.01, -0.1, 0.5] }],
  ],
  steps: { L: [stepTo("L", 0.5, 0.17, 0.45, { height: 0.2 })], R: [stepTo("R", 0.5, 0.72, 0.95)] },
  // biome-ignore format: a row of keys
  travel: [[0.25, 0], [0.5, 0.4], [0.95, 0.5]],
};

/** A leaping thrust. The root moves only while both feet are in the air, so a warp can stretch it and slide neither. */
export const LUNGE: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.17, { at: [-0.04, -0.23, -0.06], hips: [14, -42, 0], chest: [16, -56, 0], head: [4, -8, 0], cut: [-20, -112, 8, 0.35], free: [56, 40, -8, 44] }],
    [0.3, { at: [-0.02, -0.15, 0.28], hips: [22, -32, 0], chest: [24, -54, 0], head: [4, -8, 0], cut: [-20, -122, 6, 0.35], free: [72, 42, -4, 28] }],
    [0.44, { at: [0, -0.04, 0.9], hips: [16, -20, 0], chest: [17, -38, 0], head: [3, -5, 0], cut: [-10, -84, 6, 0.31], free: [52, 38, -4, 40] }],
    [0.57, { at: [0.02, -0.24, 1.44], hips: [18, 6, 0], chest: [22, 34, 0], head: [4, 5, 0], cut: [20, -6, 6, 0.52], free: [-42, 34, 0, 34] }],
    [0.66, { at: [0.03, -0.32, 1.55], hips: [21, 10, 0], chest: [27, 44, 0], head: [4, 6, 0], cut: [26, 0, 6, 0.53], free: [-58, 36, 0, 20] }],
    [0.78, { at: [0.03, -0.29, 1.56], hips: [19, 6, 0], chest: [24, 38, 0], head: [4, 6, 0], cut: [22, -8, 8, 0.51], free: [-50, 34, 0, 28] }],
    [1.02, { at: [0.01, -0.14, 1.62], hips: [10, -17, 0], chest: [12, 0, 0], cut: [4, -50, 28, 0.42], free: [0, 26, -10, 76] }],
    [1.3, { at: [-0.01, -0.1, 1.6] }],
  ],
  steps: {
    L: [stepTo("L", 1.6, 0.19, 0.57, { height: 0.3 })],
    R: [{ lift: 0.3, land: 0.6, to: [-0.15, 0.98, 24], height: 0.24 }, stepTo("R", 1.6, 0.8, 1.02)],
  },
  // biome-ignore format: a row of keys
  travel: [[0.3, 0], [17 / 30, 1.6]],
};

// biome-ignore format: a row per key
const RAISED = { at: [-0.04, -0.13, -0.08], hips: [0, -30, 0], chest: [-9, -26, 0], head: [2, -3, 0], cut: [14, 68, 168, 0.4], bothHands: 1 } as const;

/** In three sections: it raises the sword until 0.4 s, holds it in a loop until 1 s, and then brings it down. */
export const CHARGE: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.17, { at: [-0.02, -0.13, -0.03], chest: [4, -22, 0], cut: [4, -8, 84, 0.38], bothHands: 1 }],
    [0.36, RAISED],
    [0.44, RAISED],
    [0.7, { ...RAISED, at: [-0.045, -0.15, -0.095], chest: [-11, -29, 0], cut: [15, 71, 175, 0.4] }],
    [0.96, RAISED],
    [1.04, RAISED],
    [1.12, { ...RAISED, at: [-0.02, -0.11, 0.06], hips: [4, -20, 0], chest: [-6, -18, 0], cut: [8, 70, 160, 0.42] }],
    [1.18, { at: [0, -0.17, 0.22], hips: [14, -10, 0], chest: [14, -6, 0], cut: [4, 34, 84, 0.46], bothHands: 1 }],
    [1.23, { at: [0.01, -0.27, 0.33], hips: [22, -6, 0], chest: [32, 0, 0], head: [12, 0, 0], cut: [4, -14, 8, 0.49], bothHands: 1 }],
    [1.3, { at: [0.02, -0.34, 0.38], hips: [28, -6, 0], chest: [46, 2, 0], head: [20, 0, 0], cut: [4, -50, -22, 0.49], bothHands: 1 }],
    [1.47, { at: [0.02, -0.32, 0.39], hips: [27, -6, 0], chest: [45, 2, 0], head: [14, 0, 0], cut: [4, -55, -22, 0.48], bothHands: 1 }],
    [1.72, { at: [0, -0.15, 0.42], hips: [13, -20, 0], chest: [19, -10, 0], cut: [0, -56, 16, 0.44], bothHands: 0.7 }],
    [2, { at: [-0.01, -0.1, 0.4] }],
  ],
  steps: { L: [stepTo("L", 0.4, 1.04, 1.22, { height: 0.1 })], R: [stepTo("R", 0.4, 1.5, 1.72)] },
  // biome-ignore format: a row of keys
  travel: [[1.04, 0], [1.26, 0.32], [1.72, 0.4]],
};

/** How much longer a cut takes with both hands. */
const HEAVIER = 1.3;

/** The same footwork and trunk, slower and with both hands. `cuts` has one for each key that moves the sword. */
function twoHanded({ keys, steps, travel }: Move, cuts: readonly Cut[]): Move {
  const remaining = [...cuts];
  const withBothHands = (attitude: Partial<Attitude>): Partial<Attitude> => {
    const [x, y, z] = TWO_HANDED.at;
    const cut = attitude.cut && remaining.shift();
    return cut ? { ...attitude, cut } : { at: [x, y, z + (attitude.at?.[2] ?? 0)] };
  };
  const slower = (step: Step) => ({ ...step, lift: step.lift * HEAVIER, land: step.land * HEAVIER });
  return {
    stance: TWO_HANDED,
    keys: keys.map(([time, attitude]) => [time * HEAVIER, withBothHands(attitude)]),
    steps: { L: steps?.L.map(slower) ?? [], R: steps?.R.map(slower) ?? [] },
    travel: travel?.map(([time, forward]) => [time * HEAVIER, forward]) ?? [],
  };
}

const BOTH_LOW_LEFT: Cut = [46, -56, -8, 0.48];
const BOTH_WIDE_RIGHT: Cut = [-80, -62, -26, 0.49];

// biome-ignore format: a row per cut
export const TWO_HANDED_SLASHES = [
  twoHanded(SLASH_1, [[44, 22, 112, 0.4], [48, 66, 156, 0.42], [42, 36, 110, 0.43], [44, -10, 22, 0.48], [46, -46, -6, 0.48], BOTH_LOW_LEFT, [16, -46, 28, 0.41]]),
  twoHanded(SLASH_2, [BOTH_LOW_LEFT, [-106, 54, 66, 0.48, 70], [-80, 62, 146, 0.4], [-90, 34, 100, 0.42], [-88, -6, 18, 0.48], [-84, -46, -24, 0.48], BOTH_WIDE_RIGHT, [-46, -48, 28, 0.41]]),
  twoHanded(SLASH_3, [BOTH_WIDE_RIGHT, [62, 48, 82, 0.48, -50], [16, 72, 178, 0.43], [8, 56, 134, 0.45], [6, 4, 34, 0.48], [6, -42, -12, 0.48], [6, -49, -16, 0.47], [-8, -48, 30, 0.41]]),
];
