// A joint's way through model space over a clip. Unlike composed transforms, a chain of them keeps its shear.
import {
  type Column,
  conjugateAll,
  fromParentAll,
  minusAll,
  multiplyAll,
  plusRotatedAll,
  toParentAll,
  type TransformColumns,
  transformColumns,
} from "../columns.ts";
import { type Correction, correctionTransform } from "../correction.ts";
import { linearTrack } from "../make-tracks.ts";
import { lineage } from "../model-space.ts";
import type { Track } from "../rig.ts";
import type { TrackSet } from "../tracks.ts";

/** The local transforms that lead from a joint up to model space, the correction last. */
export type Chain = readonly TransformColumns[];

export function chainAt(clip: TrackSet, joint: number, times: Float32Array, correction: Correction): Chain {
  const locals = lineage(clip.rig, joint).map((each) => clip.transformsAt(each, times));
  return [...locals, transformColumns(correctionTransform(correction))];
}

export function chainPositions(chain: Chain): Column {
  return chain.reduce<Column>((points, transforms) => toParentAll(transforms, points), new Float64Array(3));
}

export function chainRotations(chain: Chain): Column {
  return chain.map(({ r }) => r).reduce((below, above) => multiplyAll(above, below));
}

/** A joint's translation and rotation tracks, once model space has been turned about `from` and moved from there `to`. */
export function movedTracks(
  chain: Chain,
  target: number,
  times: Float32Array,
  { from, to, turns }: Readonly<Record<"from" | "to" | "turns", Column>>,
): Track[] {
  const parents = chain.slice(1);
  const moved = plusRotatedAll(to, turns, minusAll(chainPositions(chain), from));
  const translations = parents.reduceRight((points, parent) => fromParentAll(parent, points), moved);
  const rotations = multiplyAll(conjugateAll(chainRotations(parents)), multiplyAll(turns, chainRotations(chain)));
  return [linearTrack("translation", target, times, translations), linearTrack("rotation", target, times, rotations)];
}
