// Motion capture often starts with a frame of calibration, from which the body leaps into the take.
import type { Animation, Rig } from "@animgraph/runtime";
import { lineage, readBody } from "@animgraph/runtime/fit";
import { sampleClip } from "./sample-clip.ts";

type Track = Animation["tracks"][number];

/** A leap is over within the first seconds, and is compared with the motion up to the second. */
const [LEAP_SECONDS, COMPARED_SECONDS] = [0.11, 0.4];
/** How many times faster a leap is than all that follows. A punch or a flinch slows down gradually. */
const SUDDEN = 4;
const DEGREES = { leap: 15, turn: 30, same: 2, tPose: 20 };
/** A leap's least length, as a share of the longest bone. */
const LEAST_SHIFT = 0.25;
const FEWEST_JOINTS_FROM_REST = 3;
/** Limbs are compared each with each. */
const MOST_LIMBS = 200;

export interface StrayFirstFrame {
  /** The `trim.start` that leaves it out. */
  readonly start: number;
  /** A sentence for the user. */
  readonly reason: string;
}

interface Leap {
  readonly track: Track;
  readonly end: number;
  /** In degrees, or in the joint's units. */
  readonly size: number;
}

function keyOf({ channel, interpolation, values }: Track, key: number): number[] {
  const size = channel === "rotation" ? 4 : 3;
  const at = size * (interpolation === "cubic" ? 3 * key + 1 : key);
  return [...values.subarray(at, at + size)];
}

const minus = (a: readonly number[], b: readonly number[]) => a.map((part, at) => part - b[at]!);

function cosine(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, part, at) => sum + part * b[at]!, 0) / (Math.hypot(...a) * Math.hypot(...b));
}

function distance({ channel }: Track, a: readonly number[], b: readonly number[]): number {
  if (channel !== "rotation") return Math.hypot(...minus(a, b));
  return (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(cosine(a, b))));
}

function findLeap(track: Track, least: number): Leap | undefined {
  const { times } = track;
  const steps: { end: number; size: number; speed: number }[] = [];
  for (let key = 1; key < times.length && times[key - 1]! - times[0]! < COMPARED_SECONDS; key++) {
    const size = distance(track, keyOf(track, key - 1), keyOf(track, key));
    steps.push({ end: times[key]!, size, speed: size / (times[key]! - times[key - 1]!) });
  }
  let fastestAfter = 0;
  for (const { end, size, speed } of steps.toReversed()) {
    if (end - times[0]! <= LEAP_SECONDS && size >= least && speed > SUDDEN * fastestAfter) return { track, end, size };
    fastestAfter = Math.max(fastestAfter, speed);
  }
  return undefined;
}

/** For each joint, the last one of the longest chain below it. */
function tipsOf({ joints }: Rig): number[] {
  const tips = joints.map((_, joint) => ({ joint, length: 0 }));
  for (const [index, { parent, bind }] of [...joints.entries()].toReversed()) {
    const length = tips[index]!.length + Math.hypot(...bind.t);
    if (parent >= 0 && length > tips[parent]!.length) tips[parent] = { joint: tips[index]!.joint, length };
  }
  return tips.map(({ joint }) => joint);
}

/** Whether two of the limbs that leap point away from each other along one line before it, and not after. */
function leavesTPose(rig: Rig, { name }: Animation, turns: readonly Track[], end: number): boolean {
  const settings = { clips: { leap: { animation: name, trim: { end } } } };
  const [before, after] = sampleClip({ rig, settings, id: "leap", files: {} }, 1, "modelMatrices");
  const tips = tipsOf(rig);
  const pointsAway = (pose: Float32Array, limb: number, other: number) => {
    const at = (joint: number) => Array.from(pose.subarray(16 * joint + 12, 16 * joint + 15));
    const [arm, across] = [minus(at(tips[limb]!), at(limb)), minus(at(limb), at(other))];
    const isLong = Math.hypot(...arm) > Math.hypot(...across) / 2;
    return isLong && cosine(arm, across) > Math.cos((DEGREES.tPose * Math.PI) / 180);
  };
  const isT = (pose: Float32Array, a: number, b: number) => pointsAway(pose, a, b) && pointsAway(pose, b, a);
  const limbs = turns.slice(0, MOST_LIMBS).map(({ target }) => target);
  return limbs.some((a) => limbs.some((b) => a < b && isT(before!, a, b) && !isT(after!, a, b)));
}

/** A clip that comes back to the rest pose, as a flinch does, starts there on purpose. */
function leavesRestPose(rig: Rig, turns: readonly Track[]): boolean {
  const restsAt = (track: Track, key: number) =>
    distance(track, keyOf(track, key), rig.joints[track.target]!.bind.r) < DEGREES.same;
  return (
    turns.length >= FEWEST_JOINTS_FROM_REST &&
    turns.every((track) => restsAt(track, 0)) &&
    !turns.every((track) => restsAt(track, track.times.length - 1))
  );
}

function describeLeaps(rig: Rig, animation: Animation, leaps: readonly Leap[], end: number): string | undefined {
  const turns = leaps.map(({ track }) => track).filter(({ channel }) => channel === "rotation");
  if (leavesTPose(rig, animation, turns, end)) return "The first frame is a T-pose.";
  if (leavesRestPose(rig, turns)) return "The first frame is the rest pose.";
  const { hips } = readBody(rig);
  const carriers = hips === undefined ? [] : lineage(rig, hips);
  const ofBody = leaps.filter(({ track }) => carriers.includes(track.target));
  if (ofBody.some(({ track, size }) => track.channel === "rotation" && size >= DEGREES.turn)) {
    return "The first frame faces another way.";
  }
  return ofBody.some(({ track }) => track.channel === "translation") ? "The first frame stands elsewhere." : undefined;
}

/** Undefined for an animation whose first frame belongs to its motion. */
export function findStrayFirstFrame(rig: Rig, animation: Animation): StrayFirstFrame | undefined {
  if (animation.duration < COMPARED_SECONDS) return undefined;
  const longestBone = Math.max(...rig.joints.map(({ bind }) => Math.hypot(...bind.t)));
  const leaps = animation.tracks.flatMap((track) => {
    if (track.channel === "rotation") return findLeap(track, DEGREES.leap) ?? [];
    return (track.channel === "translation" && findLeap(track, LEAST_SHIFT * longestBone)) || [];
  });
  if (leaps.length === 0) return undefined;
  const end = Math.max(...leaps.map((leap) => leap.end));
  const reason = describeLeaps(rig, animation, leaps, end);
  // Rounded up, so that nothing of the leap is left.
  return reason === undefined ? undefined : { start: Math.ceil(end * 1e6) / 1e6, reason };
}
