import type { Attitude } from "../../motion/attitude.ts";
import { moved, type Step } from "../../motion/footsteps.ts";
import { GUARD_FEET, type Move, stepTo } from "../../motion/move.ts";
import type { Side } from "../../skeleton.ts";
import { ONE_HANDED } from "./stances.ts";

/** A blow from the front, which drives the fighter back as far as a cut steps in. */
export const STAGGER: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.09, { at: [-0.02, -0.1, -0.1], hips: [0, -28, 0], chest: [-16, -30, 4], head: [6, -6, 0], cut: [-22, -52, 52, 0.47], free: [38, 36, -6, 56] }],
    [0.2, { at: [-0.04, -0.13, -0.26], hips: [-3, -32, 0], chest: [-20, -38, 6], head: [-24, -20, 6], cut: [-44, -58, 44, 0.49], free: [48, 52, 4, 46] }],
    [0.42, { at: [-0.03, -0.21, -0.42], hips: [16, -30, 0], chest: [24, -24, 2], head: [22, -8, 0], cut: [-18, -70, 12, 0.47], free: [22, 24, -26, 84] }],
    [0.62, { at: [-0.02, -0.15, -0.38], hips: [12, -27, 0], chest: [17, -18, 0], head: [8, -3, 0], cut: [-8, -62, 28, 0.45] }],
    [0.9, { at: [-0.01, -0.1, -0.35] }],
  ],
  steps: { L: [stepTo("L", -0.35, 0.22, 0.42)], R: [stepTo("R", -0.35, 0.06, 0.22, { height: 0.06 })] },
  // biome-ignore format: a row of keys
  travel: [[0.03, 0], [0.2, -0.22], [0.42, -0.35]],
};

/** Turns so many degrees to the left on the spot, by two steps for each quarter turn. The head goes first. */
export function turnInPlace(stance: Attitude, degrees: number, duration: number): Move {
  const pairs = Math.round(Math.abs(degrees) / 90);
  const lead = Math.sign(degrees);
  const [first, last] = [0.1, duration - 0.1];
  const stepsOf = (side: Side) =>
    Array.from({ length: pairs }, (_, pair): Step => {
      const order = 2 * pair + Number((side === "L") !== degrees > 0);
      const at = (index: number) => first + ((last - first) * index) / (2 * pairs);
      const to = moved(GUARD_FEET[side], side, 0, (degrees * (pair + 1)) / pairs);
      return { lift: at(order), land: at(order + 1), to, height: 0.06 };
    });
  const { at, chest, head } = stance;
  const turned = (share: number, looking: number): Partial<Attitude> => {
    const [x, z] = moved([at[0], at[2], 0], "L", 0, share * degrees);
    return {
      at: [x, at[1] - 0.02 * looking, z],
      whole: [0, share * degrees],
      chest: [chest[0], chest[1] + 16 * lead * looking, chest[2]],
      head: [head[0], head[1] + 38 * lead * looking, head[2]],
    };
  };
  return {
    stance,
    keys: [
      [0, {}],
      [0.25 * duration, turned(0.14, 1)],
      [0.55 * duration, turned(0.6, 0.7)],
      [0.82 * duration, turned(0.94, 0.1)],
      [duration, turned(1, 0)],
    ],
    steps: { L: stepsOf("L"), R: stepsOf("R") },
    turn: degrees,
  };
}
