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
const MOST_CLIPS = 3;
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
function credit({ size }: Figure, { up, legs, support }: Standing): number {
  if (up === Y) return support + 0.05;
  const isOnFloor = legs[0] !== undefined && Math.abs(legs[0].low) < 0.12 * size;
  return isOnFloor ? 0.75 * support : support - 0.25;
}

function postureOf(figure: Figure): Posture {
  const symmetry = likeliestSymmetry(figure);
  const standings = UPS.filter((up) => dot(up, symmetry.axis) === 0).map((up) => findLegs(figure, symmetry, up));
  const standing = best(standings, (each) => credit(figure, each))!;
  if (symmetry.axis !== Y || standing.legs.length > 0) return { figure, symmetry, standing };
  const usual = findSymmetry(figure, X);
  return { figure, symmetry: usual, standing: findLegs(figure, usual, Y) };
}

/** The bind pose is the likeliest to stand. Nodes may rest in mid-clip, and a BVH's zero pose may be no pose at all. */
function* posesOf(rig: Rig): Generator<readonly Transform[]> {
  const bound = skinPose(rig);
  if (bound) yield bound;
  yield restPose(rig);
  for (const { tracks } of rig.animations.slice(0, MOST_CLIPS)) {
    const clip = new TrackSet(rig, tracks);
    yield rig.joints.map((_, joint) => clip.transformAt(joint, 0));
  }
}

function isPlain({ standing: { up, legs, support } }: Posture): boolean {
  return up === Y && support > 0.2 && legs.every(({ mismatch }) => mismatch < 0.05);
}

function likeliestPosture(rig: Rig, bounds: Rig["bounds"]): Posture {
  const labels = credibleLabels(rig);
  const postures: Posture[] = [];
  for (const pose of posesOf(rig)) {
    const posture = postureOf(figureOf(rig, labels, pose, bounds));
    if (postures.length === 0 && isPlain(posture)) return posture;
    postures.push(posture);
  }
  const worth = ({ figure, standing }: Posture) => Math.max(0, credit(figure, standing));
  const withUp = (up: Vector3) => postures.filter(({ standing }) => standing.up === up);
  const agreeing = withUp(
    best(new Set(postures.map(({ standing }) => standing.up)), (up) => total(withUp(up).map(worth)))!,
  );
  // A clip may face anywhere, so a later pose has to be clearly better.
  return agreeing.reduce((kept, next) => (worth(next) > 1.5 * worth(kept) + 0.05 ? next : kept));
}

export function isWeighted({ bounds = [] }: Rig): boolean {
  return bounds.filter((each) => each !== undefined).length >= FEWEST_DEFORMING;
}

export function findPosture(rig: Rig): Posture {
  return likeliestPosture(rig, isWeighted(rig) ? rig.bounds : undefined);
}
