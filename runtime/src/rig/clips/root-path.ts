import type { Vector3 } from "../rig.ts";

export const PATH_STRIDE = 5;

/** A clip's root motion in model space: phase, x, y, z and yaw per key, from phase 0 to 1. Yaw is never wrapped. */
export type RootPath = Float64Array;

/** What a whole cycle of a clip's root motion amounts to. Angles are in radians. */
export interface RootPathMeasures {
  /** From the first position to the last. */
  readonly displacement: Vector3;
  readonly pathLength: number;
  /** Anticlockwise, seen from above. */
  readonly turn: number;
  /** The mean climb of the steps that cover ground. */
  readonly slope: number;
}

/** A path with a steady movement and a steady turn, in radians, added over its cycle. */
export function withSteadyMotion(
  path: RootPath | undefined,
  displacement: readonly number[],
  turn: number,
): RootPath | undefined {
  const added = [0, ...displacement, turn];
  if (!added.some(Boolean)) return path;
  return (path ?? Float64Array.of(0, 0, 0, 0, 0, 1, 0, 0, 0, 0)).map(
    (value, at, all) => value + added[at % PATH_STRIDE]! * all[at - (at % PATH_STRIDE)]!,
  );
}

/** A path reflected across X = 0, which also turns it the other way. */
export function mirroredPath(path: RootPath): RootPath {
  return path.map((value, at) => (at % PATH_STRIDE === 1 || at % PATH_STRIDE === 4 ? -value : value));
}

export function measurePath(path: RootPath = new Float64Array(PATH_STRIDE)): RootPathMeasures {
  const change = (from: number, to: number, part: number) => path[to + part]! - path[from + part]!;
  const last = path.length - PATH_STRIDE;
  const slopes: number[] = [];
  let pathLength = 0;
  for (let key = 0; key < last; key += PATH_STRIDE) {
    const ground = Math.hypot(change(key, key + PATH_STRIDE, 1), change(key, key + PATH_STRIDE, 3));
    const rise = change(key, key + PATH_STRIDE, 2);
    pathLength += Math.hypot(ground, rise);
    if (ground > 1e-6) slopes.push(Math.atan2(rise, ground));
  }
  return {
    displacement: [change(0, last, 1), change(0, last, 2), change(0, last, 3)],
    pathLength,
    turn: change(0, last, 4),
    slope: slopes.reduce((sum, slope) => sum + slope / slopes.length, 0),
  };
}
