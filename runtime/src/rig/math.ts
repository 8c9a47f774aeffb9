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
