import { compose, minus, yawRotation } from "../math.ts";
import { distance } from "../measures.ts";
import { lineage } from "../model-space.ts";
import { NO_TRANSFORM, relativeTo, restingIn, restPose, toModelSpace } from "../pose.ts";
import { remembered } from "../remembered.ts";
import type { Quaternion, Rig, Transform } from "../rig.ts";
import { skinPose } from "../skin-pose.ts";
import { buildStanding, raised } from "./build-standing.ts";
import { median, momentsOf, posesAt, spreadOver } from "./moments.ts";
import { asymmetry, branches, centre, type Frame, headingOf, legLength, lowest, type Pose } from "./posture.ts";

export interface Standing {
  /** The rig at rest in its standing pose: the very same rig, if it stands already. */
  readonly rig: Rig;
  /** Whether the file holds no such pose, so that one was made from its animations. */
  readonly isBuilt: boolean;
}

const MOST_CLIPS = 6;
const MOMENTS = 48;
/** Lengths are in legs. The rest pose gives way to the bind pose if that stands better by this much. */
const CLEARLY_BETTER = 0.02;
const MOST_ASYMMETRY = 0.06;
const OFF_THE_FLOOR = 0.15;

/** Tells a document's `limbs` apart: thighs are above the feet, or else the nearest to them. */
export function frameOf(rig: Rig, hips: number, limbs: readonly number[], feet: readonly number[]): Frame {
  const pose = toModelSpace(rig, skinPose(rig) ?? restPose(rig));
  const thighs: number[] = [];
  for (const foot of feet) {
    const gap = (limb: number) => distance(pose[limb]!.t, pose[foot]!.t);
    const free = limbs.filter((limb) => !thighs.includes(limb));
    const thigh = lineage(rig, foot).find((joint) => free.includes(joint)) ?? free.sort((a, b) => gap(a) - gap(b))[0];
    if (thigh !== undefined) thighs.push(thigh);
  }
  return { hips, arms: limbs.filter((limb) => !thighs.includes(limb)), thighs, feet };
}

function isBiped({ hips, thighs, feet }: Frame): boolean {
  return hips >= 0 && thighs.length === 2 && feet.length === 2;
}

function turned(pose: Pose, radians: number): Pose {
  return pose.map((place) => compose({ ...NO_TRANSFORM, r: yawRotation(radians) }, place));
}

/** A biped's pose, turned by the quarter turns that bring it nearest to facing +Z. */
function squared(pose: Pose, frame: Frame): Pose {
  const quarters = isBiped(frame) ? Math.round(headingOf(pose, frame.thighs) / (Math.PI / 2)) : 0;
  return quarters === 0 ? pose : turned(pose, (-quarters * Math.PI) / 2);
}

/** Whether a biped has its feet side by side under its hips, and its shoulders square above them. */
function stands(pose: Pose, { arms, thighs, feet }: Frame, leg: number): boolean {
  const isLevel = ([left, right]: readonly number[]) =>
    right === undefined || Math.hypot(...minus(pose[left!]!.t, pose[right]!.t).slice(1)) < MOST_ASYMMETRY * leg;
  const [x, y] = minus(centre(pose, thighs), centre(pose, feet));
  const lean = arms.length === 2 ? centre(pose, arms)[0] - centre(pose, thighs)[0] : 0;
  const isCentred = Math.max(Math.abs(x), Math.abs(lean)) < 2 * MOST_ASYMMETRY * leg;
  return [thighs, feet, arms].every(isLevel) && isCentred && y > 0.3 * leg;
}

/** How far a pose is from standing: lopsided, off the floor, or on bent legs. It is for comparing one rig's poses. */
function slouch(rig: Rig, pose: Pose, frame: Frame): number {
  const lopsided = 4 * asymmetry(squared(pose, frame), [...pose.keys()]);
  if (frame.hips < 0 || frame.feet.length === 0) return lopsided;
  const height = pose[frame.hips]!.t[1] - centre(pose, frame.feet)[1];
  return lopsided + Math.abs(lowest(pose, branches(rig, frame.feet))) / 2 - height / 2;
}

function movingPoses(rig: Rig, top: Transform): Pose[] {
  const clips = spreadOver(
    rig.animations.filter(({ tracks }) => tracks.length > 0),
    MOST_CLIPS,
  );
  return clips.flatMap(({ tracks, duration }) =>
    posesAt(rig, tracks, momentsOf(duration, Math.floor(MOMENTS / clips.length)), top),
  );
}

/** The order of the sides that has a biped face +Z, in a pose or over several. */
export function leftFirst(frame: Frame, poses: readonly Pose[]): Frame {
  if (!isBiped(frame) || median(poses.map((pose) => Math.cos(headingOf(pose, frame.thighs)))) >= 0) return frame;
  return { ...frame, thighs: frame.thighs.toReversed(), feet: frame.feet.toReversed() };
}

function findStanding(rig: Rig, upright: Quaternion, given: Frame, knowsSides: boolean): Standing {
  const top = { ...NO_TRANSFORM, r: upright };
  const rest = toModelSpace(rig, restPose(rig), top);
  const skin = skinPose(rig)?.map((local, joint) => ({ ...local, s: rig.joints[joint]!.bind.s }));
  const bound = skin && toModelSpace(rig, skin, top);
  const leg = given.hips >= 0 ? legLength(rig, rest, given) : 0;
  const size = leg || Math.max(...rest.map(({ t }) => distance(t, rest[0]!.t))) / 2;
  const isBoundBetter = bound && slouch(rig, bound, given) < slouch(rig, rest, given) - CLEARLY_BETTER * size;
  const stored = isBoundBetter ? bound : rest;

  let [pose, isBuilt]: [Pose, boolean] = [stored, false];
  let moving: Pose[] | undefined;
  const poses = () => (moving ??= [rest, ...movingPoses(rig, top)]);
  if (isBiped(given) && leg > 0) {
    const found = [stored, bound ?? rest].find((each) => stands(squared(each, given), given, leg));
    if (found) pose = knowsSides ? squared(found, given) : found;
    else {
      const frame = knowsSides ? given : leftFirst(given, poses());
      const build = (from: readonly Pose[]) =>
        buildStanding(rig, frame, from, { top, leg, keepsTrunk: rig.hasMesh && bound !== undefined });
      // A rest pose that does not stand may be no pose at all, so it is the last resort.
      const built = build(poses().slice(1)) ?? build([stored]);
      [pose, isBuilt] = [built ?? stored, built !== undefined];
    }
  }

  // A zero pose often has its hips at the origin, while the animations have a floor there.
  const soles = branches(rig, given.feet);
  const height = lowest(pose, soles);
  if (leg > 0 && Math.abs(height) > OFF_THE_FLOOR * leg) {
    const heights = poses().map((each) => lowest(each, soles));
    const floor = heights.sort((a, b) => a - b)[heights.length >> 2]!;
    if (Math.abs(height) - Math.abs(floor) > OFF_THE_FLOOR * leg) pose = raised(rig, pose, given, floor - height);
  }
  if (pose === rest) return { rig, isBuilt };
  const locals = rig.joints.map(({ parent, bind }, joint) => ({
    ...relativeTo(pose[parent] ?? top, pose[joint]!),
    s: bind.s,
  }));
  return { rig: restingIn(rig, locals), isBuilt };
}

const standings = remembered<Standing>();

/**
 * How a rig stands: in its rest pose, in its bind pose, or else in a pose made from its animations.
 *
 * @param knowsSides Whether `frame` has the left joints first. The pose is then turned to face +Z.
 */
export function standingOf(rig: Rig, upright: Quaternion, frame: Frame, knowsSides = false): Standing {
  return standings(rig, [upright, frame, knowsSides], () => findStanding(rig, upright, frame, knowsSides));
}
