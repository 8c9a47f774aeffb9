import { centreOf, type Vector3 } from "@animgraph/runtime/authoring";
import type { FootPaths } from "./foot-paths.ts";
import { type Movement, ON_FLOOR } from "./movements.ts";

/** Planted feet keep an even pace if they are mostly within this many sizes a second of it. */
const EVEN = 0.05;

/** One foot for as long as it is planted. */
export interface Stance {
  readonly joints: readonly Movement[][];
  readonly sole: readonly Movement[];
  readonly steps: readonly number[];
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

export function medianVelocity(movements: readonly Movement[]): Vector3 {
  const along = (axis: 0 | 2) => median(movements.map(({ velocity }) => velocity[axis]));
  return [along(0), 0, along(2)];
}

export function meanVelocity(movements: readonly Movement[]): Vector3 {
  const [x, , z] = centreOf(movements.map(({ velocity }) => velocity));
  return [x, 0, z];
}

/** The furthest that a planted foot gets from where it landed. It goes as its stillest low joint does. */
function slideOf({ joints, steps }: Stance, floor: Vector3, paths: FootPaths): number {
  const seconds = paths.duration / joints[0]!.length;
  let [x, z, furthest] = [0, 0, 0];
  for (const step of steps) {
    const [slip = [0, 0]] = joints
      .map((joint) => joint[step]!)
      .filter(({ height }) => height <= ON_FLOOR * paths.size)
      .map(({ velocity }) => [velocity[0] - floor[0], velocity[2] - floor[2]] as const)
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    furthest = Math.max(furthest, Math.hypot((x += slip[0] * seconds), (z += slip[1] * seconds)));
  }
  return furthest;
}

/** The `typical` velocity is exact for feet that keep an even pace. For those that ease in and out, the mean may do better. */
export function floorOfGait(stances: readonly Stance[], typical: Vector3, paths: FootPaths): Vector3 {
  const planted = stances.flatMap(({ sole, steps }) => steps.map((step) => sole[step]!));
  const spread = median(planted.map(({ velocity: [x, , z] }) => Math.hypot(x - typical[0], z - typical[2])));
  const mean = meanVelocity(planted);
  const slideOver = (floor: Vector3) => stances.reduce((sum, stance) => sum + slideOf(stance, floor, paths), 0);
  return spread > EVEN * paths.size && slideOver(mean) < slideOver(typical) ? mean : typical;
}
