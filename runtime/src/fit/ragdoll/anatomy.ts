// How each kind of joint turns: its axes, its neutral pose and its ranges.
import { conjugate, cross, dot, minus, multiply, NO_ROTATION, rotate, times, unit } from "../../rig/math.ts";
import type { Quaternion, Transform, Vector3 } from "../../rig/rig.ts";
import { swing } from "../../rig/swing.ts";
import { sum } from "../body/rest-pose.ts";
import type { Bone, Role } from "./bones.ts";
import { across } from "./capsules.ts";
import { BACKWARD, DOWN, FORWARD, type Subject } from "./subject.ts";

/** The least and the most degrees. */
export type Range = readonly [number, number];
export type Ranges = readonly [bend: Range, side: Range, twist: Range];

/** The axes are in the space of the standing character. */
export interface Articulation {
  readonly twistAxis: Vector3;
  readonly bendAxis: Vector3;
  /** Turns the body from the standing pose to the neutral one, with its parent held still. */
  readonly toNeutral: Quaternion;
  readonly ranges: Ranges;
  /** A hinge is straight in its neutral pose, and bends one way only. */
  readonly isHinge: boolean;
}

const range = (degrees: number): Range => [-degrees, degrees];

/**
 * A positive bend leans the trunk forward, lifts an arm or a thigh to the front, folds a hinge, and lifts the toes. The
 * other ranges are the left side's, where a positive side turn moves a limb inward.
 */
const RANGES: Record<Role, Ranges> = {
  hips: [range(0), range(0), range(0)],
  spine: [[-20, 40], range(20), range(25)],
  chest: [[-20, 35], range(20), range(30)],
  neck: [range(35), range(30), range(20)],
  head: [[-45, 45], range(35), range(55)],
  upperArm: [[-65, 85], [-70, 70], range(45)],
  // A forearm's twist counts partly as a side turn, unless the elbow is in the middle of its range.
  lowerArm: [[0, 145], range(10), range(20)],
  hand: [range(45), range(45), range(45)],
  upperLeg: [[-45, 110], [-50, 25], range(25)],
  lowerLeg: [[0, 145], range(5), range(10)],
  foot: [[-50, 35], range(20), range(20)],
  thigh: [range(55), range(25), range(15)],
  shank: [[0, 140], range(5), range(10)],
  paw: [range(50), range(15), range(10)],
  link: [range(35), range(35), range(15)],
};

/** The sine of the least bend that shows which way a hinge folds. An artist leaves a straight limb a few degrees off. */
const CLEAR_BEND = 0.3;
/** A left upper arm in the middle of its reach. */
const RELAXED_ARM = unit([1, -1, 0]);

export function turnAbout(axis: Vector3, degrees: number): Quaternion {
  const half = (degrees * Math.PI) / 360;
  return [...times(axis, Math.sin(half)), Math.cos(half)];
}

/** The degrees about an axis from one direction to another. */
function angleAbout(axis: Vector3, from: Vector3, to: Vector3): number {
  return (Math.atan2(dot(cross(from, to), axis), dot(from, to) - dot(from, axis) * dot(to, axis)) * 180) / Math.PI;
}

/** The part of a direction that is at right angles to an axis. */
function squareTo(axis: Vector3, direction: Vector3): Vector3 {
  const rest = minus(direction, times(axis, dot(direction, axis)));
  return Math.hypot(...rest) > 1e-3 ? unit(rest) : across(axis)[0];
}

function isHinge({ role, parent }: Bone): boolean {
  const above = { lowerArm: "upperArm", lowerLeg: "upperLeg", shank: "thigh" }[role as string];
  return above !== undefined && parent?.role === above;
}

/** Reads the joints of one character. */
export class Anatomy {
  private readonly subject: Subject;
  private readonly spans: ReadonlyMap<Bone, Vector3>;
  private readonly poses: readonly (readonly Transform[])[];

  /** @param spans From each bone's joint to its far end. */
  constructor(subject: Subject, spans: ReadonlyMap<Bone, Vector3>, poses: readonly (readonly Transform[])[]) {
    this.subject = subject;
    this.spans = spans;
    this.poses = poses;
  }

  articulationOf(bone: Bone): Articulation {
    const twistAxis = this.directionOf(bone);
    const [bend, side, twist] = RANGES[bone.role];
    const mirrored = ([least, most]: Range): Range => (bone.side === "right" ? [-most, -least] : [least, most]);
    const ranges: Ranges = [bend, mirrored(side), mirrored(twist)];
    const plain = { twistAxis, bendAxis: across(twistAxis)[0], toNeutral: NO_ROTATION, ranges, isHinge: false };
    if (isHinge(bone)) {
      const hinge = this.hingeOf(bone);
      const toNeutral = swing(twistAxis, this.directionOf(bone.parent!));
      return { ...plain, bendAxis: rotate(conjugate(toNeutral), hinge), toNeutral, isHinge: true };
    }
    if (bone.role === "upperArm" || bone.role === "upperLeg") return { ...plain, ...this.socketOf(bone) };
    // Forward is a positive turn about the left for a bone that points up, and about the right for one that hangs.
    return bone.side ? { ...plain, bendAxis: times(plain.bendAxis, -1) } : plain;
  }

  private directionOf(bone: Bone): Vector3 {
    return unit(this.spans.get(bone)!);
  }

  /** The axis that a knee or an elbow folds about. Its bends show it, and a limb that is always straight is a person's. */
  private hingeOf(bone: Bone): Vector3 {
    const { standing, at, parts, isBiped } = this.subject;
    const upper = bone.parent!;
    const [above, below] = [this.directionOf(upper), this.directionOf(bone)];
    const moved = (pose: readonly Transform[], { joint }: Bone) =>
      multiply(pose[joint]!.r, conjugate(standing[joint]!.r));
    const bends = [standing, ...this.poses]
      .map((pose) => cross(above, rotate(multiply(conjugate(moved(pose, upper)), moved(pose, bone)), below)))
      .filter((bend) => Math.hypot(...bend) > CLEAR_BEND);
    if (bends.length > 0) return squareTo(above, sum(bends));
    const middle = sum(parts.legs.map(({ joints }) => at[joints[0]!]!))[2] / parts.legs.length;
    const isElbow = isBiped ? bone.role === "lowerArm" : at[upper.joint]![2] > middle;
    return squareTo(above, cross(above, isElbow ? FORWARD : BACKWARD));
  }

  /** In the neutral pose a thigh hangs straight down and an arm slopes outward, each with its hinge set to fold ahead or back. */
  private socketOf(bone: Bone): Pick<Articulation, "bendAxis" | "toNeutral"> {
    const direction = this.directionOf(bone);
    const [x, y, z] = bone.role === "upperArm" ? RELAXED_ARM : DOWN;
    const relaxed: Vector3 = [bone.side === "right" ? -x : x, y, z];
    const [lowered, wanted] = [swing(direction, relaxed), cross(relaxed, FORWARD)];
    const lower = [...this.spans.keys()].find((each) => each.parent === bone && isHinge(each));
    const hinge = lower ? rotate(lowered, this.hingeOf(lower)) : wanted;
    // A knee folds the other way, unless it is a bird's.
    const isReversed = bone.role === "upperLeg" && dot(hinge, wanted) < 0;
    const roll = angleAbout(relaxed, times(hinge, isReversed ? -1 : 1), wanted);
    const toNeutral = multiply(turnAbout(relaxed, roll), lowered);
    return { bendAxis: rotate(conjugate(toNeutral), wanted), toNeutral };
  }
}
