// Plain float64 geometry for baking. These allocate, so an update never calls them.
// The busiest read their arguments by index, which is several times faster than destructuring.
import type { Quaternion, Transform, Vector3 } from "./rig.ts";

export const NO_ROTATION: Quaternion = [0, 0, 0, 1];

/** The Hamilton product: turns by `b` first, then by `a`. */
export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
    a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

export function conjugate(q: Quaternion): Quaternion {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** Negative zeros, since adding one changes no number, not even the sign of a zero. */
const NOTHING: Vector3 = [-0, -0, -0];

/** `start` plus a vector turned by `q`, with no array in between. */
export function plusRotated(start: Vector3, q: Quaternion, v: Vector3): Vector3 {
  const x = q[3] * v[0] + q[1] * v[2] - q[2] * v[1];
  const y = q[3] * v[1] + q[2] * v[0] - q[0] * v[2];
  const z = q[3] * v[2] + q[0] * v[1] - q[1] * v[0];
  const w = q[0] * v[0] + q[1] * v[1] + q[2] * v[2];
  return [
    w * q[0] + x * q[3] - y * q[2] + z * q[1] + start[0],
    w * q[1] + y * q[3] - z * q[0] + x * q[2] + start[1],
    w * q[2] + z * q[3] - x * q[1] + y * q[0] + start[2],
  ];
}

export function rotate(q: Quaternion, v: Vector3): Vector3 {
  return plusRotated(NOTHING, q, v);
}

/** A turn about +Y. */
export function yawRotation(radians: number): Quaternion {
  return [0, Math.sin(radians / 2), 0, Math.cos(radians / 2)];
}

export function byAxis(component: (axis: 0 | 1 | 2) => number): Vector3 {
  return [component(0), component(1), component(2)];
}

function scaled(v: Vector3, by: Vector3): Vector3 {
  return by[0] === 1 && by[1] === 1 && by[2] === 1 ? v : [v[0] * by[0], v[1] * by[1], v[2] * by[2]];
}

function unscaled(value: number, scale: number): number {
  return Math.abs(scale) < 1e-12 ? 0 : value / scale;
}

/** Takes a point from a transform's own space into its parent's. */
export function toParent({ t, r, s }: Transform, point: Vector3): Vector3 {
  return plusRotated(t, r, scaled(point, s));
}

/** The inverse of `toParent`. An axis scaled to nothing gives 0. */
export function fromParent({ t, r, s }: Transform, point: Vector3): Vector3 {
  const turned = rotate(conjugate(r), minus(point, t));
  return [unscaled(turned[0], s[0]), unscaled(turned[1], s[1]), unscaled(turned[2], s[2])];
}

/** A child's transform in the space that its parent is in. Shear, from a turn under an uneven scale, is lost. */
export function compose(parent: Transform, { t, r, s }: Transform): Transform {
  return { t: toParent(parent, t), r: multiply(parent.r, r), s: scaled(parent.s, s) };
}

export function plus(a: Vector3, b: Vector3): Vector3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function minus(a: Vector3, b: Vector3): Vector3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function times(v: Vector3, factor: number): Vector3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

export function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** A vector of no length stays so. */
export function unit(vector: Vector3): Vector3 {
  return times(vector, 1 / (Math.sqrt(dot(vector, vector)) || 1));
}
