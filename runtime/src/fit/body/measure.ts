// Small measures that the reading of a body shares.
import { minus, times } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { sum } from "./rest-pose.ts";

export function distance(a: Vector3, b: Vector3): number {
  return Math.hypot(...minus(a, b));
}

export function centreOf(points: readonly Vector3[]): Vector3 {
  return times(sum(points), 1 / (points.length || 1));
}

export function total(values: readonly number[]): number {
  return values.reduce((all, value) => all + value, 0);
}

export function mean(values: readonly number[]): number {
  return total(values) / (values.length || 1);
}

/** The value that this share of the others lie below. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? 0;
}

/** From the least value to the greatest. */
export function spanOf(values: readonly number[]): number {
  if (values.length === 0) return 0;
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}

/** The longest side of the box around some points. */
export function longestSide(points: readonly Vector3[]): number {
  return Math.max(...([0, 1, 2] as const).map((axis) => spanOf(points.map((point) => point[axis]))));
}

/** The lengths of the steps along a path. */
export function stepsOf(path: readonly Vector3[]): number[] {
  return path.slice(1).map((point, at) => distance(point, path[at]!));
}

/** A value as a share of `full`, from -1 to 1. */
export function strength(value: number, full: number): number {
  return full > 0 ? Math.max(-1, Math.min(1, value / full)) : 0;
}

/** The item with the highest score. The first wins a tie. */
export function best<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let found: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > highest) [found, highest] = [item, score];
  }
  return found;
}
