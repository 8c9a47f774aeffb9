// Plays a few moments of a clip on a character, and measures the result against the clip in its own file.
import { valueAt } from "../../pose/curve.ts";
import type { ClipSource } from "../../rig/clips/clip-source.ts";
import { identityOf } from "../../rig/identity.ts";
import { conjugate, minus, multiply, rotate } from "../../rig/math.ts";
import { NO_TRANSFORM, restPose, toModelSpace } from "../../rig/pose.ts";
import type { Fit } from "../../rig/retarget/fit.ts";
import type { Rig, Track, Transform } from "../../rig/rig.ts";
import { median, momentsOf, posesAt } from "../../rig/standing/moments.ts";
import { type Frame, headingOf, legLength, matchedFrame, type Pose } from "../../rig/standing/posture.ts";
import { standingOf } from "../../rig/standing/standing-pose.ts";
import { sides } from "../body/parts.ts";
import { readBody } from "../body/read-body.ts";
import { degreesBetween, type Figure, floorGaps, LYING, tiltOf, UPRIGHT } from "./figure.ts";
import { roams } from "./roaming.ts";
import { remembered } from "../../rig/remembered.ts";

export interface BoneError {
  /** Such as "left forearm". */
  readonly part: string;
  /** The character's joint at the bone's start. */
  readonly joint: number;
  readonly isMatched: boolean;
  /** The angle to the source's bone. */
  readonly degrees: number;
}

export interface BorrowedClip {
  readonly bones: readonly BoneError[];
  /** Whether the arms are matched to one side of the source and the legs to the other. */
  readonly crossed: boolean;
  /** For each foot, how far it stays from the floor, in legs: on the character, and in the clip's own file. */
  readonly feet: readonly { readonly own: number; readonly source: number }[];
  /** The character's least angle from upright, in degrees. */
  readonly tilt: number;
  /** For each moment that a biped does not lie down, the angles of its parts from facing forward, in degrees. */
  readonly turns: readonly (readonly number[])[];
  /** Whether it goes about as a captured take does, so that any heading is right for it. */
  readonly roams: boolean;
  /** Whether the source's rest or bind pose stands upright, so that a clip which lies down is meant to. */
  readonly sourceStands: boolean;
}

interface Moment {
  readonly played: Pose;
  readonly original: Pose;
  readonly tilt: number;
}

const MOMENTS = 12;
/** In degrees. No spine twists so far. */
const CROSSED = 135;
const BONES = [
  ["upper arm", "upperArm", "lowerArm"],
  ["forearm", "lowerArm", "hand"],
  ["thigh", "upperLeg", "lowerLeg"],
  ["shin", "lowerLeg", "foot"],
] as const;

/** Retargeting works at every key, so the clip is given only the keys that are measured. */
function thinned(track: Track, start: number, moments: readonly number[]): Track {
  const values = Float32Array.from(moments.flatMap((time) => valueAt(track, start + time)));
  return {
    channel: track.channel,
    target: track.target,
    interpolation: "linear",
    times: Float32Array.from(moments),
    values,
  };
}

/**
 * A bone that is matched to nothing is held against the same part of the source, at its worst. IK bends a matched one on
 * purpose, to keep a hand or a foot in place, so that counts at its best, and only in a mostly upright clip.
 */
function boneErrors(character: Rig, source: Rig, { sources }: Fit, moments: readonly Moment[]): BoneError[] {
  const [own, theirs] = [readBody(character), readBody(source)];
  return sides.flatMap((side) =>
    BONES.flatMap(([name, ...parts]): BoneError[] => {
      const [from, to] = parts.map((part) => own[side][part]);
      if (from === undefined || to === undefined) return [];
      const [start, end] = [from, to].map((joint, at) =>
        sources[joint]! >= 0 ? sources[joint] : theirs[side][parts[at]!],
      );
      const isMatched = sources[from]! >= 0;
      const counted = moments.filter(({ tilt }) => !isMatched || tilt < UPRIGHT);
      if (start === undefined || end === undefined || counted.length < moments.length / 2) return [];
      const angles = counted.map(({ played, original }) =>
        degreesBetween(minus(played[to]!.t, played[from]!.t), minus(original[end]!.t, original[start]!.t)),
      );
      return [
        {
          part: `${side} ${name}`,
          joint: from,
          isMatched,
          degrees: isMatched ? Math.min(...angles) : Math.max(...angles),
        },
      ];
    }),
  );
}

function measureSource(source: Rig, { sources }: Fit, figure: Figure, top: Transform, originals: readonly Pose[]) {
  const frame = matchedFrame(figure.frame, sources);
  if (frame.hips < 0) return { clearances: [], stands: true };
  const { rig, isBuilt } = standingOf(source, top.r, frame, true);
  const standing = toModelSpace(source, restPose(rig), top);
  const leg = legLength(source, standing, frame);
  const soles = figure.soles.map((sole) => sole.map((joint) => sources[joint]!).filter((joint) => joint >= 0));
  const clearances = floorGaps(originals, standing, soles).map((gap) => gap / leg);
  return { clearances, stands: !isBuilt && tiltOf(standing, frame) < LYING };
}

/** How far a biped's hips, shoulders and head are each turned from facing forward, in degrees. */
function turnsOf(pose: Pose, { frame, standing }: Figure, head: number | undefined): number[] {
  const lines = [frame.thighs, frame.arms].filter(({ length }) => length === 2).map((pair) => headingOf(pose, pair));
  const looks = (head === undefined ? [] : [head]).map((joint) => {
    const [x, , z] = rotate(multiply(pose[joint]!.r, conjugate(standing[joint]!.r)), [1, 0, 0]);
    return Math.atan2(z, x);
  });
  return [...lines, ...looks].map((radians) => (Math.abs(radians) * 180) / Math.PI);
}

function isCrossed(poses: readonly Pose[], { arms, thighs }: Frame): boolean {
  const across = (pose: Pose, [left, right]: readonly number[]) => minus(pose[left!]!.t, pose[right!]!.t);
  if (arms.length !== 2 || thighs.length !== 2) return false;
  return median(poses.map((pose) => degreesBetween(across(pose, arms), across(pose, thighs)))) > CROSSED;
}

function measure(
  character: Rig,
  figure: Figure,
  { rig, animation, start, duration }: ClipSource,
  fit: Fit,
): BorrowedClip {
  const moments = duration > 0 ? momentsOf(duration, MOMENTS) : [0];
  const tracks = animation.tracks
    .filter(({ channel }) => channel !== "morph")
    .map((track) => thinned(track, start, moments));
  const top = { ...NO_TRANSFORM, r: fit.retargeting?.sourceUpright ?? figure.top.r };
  const originals = posesAt(rig, tracks, moments, top);
  const played = posesAt(
    character,
    fit.apply(character, { rig, tracks, duration }, fit, undefined),
    moments,
    figure.top,
  );
  const { frame, standing, soles, leg } = figure;
  const { clearances, stands } = measureSource(rig, fit, figure, top, originals);
  const all = played.map((pose, at) => ({ played: pose, original: originals[at]!, tilt: tiltOf(pose, frame) }));
  const upright = frame.feet.length === 2 ? all.filter(({ tilt }) => tilt < LYING) : [];
  return {
    roams: roams(rig, animation, top.r),
    bones: boneErrors(character, rig, fit, all),
    crossed: isCrossed(originals, matchedFrame(frame, fit.sources)),
    feet: floorGaps(played, standing, soles).map((gap, at) => ({
      own: gap / leg,
      source: Number.isFinite(clearances[at]) ? clearances[at]! : 0,
    })),
    tilt: Math.min(...all.map(({ tilt }) => tilt)),
    turns: upright.map((each) => turnsOf(each.played, figure, readBody(character).head)),
    sourceStands: stands,
  };
}

const measures = remembered<BorrowedClip>();

export function measureBorrowed(character: Rig, figure: Figure, clip: ClipSource, fit: Fit): BorrowedClip {
  const key = [identityOf(character), figure.top.r, clip.start, clip.duration, fit];
  return measures(clip.animation, key, () => measure(character, figure, clip, fit));
}
