// A body as the checks see it: standing under some stance, with the joints that they measure.
import { uprightRotation } from "../../rig/correction.ts";
import { cross, dot, minus, unit } from "../../rig/math.ts";
import { NO_TRANSFORM, restPose, toModelSpace } from "../../rig/pose.ts";
import type { Rig, Transform, Vector3 } from "../../rig/rig.ts";
import { branches, centre, type Frame, legLength, type Pose } from "../../rig/standing/posture.ts";
import { standingOf } from "../../rig/standing/standing-pose.ts";
import { sides } from "../body/parts.ts";
import { readBody } from "../body/read-body.ts";
import type { Stance } from "../guess/stance.ts";

export interface Figure {
  readonly frame: Frame;
  /** What stands the file up, facing +Z. */
  readonly top: Transform;
  readonly standing: Pose;
  readonly isBuilt: boolean;
  /** The length of a leg, in the file's units. */
  readonly leg: number;
  /** For each of the frame's feet, its ankle and toes. */
  readonly soles: readonly (readonly number[])[];
}

/** A foot within this share of a leg from its standing height is on the floor. */
export const ON_THE_FLOOR = 0.1;
/** A body that is further from upright, in degrees, lies down. */
export const LYING = 60;
export const UPRIGHT = 35;

/** Undefined for a body with no hips or legs. */
export function figureOf(rig: Rig, stance: Stance): Figure | undefined {
  const body = readBody(rig);
  const { hips, legs } = body;
  if (hips === undefined || legs.length < 2) return undefined;
  const frame = {
    hips,
    arms: legs.length === 2 ? sides.flatMap((side) => body[side].upperArm ?? []) : [],
    thighs: legs.map(({ joints, foot }) => joints[0] ?? foot),
    feet: legs.map(({ foot }) => foot),
  };
  const top = { ...NO_TRANSFORM, r: uprightRotation(stance) };
  const { rig: stood, isBuilt } = standingOf(rig, top.r, frame);
  const standing = toModelSpace(rig, restPose(stood), top);
  const leg = legLength(rig, standing, frame);
  const soles = legs.map(({ foot, toes }) => (toes === undefined ? [foot] : [foot, toes]));
  return leg > 0 ? { frame, top, standing, isBuilt, leg, soles } : undefined;
}

/** How far the lowest of some joints is above its standing height. */
export function clearance(pose: Pose, standing: Pose, joints: readonly number[]): number {
  return Math.min(...joints.map((joint) => pose[joint]!.t[1] - standing[joint]!.t[1]));
}

/**
 * For each foot, how far it stays from the floor through some poses. Above, that is its least height. Below, it is the
 * least depth of the lowest foot, since a passing dip is no fault of the fit.
 */
export function floorGaps(poses: readonly Pose[], standing: Pose, soles: Figure["soles"]): number[] {
  const sunk = Math.min(0, Math.max(...poses.map((pose) => clearance(pose, standing, soles.flat()))));
  return soles.map((joints) => {
    const least = Math.min(...poses.map((pose) => clearance(pose, standing, joints)));
    return Math.max(least, sunk);
  });
}

/** The height of the lowest joint of the feet. */
export function footHeight(rig: Rig, pose: Pose, { feet }: Frame): number {
  return Math.min(...branches(rig, feet).map((joint) => pose[joint]!.t[1]));
}

export function degreesBetween(a: Vector3, b: Vector3): number {
  return (Math.acos(Math.max(-1, Math.min(1, dot(unit(a), unit(b))))) * 180) / Math.PI;
}

/** Which way is up for a body: from a biped's feet to what they carry, or square to the plane of more feet. */
export function riseOf(pose: Pose, { thighs, arms, feet }: Frame): Vector3 {
  if (feet.length < 4) return minus(centre(pose, [...thighs, ...arms]), centre(pose, feet));
  const side = (first: number) =>
    centre(
      pose,
      feet.filter((_, at) => at % 2 === first),
    );
  return cross(minus(centre(pose, feet.slice(0, 2)), centre(pose, feet.slice(-2))), minus(side(0), side(1)));
}

/** The angle of a body from upright, in degrees. */
export function tiltOf(pose: Pose, frame: Frame): number {
  return degreesBetween(riseOf(pose, frame), [0, 1, 0]);
}
