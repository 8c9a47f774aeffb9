// The unarmed get-ups, with the sword hand as a fist whose blade lies flat on the floor, and with a rise into the guard.
import type { GetUp, Track } from "../../motion/get-up.ts";
import { GUARD_FEET } from "../../motion/move.ts";
import { neutralPosition } from "../../skeleton.ts";
import { FACE_DOWN, FACE_UP } from "../get-ups.ts";
import { ONE_HANDED } from "./stances.ts";

/** The height of the wrist of a fist that is on the floor, palm down. */
const FIST = 0.056;
/** The unarmed keys hold up to this time. */
const PARTING = 1.97;

type SwordArm = Pick<GetUp["arms"]["R"], "wrist" | "hand" | "elbow">;

// biome-ignore format: rows of keys
function armed(getUp: GetUp, swordArm: SwordArm): GetUp {
  const { legs, arms } = getUp;
  const [[leftX, leftZ, leftOut], [rightX, rightZ, rightOut]] = [GUARD_FEET.L, GUARD_FEET.R];
  const [, plantedX = 0, ankle = 0, plantedZ = 0] = legs.L.ankle.at(-1) ?? [];
  const [, , plantedOut = 0] = legs.L.foot.at(-1) ?? [];
  const { at, hips, chest, head } = ONE_HANDED;
  /** From places relative to the guard, whose left foot is where that foot is planted. */
  const moved = (track: Track): Track => track.map(([time, x, y, z]) => [time, x + plantedX - leftX, y, z + plantedZ - leftZ]);
  const ending = (track: Track, keys: Track): Track => [...track.filter(([time]) => time <= PARTING), ...keys];
  return {
    hips: ending(getUp.hips, moved([[2.1, 0.06, 0.83, 0.08], [2.35, 0.02, 0.89, 0.04], [2.6, at[0], neutralPosition("hips").y + at[1], at[2]]])),
    pelvis: ending(getUp.pelvis, [[2.12, 18, -14, -2], [2.6, ...hips]]),
    chest: ending(getUp.chest, [[2.15, 30, -8, -2], [2.6, ...chest]]),
    head: ending(getUp.head, [[2.15, 14, 0, 0], [2.6, ...head]]),
    legs: {
      L: { ...legs.L, foot: legs.L.foot.map(([time, pitch, out, bend]) => [time, pitch, out + leftOut - plantedOut, bend]) },
      R: {
        ...legs.R,
        ankle: ending(legs.R.ankle, moved([[2.12, -0.14, 0.22, -0.31], [2.27, rightX, 0.125, rightZ - 0.005], [2.37, rightX, ankle, rightZ]])),
        foot: ending(legs.R.foot, [[2.1, 50, 16, 14], [2.27, 6, rightOut, 0], [2.37, 0, rightOut, 0]]),
      },
    },
    arms: { L: arms.L, R: { ...arms.R, ...swordArm, free: [[1.3, 50, 36, 50], [1.8, 36, 26, 62], [2.3, 20, 18, 70]], grip: 1.1 } },
    settlesFrom: 2,
  };
}

// biome-ignore format: rows of keys
export const ARMED_FACE_UP = armed(FACE_UP, {
  wrist: [[0, -0.52, FIST, -0.08], [0.45, -0.52, FIST, -0.08], [0.64, -0.54, 0.15, 0.14], [0.85, -0.55, FIST, 0.34], [1.18, -0.55, FIST, 0.34], [1.45, -0.52, 0.38, 0.46]],
  hand: [[0, 0, 66, 0]],
  elbow: [[0, -0.8, -0.3, -0.8], [0.4, -0.3, -0.2, -1], [0.8, 0.2, 0, -1]],
});

// biome-ignore format: rows of keys
export const ARMED_FACE_DOWN = armed(FACE_DOWN, {
  wrist: [[0.04, -0.62, FIST, 0.56], [0.2, -0.48, 0.1, 0.4], [0.38, -0.33, FIST, 0.24], [1.32, -0.33, FIST, 0.24], [1.5, -0.33, 0.25, 0.18]],
  hand: [[0.04, 0, 58, 0], [0.38, 0, 50, 0]],
  elbow: [[0, -0.2, -0.1, -1], [0.38, -0.3, 0.6, -0.9], [0.8, -0.3, 0.1, -1]],
});
