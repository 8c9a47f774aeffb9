import type { Block } from "../../pose/heap.ts";
import { type Allocations, SharedCache } from "../../pose/allocations.ts";
import { packClip } from "../../pose/pack-clip.ts";
import type { additiveTracks } from "./additive.ts";
import type { bendPath } from "./bend-path.ts";
import { type ClipSource, tracksFor } from "./clip-source.ts";
import type { closeLoop } from "./close-loop.ts";
import { type ClipExtents, measureExtents } from "./extents.ts";
import { identityOf } from "../identity.ts";
import type { PoseSpace } from "../pose-space.ts";
import type { Animation, Rig, Track } from "../rig.ts";
import { type Extraction, extractRootMotion } from "./root-motion.ts";
import { leavesWeight, TrackSet } from "../tracks.ts";
import { measurePath, type RootPath, type RootPathMeasures, withSteadyMotion } from "./root-path.ts";

/** In metres or degrees a second. The root motion of any number of laps then stays finite. */
const FASTEST = 1e15;

/** All that decides a clip's baked form. */
export interface ClipRecipe {
  readonly source: ClipSource;
  /** Without it, the root's movement stays in the pose. */
  readonly extraction: Extraction | undefined;
  /** Root motion to add, in metres a second, for a clip that was authored in place. */
  readonly velocity?: readonly number[];
  /** The same for a turn, in degrees a second. */
  readonly turnRate?: number;
  /** Makes the clip a difference from this pose. With no source, that is the bind pose. */
  readonly reference?: { readonly source: ClipSource | undefined; readonly time: number } | undefined;
  /** For a packed clip: which of its variants. All the above is baked into that. */
  readonly variant?: number;
}

/** Needed only for a `reference`, a `turnRate` or `closeLoop`. Other games need not download them. */
export interface TrackEdits {
  readonly additiveTracks: typeof additiveTracks;
  readonly bendPath: typeof bendPath;
  readonly closeLoop: typeof closeLoop;
  /** An editor shapes long clips on another thread. See `graph/deferred-clips.ts`. */
  readonly shapeClip?: typeof shapeClip | undefined;
}

/** A clip's keys as they play, with the root motion that was taken out of them. */
export interface ShapedClip {
  readonly tracks: readonly Track[];
  readonly path: RootPath | undefined;
  /** Measures the root's movement on every axis, whichever are extracted. */
  measure(this: void): RootPathMeasures;
}

export interface BakedClip extends Omit<ShapedClip, "tracks"> {
  readonly block: Block;
  /** The morphs that it animates. */
  readonly morphs: readonly number[];
  readonly extents: ClipExtents;
  /** What motion matching has measured of it. See `nodes/sources/matching/survey.ts`. */
  surveys?: Map<string, Int32Array>;
}

/** A clip from `animgraph pack`, which is shaped already in each variant that its graph plays. */
export interface PackedClip {
  /** Of the whole file. */
  readonly checksum: number;
  has(variant: number): boolean;
  /** The times between which straight lines follow a variant's keys. */
  keyTimes(space: PoseSpace, variant: number): Float32Array;
  bake(space: PoseSpace, variant: number, isAdditive: boolean): BakedClip;
}

export const packedClips = /* @__PURE__ */ new WeakMap<Animation, PackedClip>();

function prepare(rig: Rig, source: ClipSource | undefined, extraction: Extraction | undefined) {
  const tracksOf = (part?: ClipSource) => new TrackSet(rig, part ? tracksFor(rig, part, extraction?.joint) : []);
  const whole = tracksOf(source);
  return source && extraction
    ? extractRootMotion(
        whole,
        source.duration,
        extraction,
        source.start > 0 ? () => tracksOf({ ...source, start: 0 }) : undefined,
      )
    : { path: undefined, remainder: whole };
}

function closed(set: TrackSet, source: ClipSource | undefined, edits: TrackEdits | undefined): TrackSet {
  return source?.closeLoop ? set.with(set.tracks.map((track) => edits!.closeLoop(track, source.duration))) : set;
}

/** Per joint, the length of the bones that lead to it, in the units of its own translation. */
function boneReaches({ joints }: Rig): number[] {
  const reaches: number[] = [];
  for (const { parent, bind } of joints) {
    const parentScale = Math.max(...(joints[parent]?.bind.s ?? [1]).map(Math.abs));
    reaches.push(Math.hypot(...bind.t) + (parentScale > 0 ? (reaches[parent] ?? 0) / parentScale : 0));
  }
  return reaches;
}

export function shapeClip(rig: Rig, recipe: ClipRecipe, edits: TrackEdits | undefined): ShapedClip {
  const { source, extraction, velocity = [0, 0, 0], turnRate = 0, reference } = recipe;
  const { path, remainder } = prepare(rig, source, extraction);
  const own = closed(remainder, source, edits);
  const base = reference && closed(prepare(rig, reference.source, extraction).remainder, reference.source, edits);
  const tracks = base ? edits!.additiveTracks(own, base, reference.time) : own.tracks;
  const withAdded = adding(velocity, turnRate, source.duration, edits);
  return { tracks, path: withAdded(path), measure: measuring(rig, source, extraction, withAdded) };
}

export function adding(velocity: readonly number[], turnRate: number, duration: number, edits: TrackEdits | undefined) {
  const perCycle = (rate: number) => Math.max(-FASTEST, Math.min(FASTEST, rate)) * duration;
  const turn = perCycle(turnRate) * (Math.PI / 180);
  return (own: RootPath | undefined) => {
    const path = withSteadyMotion(own, velocity.map(perCycle), turn);
    return turn ? edits!.bendPath(path!, turn) : path;
  };
}

/** It is a function of its own so that the result, which lives as long as the clip, keeps no baked tracks alive. */
export function measuring(
  rig: Rig,
  source: ClipSource,
  extraction: Extraction | undefined,
  withAdded: ReturnType<typeof adding>,
) {
  const everyAxis = extraction && { ...extraction, x: true, y: true, z: true, yaw: true };
  let measures: RootPathMeasures | undefined;
  return () => (measures ??= measurePath(withAdded(prepare(rig, source, everyAxis).path)));
}

function bake(space: PoseSpace, recipe: ClipRecipe, edits: TrackEdits | undefined): BakedClip {
  const { source, reference, variant = 0 } = recipe;
  const packed = packedClips.get(source.animation);
  if (packed) return packed.bake(space, variant, !!reference);
  const { tracks, path, measure } = (edits?.shapeClip ?? shapeClip)(space.rig, recipe, edits);
  const reaches = boneReaches(space.rig);
  // No spread: V8 gives each such copy a shape of its own, and every later read of a curve is then slow.
  const curves = tracks.map(({ channel, target, interpolation, times, values }) => ({
    interpolation,
    times,
    values,
    place: space.placeOf(channel, target),
    extent: channel === "translation" ? reaches[target]! : 0,
  }));
  const rest = space.rests[reference ? "neutral" : "bind"];
  const morphs = tracks
    .filter(
      (track) => track.channel === "morph" && leavesWeight(track, rest.values[space.placeOf("morph", track.target)]!),
    )
    .map(({ target }) => target);
  const values = rest.values.slice();
  for (const morph of morphs) values[space.placeOf("morph", morph) + space.shape.driveOffset] = 1;
  return {
    block: packClip(space.heap, { ...rest, values }, curves),
    morphs,
    extents: measureExtents(space.rig, tracks, !!reference),
    path,
    measure,
  };
}

const baked = /* @__PURE__ */ new SharedCache<string, BakedClip>();

/** Bakes a clip, unless another graph has the same one. */
export function bakeClip(
  space: PoseSpace,
  recipe: ClipRecipe,
  user: Allocations,
  edits: TrackEdits | undefined,
): BakedClip {
  const key = JSON.stringify(recipe, (name, value: unknown) =>
    name === "rig" || name === "animation" ? identityOf(value as object) : value,
  );
  return baked.get(`${identityOf(space)} ${key}`, user, (allocations) => {
    const clip = bake(space, recipe, edits);
    allocations.own(clip.block);
    return clip;
  });
}
