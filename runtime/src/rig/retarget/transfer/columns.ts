// What only retargeting does with columns. Where there are two, they are equally long.
import { type Column, columnOf, plusAll, scaleAll, setPart } from "../../columns.ts";
import type { Quaternion } from "../../rig.ts";
import { fade } from "./pose.ts";

export function quaternionAt(column: Column, key: number): Quaternion {
  return [column[4 * key]!, column[4 * key + 1]!, column[4 * key + 2]!, column[4 * key + 3]!];
}

/** Vectors from their parts. A part that is not given is 0. */
export function vectorsOf(keys: number, parts: Partial<Record<"x" | "y" | "z", Column>>): Column {
  const vectors = new Float64Array(3 * keys);
  for (const [axis, part] of [parts.x, parts.y, parts.z].entries()) if (part) setPart(vectors, 3, axis, part);
  return vectors;
}

/** A column with a value of its own for each key, where it may have had one for all. */
export function filled(column: Column, length: number): Column {
  return column.length === length ? column : plusAll(new Float64Array(length), column);
}

/** `start` plus each value times a factor. */
export function linearAll(start: number, factor: number, values: Column): Column {
  return plusAll(columnOf([start]), values, factor, new Float64Array(values.length));
}

/** From `a` where a weight is 0 to `b` where it is 1. */
export function mixAll(a: Column, b: Column, weights: Column): Column {
  return plusAll(a, scaleAll(plusAll(b, a, -1), weights));
}

export function divideAll(a: Column, b: Column): Column {
  const out = new Float64Array(a.length);
  for (let key = 0; key < out.length; key++) out[key] = a[key]! / b[key]!;
  return out;
}

export function maxAll(a: Column, b: Column): Column {
  const out = new Float64Array(a.length);
  for (let key = 0; key < out.length; key++) out[key] = Math.max(a[key]!, b[key]!);
  return out;
}

export function atLeast(least: number, values: Column): Column {
  return maxAll(values, new Float64Array(values.length).fill(least));
}

/** 1 where a value is above the limit, and otherwise 0. */
export function exceeding(values: Column, limit: number): Column {
  const out = new Float64Array(values.length);
  for (let key = 0; key < out.length; key++) out[key] = Number(values[key]! > limit);
  return out;
}

export function fadeAll(values: Column, full: number, none: number): Column {
  const out = new Float64Array(values.length);
  for (let key = 0; key < out.length; key++) out[key] = fade(values[key]!, full, none);
  return out;
}

export function lengthsOf(vectors: Column): Column {
  const lengths = new Float64Array(vectors.length / 3);
  for (let key = 0, at = 0; key < lengths.length; key++, at += 3)
    lengths[key] = Math.sqrt(vectors[at]! ** 2 + vectors[at + 1]! ** 2 + vectors[at + 2]! ** 2);
  return lengths;
}

/** A vector of no length stays so. */
export function unitAll(vectors: Column): Column {
  const units = new Float64Array(vectors.length);
  for (let at = 0; at < units.length; at += 3) {
    const scale = 1 / (Math.sqrt(vectors[at]! ** 2 + vectors[at + 1]! ** 2 + vectors[at + 2]! ** 2) || 1);
    for (let part = at; part < at + 3; part++) units[part] = vectors[part]! * scale;
  }
  return units;
}

export function dotAll(a: Column, b: Column): Column {
  const dots = new Float64Array(a.length / 3);
  for (let key = 0, at = 0; key < dots.length; key++, at += 3)
    dots[key] = a[at]! * b[at]! + a[at + 1]! * b[at + 1]! + a[at + 2]! * b[at + 2]!;
  return dots;
}

export function crossAll(a: Column, b: Column): Column {
  const out = new Float64Array(a.length);
  for (let at = 0; at < out.length; at += 3) {
    out[at] = a[at + 1]! * b[at + 2]! - a[at + 2]! * b[at + 1]!;
    out[at + 1] = a[at + 2]! * b[at]! - a[at]! * b[at + 2]!;
    out[at + 2] = a[at]! * b[at + 1]! - a[at + 1]! * b[at]!;
  }
  return out;
}
