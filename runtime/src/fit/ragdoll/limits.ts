// Puts a joint's limits into its own axes, and widens them to hold the character's everyday poses.
import { conjugate, cross, dot, multiply, NO_ROTATION, rotate, times, unit } from "../../rig/math.ts";
import type { Quaternion, Transform, Vector3 } from "../../rig/rig.ts";
import { type Articulation, type Range, type Ranges, turnAbout } from "./anatomy.ts";
import type { Bone } from "./bones.ts";

export interface Limits {
  readonly twistAxis: Vector3;
  readonly bendAxis: Vector3;
  readonly neutral: Quaternion;
  readonly ranges: Ranges;
}

type Pose = readonly Transform[];

/** In degrees. Engines measure a wider range badly. */
const WIDEST = 166;
/** The degrees that are left between an everyday pose and a limit. */
const MARGIN = 4;
/** Havok stops a twist early while the swing is small. */
const TWIST_ROOM = 1.1;
/** Widening moves a range's middle, from which all three angles are measured, so it is done again. */
const ROUNDS = 10;
const DEGREES = 180 / Math.PI;

const middleOf = ([least, most]: Range) => (least + most) / 2;
const halfOf = ([least, most]: Range) => (most - least) / 2;

/**
 * The bend, side and twist that the ranges must reach to hold each turn from the neutral pose. Rapier limits each part
 * of the quaternion, and Havok keeps the twist axis in an elliptical cone, so a turn has to fit both.
 */
function anglesToHold({ twistAxis, bendAxis, ranges }: Limits, turns: readonly Quaternion[], isHinge: boolean) {
  const axes = [bendAxis, cross(twistAxis, bendAxis), twistAxis] as const;
  const middle = axes.reduce((all, axis, at) => multiply(all, turnAbout(axis, middleOf(ranges[at]!))), NO_ROTATION);
  return turns.flatMap((turn) => {
    const fromMiddle = multiply(conjugate(middle), turn);
    const [x, y, z, w] = fromMiddle;
    const parts = axes.map((axis) => 2 * DEGREES * Math.atan(dot([x, y, z], axis) / (w || 1e-9)));
    const pointing = rotate(fromMiddle, twistAxis);
    const swing = times(
      unit(cross(twistAxis, pointing)),
      DEGREES * Math.atan2(Math.hypot(...cross(twistAxis, pointing)), dot(twistAxis, pointing)),
    );
    const shares = ([0, 1] as const).map((at) => dot(swing, axes[at]) / (halfOf(ranges[at]) - MARGIN / 2));
    const outside = Math.hypot(...shares);
    // The ellipse grows most along the axis that the swing is nearest to. A hinge stays narrow.
    const grown = shares.map(
      (share, at) => Math.sign(share) * halfOf(ranges[at]!) * (1 + (outside - 1) * (share / outside) ** 2),
    );
    const roomy = parts.map((angle, at) => (at === 2 ? TWIST_ROOM : 1) * angle + Math.sign(angle) * MARGIN);
    const needs = outside > 1 && !isHinge ? [roomy, [...grown, 0]] : [roomy];
    return needs.map((angles) => angles.map((angle, at) => middleOf(ranges[at]!) + angle));
  });
}

/** Where the range grows too wide, it gives up what the poses do not use, and then the later poses. */
function widen([least, most]: Range, angles: readonly number[]): Range {
  let [low, high] = [angles[0]!, angles[0]!];
  for (const angle of angles)
    [low, high] = [Math.max(high - WIDEST, Math.min(low, angle)), Math.min(low + WIDEST, Math.max(high, angle))];
  const start = Math.max(Math.min(least, low), high - WIDEST);
  return [start, Math.min(Math.max(most, high), start + WIDEST)];
}

/** @param poses The standing pose, and then the others, the most needed first. */
export function limitsOf(bone: Bone, joint: Articulation, rest: Pose, poses: readonly Pose[]): Limits {
  const inParent = (pose: Pose) => multiply(conjugate(pose[bone.parent!.joint]!.r), pose[bone.joint]!.r);
  const own = poses[0]![bone.joint]!.r;
  const neutral = multiply(inParent(poses[0]!), multiply(conjugate(own), multiply(joint.toNeutral, own)));
  const turns = poses.map((pose) => multiply(conjugate(neutral), inParent(pose)));
  let limits: Limits = {
    twistAxis: rotate(conjugate(own), joint.twistAxis),
    bendAxis: rotate(conjugate(own), joint.bendAxis),
    neutral: multiply(conjugate(inParent(rest)), neutral),
    ranges: joint.ranges,
  };
  for (let round = 0; round < ROUNDS; round++) {
    const angles = anglesToHold(limits, turns, joint.isHinge);
    const widened = (axis: 0 | 1 | 2) =>
      widen(
        limits.ranges[axis],
        angles.map((each) => each[axis]!),
      );
    const [least, most] = widened(0);
    limits = { ...limits, ranges: [[joint.isHinge ? Math.max(0, least) : least, most], widened(1), widened(2)] };
  }
  return limits;
}
