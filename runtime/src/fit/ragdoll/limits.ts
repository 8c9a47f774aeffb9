// Puts a joint's limits into its own axes, and widens them to hold the character's everyday poses.
import { conjugate, cross, dot, multiply, NO_ROTATION, rotate } from "../../rig/math.ts";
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
/** Widening moves a range's middle, from which all three angles are measured, so it is done again. */
const ROUNDS = 4;

const middleOf = ([least, most]: Range) => (least + most) / 2;

/** The bend, side and twist of a turn from the neutral pose, as the engines measure them about the ranges' middle. */
function anglesOf({ twistAxis, bendAxis, ranges }: Limits, turn: Quaternion): number[] {
  const axes = [bendAxis, cross(twistAxis, bendAxis), twistAxis];
  const middle = axes.reduce((all, axis, at) => multiply(all, turnAbout(axis, middleOf(ranges[at]!))), NO_ROTATION);
  const [x, y, z, w] = multiply(conjugate(middle), turn);
  return axes.map((axis, at) => {
    const sine = Math.max(-1, Math.min(1, (w < 0 ? -1 : 1) * dot([x, y, z], axis)));
    return middleOf(ranges[at]!) + (Math.asin(sine) * 360) / Math.PI;
  });
}

/** Where the range grows too wide, it gives up what the poses do not use. */
function widen([least, most]: Range, angles: readonly number[]): Range {
  const [low, high] = [Math.min(...angles) - MARGIN, Math.max(...angles) + MARGIN];
  if (high - low > WIDEST) return [(low + high - WIDEST) / 2, (low + high + WIDEST) / 2];
  const start = Math.max(Math.min(least, low), high - WIDEST);
  return [start, Math.min(Math.max(most, high), start + WIDEST)];
}

/** @param poses The standing pose first. */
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
    const angles = turns.map((turn) => anglesOf(limits, turn));
    const widened = (axis: 0 | 1 | 2) =>
      widen(
        joint.ranges[axis],
        angles.map((each) => each[axis]!),
      );
    const [least, most] = widened(0);
    limits = { ...limits, ranges: [[joint.isHinge ? Math.max(0, least) : least, most], widened(1), widened(2)] };
  }
  return limits;
}
