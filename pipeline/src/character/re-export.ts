// Tells a new export of a model from another model. In doubt it is another, since keeping both loses nothing.
import type { Animation, Rig } from "@animgraph/runtime";
import { animationIn } from "../clips/clip-data.ts";
import { animationTitle } from "../clips/clip-names.ts";
import { movingAnimations } from "./add-clips.ts";

type Pair = readonly [former: number, next: number];
type Track = Animation["tracks"][number];

/** The share by which a length, or a key within its track's range, may differ and still count as unchanged. */
const LENGTH_TOLERANCE = 0.03;
const KEY_TOLERANCE = 0.1;
/** A track whose values stay this close holds a pose, which any two clips may share. */
const LEAST_RANGE = 0.01;
const PHASES = [0, 0.13, 0.29, 0.41, 0.57, 0.71, 0.89, 1];

const isMost = (part: number, whole: number) => part >= whole / 2;

/** The joints that both have, by name, or by place where all were renamed. Empty unless that is most of them. */
function sharedJoints(former: Rig, next: Rig): Pair[] {
  const indices = new Map(next.joints.map(({ name }, index) => [name, index]));
  const named = former.joints.flatMap(({ name }, at): Pair[] => (indices.has(name) ? [[at, indices.get(name)!]] : []));
  if (isMost(named.length, former.joints.length)) return named;
  const parents = ({ joints }: Rig) => joints.map(({ parent }) => parent).join();
  return parents(former) === parents(next) ? former.joints.map((_, at) => [at, at]) : [];
}

/** Whether most lengths are as they were, in whatever unit. A long one counts for more. */
function keepsProportions(lengths: readonly Pair[]): boolean {
  const measured = lengths.filter(([was]) => was > 0);
  const ratios = measured.map(([was, is]) => is / was).sort((a, b) => a - b);
  const unit = ratios[ratios.length >> 1] ?? 1;
  const total = (pairs: readonly Pair[]) => pairs.reduce((sum, [was]) => sum + was, 0);
  const kept = measured.filter(([was, is]) => Math.abs(is / was / unit - 1) <= LENGTH_TOLERANCE);
  return isMost(total(kept), total(measured));
}

function boneLength({ joints }: Rig, joint: number): number {
  const { parent, bind } = joints[joint]!;
  return parent < 0 ? 0 : Math.hypot(...bind.t);
}

/** The sides of the box around a joint's part of the mesh, sorted so that the joint's axes do not matter. */
function sidesOf({ bounds }: Rig, joint: number): number[] {
  const box = bounds?.[joint];
  return [0, 1, 2].map((axis) => (box ? box.max[axis]! - box.min[axis]! : 0)).sort((a, b) => a - b);
}

/** Many characters share a skeleton, so the flesh on it has to agree too. */
function isSameBody(former: Rig, next: Rig, joints: readonly Pair[]): boolean {
  const bones = joints.map(([was, is]): Pair => [boneLength(former, was), boneLength(next, is)]);
  const flesh = joints.flatMap(([was, is]) => {
    const sides = sidesOf(next, is);
    return sidesOf(former, was).map((side, at): Pair => [side, sides[at]!]);
  });
  return keepsProportions(bones) && (!former.bounds || !next.bounds || keepsProportions(flesh));
}

/** A track's value at each of `PHASES`, so that a clip which was only retimed reads the same. */
function outlineOf({ times, values, interpolation }: Track): number[][] {
  const stride = values.length / times.length;
  const [offset, size] = interpolation === "cubic" ? [stride / 3, stride / 3] : [0, stride];
  return PHASES.map((phase) => {
    const time = times[0]! + phase * (times.at(-1)! - times[0]!);
    const key = Math.max(
      0,
      times.findLastIndex((each) => each <= time),
    );
    const later = Math.min(key + 1, times.length - 1);
    const share = (time - times[key]!) / (times[later]! - times[key]!) || 0;
    const at = (index: number, part: number) => values[index * stride + offset + part]!;
    return Array.from({ length: size }, (_, part) => at(key, part) * (1 - share) + at(later, part) * share);
  });
}

const distance = (a: readonly number[], b: readonly number[]) => Math.hypot(...a.map((value, at) => value - b[at]!));

/** Whether most of the joints that moved still move as they did. */
function movesAlike(former: Animation, next: Animation, joints: ReadonlyMap<number, number>): boolean {
  const tracks = new Map(next.tracks.map((track) => [`${track.channel} ${track.target}`, track]));
  const verdicts = former.tracks.flatMap((track) => {
    const was = outlineOf(track);
    const range = Math.max(...was.map((value) => distance(value, was[0]!)));
    if (range < LEAST_RANGE) return [];
    const other = tracks.get(`${track.channel} ${track.channel === "morph" ? track.target : joints.get(track.target)}`);
    return other ? outlineOf(other).every((value, at) => distance(value, was[at]!) <= KEY_TOLERANCE * range) : false;
  });
  if (verdicts.length === 0) return former.name === next.name && former.duration === next.duration;
  return isMost(verdicts.filter(Boolean).length, verdicts.length);
}

/** Whether a file of clips is a new export of another: some animation of it has survived. */
export function isSameClipFile(former: Rig, next: Rig): boolean {
  const joints = new Map(sharedJoints(former, next));
  const moving = movingAnimations(former);
  return (moving.length > 0 ? moving : former.animations).some((animation) => {
    const other = animationIn(next, animation.name) ?? animationIn(next, former.animations.indexOf(animation));
    return other !== undefined && joints.size > 0 && movesAlike(animation, other, joints);
  });
}

/** Whether a model is a new export of a character. */
export function isSameCharacter(former: Rig, next: Rig): boolean {
  const joints = sharedJoints(former, next);
  if (joints.length === 0 || (former.hasMesh && !next.hasMesh) || !isSameBody(former, next, joints)) return false;
  // Mixamo puts the same body in every clip's file, and calls every animation alike.
  const [only, ...others] = movingAnimations(former);
  const isOneClip = only !== undefined && others.length === 0 && animationTitle(only.name) === undefined;
  return !isOneClip || movingAnimations(next).length !== 1 || isSameClipFile(former, next);
}
