// Makes a biped's standing pose from poses in which it moves.
import { compose, conjugate, minus, multiply, plus, rotate, unit, yawRotation } from "../math.ts";
import { centreOf, distance } from "../measures.ts";
import { swing } from "../swing.ts";
import { lineage } from "../model-space.ts";
import { NO_TRANSFORM, relativeTo, turnsAlike } from "../pose.ts";
import type { Quaternion, Rig, Transform, Vector3 } from "../rig.ts";
import { median } from "./moments.ts";
import { branches, centre, type Frame, headingOf, legOf, type Pose } from "./posture.ts";

/** Poses in which the body is within this share of its tallest count as upright. */
const NEARLY_TALLEST = 0.9;
/** Hips that are lower than this share of a leg are in a crouch. */
const CROUCH = 0.7;
/** A longer chain is no leg or spine, and straightening costs a whole pose for each bone. */
const LONGEST_CHAIN = 16;

const cosineOfHalf = (a: Quaternion, b: Quaternion) => multiply(a, conjugate(b))[3];

function meanRotation(rotations: readonly Quaternion[]): Quaternion {
  const part = (at: number) =>
    rotations.reduce((sum, each) => sum + each[at]! * (cosineOfHalf(each, rotations[0]!) < 0 ? -1 : 1), 0);
  const [x, y, z, w] = [part(0), part(1), part(2), part(3)];
  const length = Math.hypot(x, y, z, w);
  return [x / length, y / length, z / length, w / length];
}

/** The pose with its hips over the origin, facing +Z. The `fixed` joints stay. */
function centred(pose: Pose, { hips, thighs }: Frame, fixed: readonly number[]): Pose {
  const r = yawRotation(-headingOf(pose, thighs));
  const [x, , z] = rotate(r, pose[hips]!.t);
  return pose.map((place, joint) =>
    fixed.includes(joint) ? place : compose({ ...NO_TRANSFORM, t: [-x, 0, -z], r }, place),
  );
}

/** Of the poses that have this foot planted, the one in which it is turned most like the others: flat. */
function flatOn(foot: number, poses: readonly Pose[], { feet }: Frame, slack: number): Pose | undefined {
  const height = (pose: Pose, joint = foot) => pose[joint]!.t[1];
  const bearing = poses.filter((pose) => feet.every((other) => height(pose) <= height(pose, other) + slack));
  const planted = bearing.sort((a, b) => height(a) - height(b)).slice(0, Math.ceil(bearing.length / 2));
  const spread = (pose: Pose) =>
    planted.reduce(
      (sum, other) => sum + Math.acos(Math.min(1, Math.abs(cosineOfHalf(pose[foot]!.r, other[foot]!.r)))),
      0,
    );
  const spreads = planted.map(spread);
  return planted[spreads.indexOf(Math.min(...spreads))];
}

/** A pose that is edited by turning joints in model space, while every bone keeps its length. */
class Puppet {
  readonly rotations: Quaternion[];
  private readonly rig: Rig;
  private readonly top: Transform;
  private readonly offsets: readonly Transform[];
  /** Per joint, whether it never turns against its parent. */
  private readonly isRigid: readonly boolean[];

  /** It starts as the mean of some poses, which evens out the sway of a gait. */
  constructor(rig: Rig, poses: readonly Pose[], top: Transform) {
    this.rig = rig;
    this.top = top;
    this.rotations = rig.joints.map((_, joint) => meanRotation(poses.map((pose) => pose[joint]!.r)));
    this.isRigid = rig.joints.map(({ parent, bind }, joint) =>
      poses.every((pose) => turnsAlike(relativeTo(pose[parent] ?? top, pose[joint]!).r, bind.r)),
    );
    this.offsets = rig.joints.map(({ parent, bind }, joint) => {
      const offsets = poses.map((pose) => relativeTo(pose[parent] ?? top, pose[joint]!).t);
      return { ...bind, t: centreOf(offsets) };
    });
  }

  pose(): Transform[] {
    const placed: Transform[] = [];
    for (const [joint, { parent }] of this.rig.joints.entries())
      placed.push({ ...compose(placed[parent] ?? this.top, this.offsets[joint]!), r: this.rotations[joint]! });
    return placed;
  }

  /** Turns some joints, and what is rigidly fixed to them, by what takes one direction to another. */
  aim(joints: readonly number[], from: Vector3, to: Vector3): void {
    if (Math.hypot(...from) < 1e-9) return;
    const turn = swing(from, to);
    const turning = new Set(joints);
    for (const [joint, { parent }] of this.rig.joints.entries())
      if (this.isRigid[joint] && turning.has(parent)) turning.add(joint);
    for (const joint of turning) this.rotations[joint] = multiply(turn, this.rotations[joint]!);
  }
}

/** The head is left as it is, since people hold it level however they lean. */
function raiseTrunk(puppet: Puppet, rig: Rig, { hips, arms }: Frame): void {
  const pose = puppet.pose();
  const trunk = new Set([hips, ...arms.flatMap((arm) => lineage(rig, arm))]);
  const above = lineage(rig, hips).slice(1);
  const joints = [...trunk].filter((joint) => !above.includes(joint) && !arms.includes(joint));
  puppet.aim(joints, minus(centre(pose, arms), pose[hips]!.t), [0, 1, 0]);
}

/** A crouch curls the back, which raising the trunk as a whole would keep. */
function straightenSpine(puppet: Puppet, rig: Rig, { hips, arms, thighs }: Frame): void {
  const [left = [], right = []] = arms.map((arm) => lineage(rig, arm));
  const spine = left.slice(0, left.indexOf(hips) + 1).filter((joint) => right.includes(joint));
  if (spine.length > LONGEST_CHAIN) return;
  const collar = [left, right].flatMap((line) => line.slice(1, line.indexOf(spine[0]!) + 1));
  for (let at = spine.length - 1; at >= 0; at--) {
    const pose = puppet.pose();
    // A pelvis's own joint may be anywhere in it, so its bone starts between the thighs.
    const start = centre(pose, spine[at] === hips ? thighs : [spine[at]!]);
    const bone = minus(centre(pose, at > 0 ? [spine[at - 1]!] : arms), start);
    puppet.aim(at > 0 ? [spine[at]!] : collar, bone, [0, 1, 0]);
  }
}

function straightenLeg(puppet: Puppet, rig: Rig, leg: readonly number[]): void {
  for (let at = leg.length - 1; at > 0; at--) {
    const [pose, joint, below] = [puppet.pose(), leg[at]!, leg[at - 1]!];
    const beyond = branches(rig, [below]);
    const bone = branches(rig, [joint]).filter((each) => !beyond.includes(each));
    puppet.aim(bone, minus(pose[below]!.t, pose[joint]!.t), [0, -1, 0]);
  }
}

/** A foot that is never planted points as the mirror image of one that is. */
function flattenFeet(puppet: Puppet, rig: Rig, feet: readonly number[], flats: readonly (Pose | undefined)[]): void {
  const forward = (pose: Pose, foot: number) => minus(centre(pose, branches(rig, [foot])), pose[foot]!.t);
  for (const [side, foot] of feet.entries()) {
    const [flat, joints] = [flats[side], branches(rig, [foot])];
    if (flat) for (const joint of joints) puppet.rotations[joint] = flat[joint]!.r;
    else {
      const [x, y, z] = unit(forward(flats[1 - side]!, feet[1 - side]!));
      puppet.aim(joints, forward(puppet.pose(), foot), [-x, y, z]);
    }
  }
}

/**
 * A biped upright over the origin, facing +Z, on straight legs and flat feet that are as high as when they are planted.
 * Undefined if its hips are never above its feet.
 *
 * @param poses In the space that `top` places the skeleton in.
 * @param keepsTrunk For a body that may be built with a stoop.
 */
export function buildStanding(
  rig: Rig,
  frame: Frame,
  poses: readonly Pose[],
  { top, leg, keepsTrunk }: { top: Transform; leg: number; keepsTrunk: boolean },
): Pose | undefined {
  const { hips, arms, feet } = frame;
  const height = (pose: Pose) => centre(pose, [hips, ...arms])[1] - centre(pose, feet)[1];
  const tallest = Math.max(...poses.map(height));
  if (!(tallest > 0.3 * leg)) return undefined;
  const isStill = (joint: number) =>
    poses.every((pose) => {
      const [a, b] = [pose[joint]!, poses[0]![joint]!];
      return distance(a.t, b.t) < 0.01 * leg && turnsAlike(a.r, b.r, 0.01);
    });
  const fixed = lineage(rig, hips).slice(1).filter(isStill);
  const upright = poses
    .filter((pose) => height(pose) >= NEARLY_TALLEST * tallest)
    .map((pose) => centred(pose, frame, fixed));

  const puppet = new Puppet(rig, upright, top);
  const isCrouched = upright.every((pose) => centre(pose, frame.thighs)[1] - centre(pose, feet)[1] < CROUCH * leg);
  if (arms.length === 2 && !keepsTrunk) (isCrouched ? straightenSpine : raiseTrunk)(puppet, rig, frame);
  for (const joints of feet.map((foot) => legOf(rig, frame, foot)))
    if (joints.length <= LONGEST_CHAIN) straightenLeg(puppet, rig, joints);
  const flats = feet.map((foot) => flatOn(foot, upright, frame, 0.03 * leg));
  flattenFeet(puppet, rig, feet, flats);

  const pose = puppet.pose();
  const ankle = median(feet.flatMap((foot, side) => flats[side]?.[foot]!.t[1] ?? []));
  return raised(rig, pose, frame, ankle - centre(pose, feet)[1]);
}

/** The pose with all but the joints above the hips moved up. */
export function raised(rig: Rig, pose: Pose, { hips }: Frame, rise: number): Pose {
  const above = lineage(rig, hips).slice(1);
  return pose.map((place, joint) => (above.includes(joint) ? place : { ...place, t: plus(place.t, [0, rise, 0]) }));
}
