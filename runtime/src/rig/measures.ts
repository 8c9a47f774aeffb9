// More of math.ts, for retargeting and tools. It is apart so that the loader's first download does not hold it.
import { byAxis, dot, plus, times } from "./math.ts";
import type { Quaternion, Vector3 } from "./rig.ts";

export const ZERO: Vector3 = [0, 0, 0];

export function lengthOf(vector: Vector3): number {
  return Math.sqrt(dot(vector, vector));
}

export function distance(a: Vector3, b: Vector3): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function centreOf(vectors: readonly Vector3[]): Vector3 {
  return times(vectors.reduce(plus, ZERO), 1 / (vectors.length || 1));
}

/** The longest side of the box around some points, or 0 if there are none. */
export function longestSide(points: readonly Vector3[]): number {
  const sides = byAxis((axis) => {
    const along = points.map((point) => point[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  return Math.max(0, ...sides);
}

/** A turn about an axis of unit length. */
export function about(axis: Vector3, radians: number): Quaternion {
  const sine = Math.sin(radians / 2);
  return [axis[0] * sine, axis[1] * sine, axis[2] * sine, Math.cos(radians / 2)];
}

export function angleOf(rotation: Quaternion): number {
  return 2 * Math.acos(Math.min(1, Math.abs(rotation[3])));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
