import { type Column, columnOf, minusAll, plusAll, plusRotatedAll } from "../../columns.ts";
import { dot, minus, times } from "../../math.ts";
import { clamp, lengthOf } from "../../measures.ts";
import type { Vector3 } from "../../rig.ts";

/**
 * A skeleton in model space, at every key. Both skeletons are indexed by the character's joints, and only moving ones
 * are set. Each column is its joint's own, so it may be changed in place.
 */
export interface Poses {
  /** How far each joint has turned from its rest pose. */
  readonly turns: Column[];
  readonly positions: Column[];
}

/** The two skeletons at the keys of a clip. */
export interface Frames {
  readonly times: Float32Array;
  readonly own: Poses;
  readonly source: Poses;
}

/** Where a point is that rests at `offset` from a joint. */
export function carried({ turns, positions }: Poses, joint: number, offset: Vector3): Column {
  return plusRotatedAll(positions[joint]!, turns[joint]!, columnOf(offset));
}

export function boneOf({ positions }: Poses, from: number, to: number): Column {
  return minusAll(positions[to]!, positions[from]!);
}

export function shift({ positions }: Poses, joints: readonly number[], by: Column): void {
  for (const joint of joints) plusAll(positions[joint]!, by, 1, positions[joint]);
}

/** Eases from 1 at `full` to 0 at `none`. */
export function fade(value: number, full: number, none: number): number {
  const share = clamp((none - value) / (none - full), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The nearest place to a point on a bone, as a share of its length, and the distance to there. */
export function nearestOnBone(point: Vector3, start: Vector3, end: Vector3): { share: number; distance: number } {
  const bone = minus(end, start);
  const offset = minus(point, start);
  const share = clamp(dot(offset, bone) / (dot(bone, bone) || 1), 0, 1);
  return { share, distance: lengthOf(minus(offset, times(bone, share))) };
}

/** The item of least cost. Those that cost Infinity are left out. */
export function cheapest<Item>(items: Iterable<Item>, costOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}
