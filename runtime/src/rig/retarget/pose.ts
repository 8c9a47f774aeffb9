import { dot, minus, plus, plusRotated, times } from "../math.ts";
import type { Quaternion, Vector3 } from "../rig.ts";

/** A pose in model space. Both skeletons' poses are indexed by the character's joints, and only moving ones are set. */
export interface Pose {
  /** How far each joint has turned from its rest pose. */
  readonly turns: Quaternion[];
  readonly positions: Vector3[];
}

/** The two skeletons at one key of a clip. */
export interface Frame {
  readonly time: number;
  readonly own: Pose;
  readonly source: Pose;
}

export const ZERO: Vector3 = [0, 0, 0];

/** Where a point is that rests at `offset` from a joint. */
export function carried({ turns, positions }: Pose, joint: number, offset: Vector3): Vector3 {
  return plusRotated(positions[joint]!, turns[joint]!, offset);
}

export function boneOf({ positions }: Pose, from: number, to: number): Vector3 {
  return minus(positions[to]!, positions[from]!);
}

export function shift({ positions }: Pose, joints: readonly number[], by: Vector3): void {
  for (let at = 0; at < joints.length; at++) positions[joints[at]!] = plus(positions[joints[at]!]!, by);
}

export function lengthOf(vector: Vector3): number {
  return Math.sqrt(dot(vector, vector));
}

export function mean(vectors: readonly Vector3[]): Vector3 {
  return times(vectors.reduce(plus, ZERO), 1 / (vectors.length || 1));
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
