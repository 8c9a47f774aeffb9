// Finds the pose and the axes in which a rig makes most sense as a standing body.
import { dot } from "../../rig/math.ts";
import { restPose } from "../../rig/pose.ts";
import type { Rig, Transform, Vector3 } from "../../rig/rig.ts";
import { skinPose } from "../../rig/skin-pose.ts";
import { TrackSet } from "../../rig/tracks.ts";
import { type Figure, figureOf } from "./figure.ts";
import { stepsForward } from "./gait.ts";
import { credibleLabels } from "./joint-labels.ts";
import { findLegs, type Standing } from "./legs.ts";
import { findSymmetry, type Symmetry } from "./limb-pairs.ts";
import { best, total } from "./measure.ts";

export interface Posture {
  readonly figure: Figure;
  readonly symmetry: Symmetry;
  readonly standing: Standing;
}

const X: Vector3 = [1, 0, 0];
const Y: Vector3 = [0, 1, 0];
const Z: Vector3 = [0, 0, 1];
const UPS: readonly Vector3[] = [Y, Z, [0, 0, -1]];
const MOST_FRAMES = 4;
/** Weights on fewer joints are a stand-in mesh's. */
const FEWEST_DEFORMING = 4;

/** glTF has a body's sides along X, so another axis has to be clearly better. */
function likeliestSymmetry(figure: Figure): Symmetry {
  const [usual, ...others] = [X, Z, Y].map((axis) => findSymmetry(figure, axis));
  const rival = best(
    others.filter(({ axis, pairs }) => axis !== Y || pairs.length > 0),
    ({ score }) => score,
  )!;
  const lead = (rival.score - usual!.score) / Math.max(1, usual!.score);
  // Four like legs pair up either way, but they step one way only.
  const steps = (symmetry: Symmetry) => Math.abs(stepsForward(figure, findLegs(figure, symmetry, Y)));
  const isClose = rival.axis === Z && rival.pairs.length > 1 && lead > -0.15 && lead < 0.5;
  return lead + (isClose ? (steps(rival) - steps(usual!)) / 2 : 0) > 0.2 ? rival : usual!;
}

/** How far a way up is believed. A bird in flight has its legs along Z too, but they do not end at the origin. */
function credit({ figure: { size }, standing: { up, legs, support } }: Posture): number {
  if (up === Y) return support + 0.05;
  const isOnFloor = legs[0] !== undefined && Math.abs(legs[0].low) < 0.12 * size;
  return isOnFloor ? 0.75 * support : Math.max(0, support - 0.25);
}

/** One for each axis that may be up. */
function posturesOf(figure: Figure): Posture[] {
  const likeliest = likeliestSymmetry(figure);
  return UPS.flatMap((up) => {
    const isAcross = dot(up, likeliest.axis) === 0;
    if (!isAcross && up !== Y) return [];
    const symmetry = isAcross ? likeliest : findSymmetry(figure, X);
    return { figure, symmetry, standing: findLegs(figure, symmetry, up) };
  });
}

/** The bind pose is the likeliest to stand. Nodes may rest in mid-clip, and a BVH's zero pose may be no pose at all. */
function* posesOf(rig: Rig): Generator<readonly Transform[]> {
  const bound = skinPose(rig);
  if (bound) yield bound;
  yield restPose(rig);
  const clips = rig.animations.slice(0, MOST_FRAMES);
  for (let frame = 0; frame < MOST_FRAMES && clips.length > 0; frame++) {
    // The first frame of each clip, and with few clips some later ones.
    const { tracks, duration } = clips[frame % clips.length]!;
    const [clip, time] = [new TrackSet(rig, tracks), (duration * Math.floor(frame / clips.length)) / MOST_FRAMES];
    yield rig.joints.map((_, joint) => clip.transformAt(joint, time));
  }
}

/** A clip may face anywhere, so its pose has to stand much better than the rest pose, or to show arms that the other hides. */
function isClearlyBetter(next: Posture, kept: Posture): boolean {
  const showsArms =
    kept.standing.limbs.length === 1 && next.standing.limbs.length > 1 && next.standing.legs.length === 1;
  return credit(next) > (showsArms ? 0.5 : 1.5) * credit(kept) + 0.05;
}

export function isWeighted({ bounds = [] }: Rig): boolean {
  return bounds.filter((each) => each !== undefined).length >= FEWEST_DEFORMING;
}

/** `isUpClear` is false if it stands nearly as well with another axis up. */
export function findPosture(rig: Rig): Posture & { readonly isUpClear: boolean } {
  const labels = credibleLabels(rig);
  const postures: Posture[] = [];
  for (const pose of posesOf(rig)) {
    const [usual, ...others] = posturesOf(figureOf(rig, labels, pose, isWeighted(rig) ? rig.bounds : undefined));
    const { legs, limbs, support } = usual!.standing;
    const isPlain =
      support > 0.2 &&
      limbs.length > 1 &&
      legs.every(({ mismatch }) => mismatch < 0.05) &&
      others.every((other) => credit(other) < support / 2);
    if (postures.length === 0 && isPlain) return { ...usual!, isUpClear: true };
    postures.push(usual!, ...others);
  }
  const [likeliest, rival] = UPS.map((up) => postures.filter(({ standing }) => standing.up === up))
    .map((some) => ({ some, worth: total(some.map(credit)) }))
    .sort((a, b) => b.worth - a.worth);

  const posture = likeliest!.some.reduce((kept, next) => (isClearlyBetter(next, kept) ? next : kept));
  return { ...posture, isUpClear: rival!.worth < 0.75 * likeliest!.worth };
}
