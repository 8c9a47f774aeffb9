// The geometry of math.ts for all keys of a clip at once. A long take has millions of values, and a few small loops
// over typed arrays are compiled sooner than code that makes an array for each, and leave nothing for the collector.
// Keep such loops in functions of their own, at the top of a file: a closure is compiled again for each clip.
import type { Transform, Vector3 } from "./rig.ts";

/** A number, vector or quaternion for each key, one after another. As an operand, a single one stands for every key. */
export type Column = Float64Array;

export type TransformColumns = Readonly<Record<keyof Transform, Column>>;

export function columnOf(values: ArrayLike<number>): Column {
  return new Float64Array(values);
}

export function transformColumns({ t, r, s }: Transform): TransformColumns {
  return { t: columnOf(t), r: columnOf(r), s: columnOf(s) };
}

export function vectorAt(column: Column, key: number): Vector3 {
  const at = column.length > 3 ? 3 * key : 0;
  return [column[at]!, column[at + 1]!, column[at + 2]!];
}

function longerOf(a: Column, b: Column): Column {
  return new Float64Array(Math.max(a.length, b.length));
}

/** `a` plus `b` times a factor. Wherever there is an `out`, it may be an operand. */
export function plusAll(a: Column, b: Column, factor = 1, out = longerOf(a, b)): Column {
  for (let at = 0, i = 0, j = 0; at < out.length; at++) {
    out[at] = a[i]! + b[j]! * factor;
    if (++i === a.length) i = 0;
    if (++j === b.length) j = 0;
  }
  return out;
}

export function minusAll(a: Column, b: Column): Column {
  return plusAll(a, b, -1);
}

/** Part by part. */
export function scaleAll(a: Column, b: Column): Column {
  const out = longerOf(a, b);
  for (let at = 0, i = 0, j = 0; at < out.length; at++) {
    out[at] = a[i]! * b[j]!;
    if (++i === a.length) i = 0;
    if (++j === b.length) j = 0;
  }
  return out;
}

export function conjugateAll(rotations: Column): Column {
  return scaleAll(rotations, columnOf([-1, -1, -1, 1]));
}

export function multiplyAll(a: Column, b: Column, out = longerOf(a, b)): Column {
  for (let at = 0; at < out.length; at += 4) {
    const i = a.length > 4 ? at : 0;
    const j = b.length > 4 ? at : 0;
    const x = a[i + 3]! * b[j]! + a[i]! * b[j + 3]! + a[i + 1]! * b[j + 2]! - a[i + 2]! * b[j + 1]!;
    const y = a[i + 3]! * b[j + 1]! + a[i + 1]! * b[j + 3]! + a[i + 2]! * b[j]! - a[i]! * b[j + 2]!;
    const z = a[i + 3]! * b[j + 2]! + a[i + 2]! * b[j + 3]! + a[i]! * b[j + 1]! - a[i + 1]! * b[j]!;
    out[at + 3] = a[i + 3]! * b[j + 3]! - a[i]! * b[j]! - a[i + 1]! * b[j + 1]! - a[i + 2]! * b[j + 2]!;
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = z;
  }
  return out;
}

/** `start` plus vectors turned by `q`. */
export function plusRotatedAll(start: Column, q: Column, v: Column): Column {
  const out = new Float64Array(Math.max(start.length, (3 * q.length) / 4, v.length));
  for (let at = 0, key = 0; at < out.length; at += 3, key++) {
    const i = q.length > 4 ? 4 * key : 0;
    const j = v.length > 3 ? at : 0;
    const k = start.length > 3 ? at : 0;
    const x = q[i + 3]! * v[j]! + q[i + 1]! * v[j + 2]! - q[i + 2]! * v[j + 1]!;
    const y = q[i + 3]! * v[j + 1]! + q[i + 2]! * v[j]! - q[i]! * v[j + 2]!;
    const z = q[i + 3]! * v[j + 2]! + q[i]! * v[j + 1]! - q[i + 1]! * v[j]!;
    const w = q[i]! * v[j]! + q[i + 1]! * v[j + 1]! + q[i + 2]! * v[j + 2]!;
    out[at] = w * q[i]! + x * q[i + 3]! - y * q[i + 2]! + z * q[i + 1]! + start[k]!;
    out[at + 1] = w * q[i + 1]! + y * q[i + 3]! - z * q[i]! + x * q[i + 2]! + start[k + 1]!;
    out[at + 2] = w * q[i + 2]! + z * q[i + 3]! - x * q[i + 1]! + y * q[i]! + start[k + 2]!;
  }
  return out;
}

export function rotateAll(q: Column, v: Column): Column {
  return plusRotatedAll(new Float64Array(3), q, v);
}

export function toParentAll({ t, r, s }: TransformColumns, points: Column): Column {
  return plusRotatedAll(t, r, s.length === 3 && s[0] === 1 && s[1] === 1 && s[2] === 1 ? points : scaleAll(points, s));
}

/** An axis scaled to nothing gives 0. */
export function fromParentAll({ t, r, s }: TransformColumns, points: Column): Column {
  const unscale = s.map((scale) => (Math.abs(scale) < 1e-12 ? 0 : 1 / scale));
  return scaleAll(rotateAll(conjugateAll(r), minusAll(points, t)), unscale);
}

/** One part of each value, such as every Y of some vectors. */
export function partOf(column: Column, size: number, part: number): Column {
  const parts = new Float64Array(column.length / size);
  for (let key = 0; key < parts.length; key++) parts[key] = column[size * key + part]!;
  return parts;
}

/** Writes a number for each key, or one for all, as one part of a column's values. */
export function setPart(column: Column, size: number, part: number, parts: Column): void {
  for (let at = part, key = 0; at < column.length; at += size, key++) column[at] = parts[parts.length > 1 ? key : 0]!;
}

export function sumOf(values: Column): number {
  let sum = 0;
  for (let key = 0; key < values.length; key++) sum += values[key]!;
  return sum;
}

/** Turns about +Y. */
export function yawRotations(radians: Column): Column {
  const rotations = new Float64Array(4 * radians.length);
  for (let key = 0; key < radians.length; key++) {
    rotations[4 * key + 1] = Math.sin(radians[key]! / 2);
    rotations[4 * key + 3] = Math.cos(radians[key]! / 2);
  }
  return rotations;
}
