// Plain float64 geometry for baking. These allocate, so an update never calls them.
import type { Quaternion, Transform, Vector3 } from "./rig.ts";

export const NO_ROTATION: Quaternion = [0, 0, 0, 1];

/** The Hamilton product: turns by `b` first, then by `a`. */
export function multiply([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by + ay * bw + az * bx - ax * bz,
    aw * bz + az * bw + ax * by - ay * bx,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

export function conjugate([x, y, z, w]: Quaternion): Quaternion {
  return [-x, -y, -z, w];
}

export function rotate(rotation: Quaternion, vector: Vector3): Vector3 {
  const [x, y, z] = multiply(multiply(rotation, [...vector, 0]), conjugate(rotation));
  return [x, y, z];
}

/** A turn about +Y. */
export function yawRotation(radians: number): Quaternion {
  return [0, Math.sin(radians / 2), 0, Math.cos(radians / 2)];
}

export function byAxis(component: (axis: 0 | 1 | 2) => number): Vector3 {
  return [component(0), component(1), component(2)];
}

/** Takes a point from a transform's own space into its parent's. */
export function toParent({ t, r, s }: Transform, point: Vector3): Vector3 {
  const turned = rotate(
    r,
    byAxis((axis) => point[axis] * s[axis]),
  );
  return byAxis((axis) => turned[axis] + t[axis]);
}

/** The inverse of `toParent`. An axis scaled to nothing gives 0. */
export function fromParent({ t, r, s }: Transform, point: Vector3): Vector3 {
  const turned = rotate(
    conjugate(r),
    byAxis((axis) => point[axis] - t[axis]),
  );
  return byAxis((axis) => (Math.abs(s[axis]) < 1e-12 ? 0 : turned[axis] / s[axis]));
}

/** A child's transform in the space that its parent is in. Shear, from a turn under an uneven scale, is lost. */
export function compose(parent: Transform, { t, r, s }: Transform): Transform {
  return { t: toParent(parent, t), r: multiply(parent.r, r), s: byAxis((axis) => parent.s[axis] * s[axis]) };
}

export function plus(a: Vector3, b: Vector3): Vector3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function minus(a: Vector3, b: Vector3): Vector3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function times([x, y, z]: Vector3, factor: number): Vector3 {
  return [x * factor, y * factor, z * factor];
}

export function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross([ax, ay, az]: Vector3, [bx, by, bz]: Vector3): Vector3 {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

/** A vector of no length stays so. */
export function unit(vector: Vector3): Vector3 {
  return times(vector, 1 / (Math.hypot(...vector) || 1));
}

/** The shortest turn from one direction to another. */
export function swing(from: Vector3, to: Vector3): Quaternion {
  const [a, b] = [unit(from), unit(to)];
  const w = 1 + dot(a, b);
  if (w < 1e-12) return [...unit(cross(a, Math.abs(a[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0])), 0];
  const axis = cross(a, b);
  const length = Math.hypot(...axis, w);
  return [...times(axis, 1 / length), w / length];
}
