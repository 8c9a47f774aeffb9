// Measures of one pose in model space, with +Y up.
import { minus } from "../math.ts";
import { centreOf, distance } from "../measures.ts";
import { lineage } from "../model-space.ts";
import type { Rig, Transform, Vector3 } from "../rig.ts";
import { spreadOver } from "./moments.ts";

export type Pose = readonly Transform[];

/** The joints that a pose is judged by. Where the sides are known, the left ones come first. */
export interface Frame {
  /** -1 when it is not known. */
  readonly hips: number;
  readonly arms: readonly number[];
  readonly thighs: readonly number[];
  readonly feet: readonly number[];
}

const MOST_PROBES = 64;

/** A character's frame in a source's joints. `sources` gives the source's joint for each of the character's, or -1. */
export function matchedFrame({ hips, arms, thighs, feet }: Frame, sources: readonly number[]): Frame {
  const matched = (joints: readonly number[]) => joints.map((joint) => sources[joint]!).filter((joint) => joint >= 0);
  return { hips: sources[hips] ?? -1, arms: matched(arms), thighs: matched(thighs), feet: matched(feet) };
}

export function centre(pose: Pose, joints: readonly number[]): Vector3 {
  return centreOf(joints.map((joint) => pose[joint]!.t));
}

/** Some joints and all that hang from them. */
export function branches({ joints }: Rig, tops: readonly number[]): number[] {
  const found = new Set<number>();
  for (const [joint, { parent }] of joints.entries()) if (tops.includes(joint) || found.has(parent)) found.add(joint);
  return [...found];
}

/** From a foot up to its thigh. Empty for a foot that hangs from elsewhere. */
export function legOf(rig: Rig, { thighs }: Frame, foot: number): number[] {
  const line = lineage(rig, foot);
  return line.slice(0, line.findIndex((joint) => thighs.includes(joint)) + 1);
}

/** The longest leg, along its bones where it has some. */
export function legLength(rig: Rig, pose: Pose, frame: Frame): number {
  const lengths = frame.feet.map((foot) => {
    const leg = legOf(rig, frame, foot);
    const line = leg.length > 1 ? leg : [foot, frame.hips];
    return line.slice(1).reduce((sum, joint, at) => sum + distance(pose[joint]!.t, pose[line[at]!]!.t), 0);
  });
  return Math.max(0, ...lengths);
}

export function lowest(pose: Pose, joints: readonly number[]): number {
  return Math.min(...joints.map((joint) => pose[joint]!.t[1]));
}

/** The angle about +Y by which a body is turned from facing +Z. */
export function headingOf(pose: Pose, [left, right]: readonly number[]): number {
  const [x, , z] = minus(pose[left!]!.t, pose[right!]!.t);
  return Math.atan2(-z, x);
}

function nearestDistance(pose: Pose, joints: readonly number[], point: Vector3): number {
  let least = Infinity;
  for (let at = 0; at < joints.length; at++) least = Math.min(least, distance(point, pose[joints[at]!]!.t));
  return least;
}

/** The mean distance from a joint's mirror image to the nearest joint. */
export function asymmetry(pose: Pose, joints: readonly number[]): number {
  const [middle] = centre(pose, joints);
  const gaps = spreadOver(joints, MOST_PROBES).map((joint) => {
    const [x, y, z] = pose[joint]!.t;
    return nearestDistance(pose, joints, [2 * middle - x, y, z]);
  });
  return gaps.reduce((sum, gap) => sum + gap, 0) / (gaps.length || 1);
}
