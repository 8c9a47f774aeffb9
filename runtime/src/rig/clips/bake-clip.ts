import type { Block } from "../../pose/heap.ts";
import { type Allocations, SharedCache } from "../../pose/allocations.ts";
import { packClip } from "../../pose/pack-clip.ts";
import { additiveTracks } from "./additive.ts";
import { type ClipSource, tracksFor } from "./clip-source.ts";
import { closeLoop } from "./close-loop.ts";
import { type ClipExtents, measureExtents } from "./extents.ts";
import { identityOf } from "../identity.ts";
import type { PoseSpace } from "../pose-space.ts";
import type { Rig } from "../rig.ts";
import { type Extraction, extractRootMotion } from "./root-motion.ts";
import { leavesWeight, TrackSet } from "../tracks.ts";
import { measurePath, type RootPathMeasures, type RootPath, withSteadyMotion } from "./root-path.ts";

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
}

export interface BakedClip {
  readonly block: Block;
  readonly path: RootPath | undefined;
  /** The morphs that it animates. */
  readonly morphs: readonly number[];
  readonly extents: ClipExtents;
  /** Measures the root's movement on every axis, whichever are extracted. */
  measure(): RootPathMeasures;
}

function prepare(space: PoseSpace, source: ClipSource | undefined, extraction: Extraction | undefined) {
  const tracksOf = (part?: ClipSource) =>
    new TrackSet(space.rig, part ? tracksFor(space.rig, part, extraction?.joint) : []);
  const whole = tracksOf(source);
  const { path, remainder } =
    source && extraction
      ? extractRootMotion(
          whole,
          source.duration,
          extraction,
          source.start > 0 ? () => tracksOf({ ...source, start: 0 }) : undefined,
        )
      : { path: undefined, remainder: whole };
  if (!source?.closeLoop) return { path, remainder };
  return { path, remainder: remainder.with(remainder.tracks.map((track) => closeLoop(track, source.duration))) };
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

function bake(
  space: PoseSpace,
  { source, extraction, velocity = [0, 0, 0], turnRate = 0, reference }: ClipRecipe,
): BakedClip {
  const { path, remainder } = prepare(space, source, extraction);
  const tracks = reference
    ? additiveTracks(remainder, prepare(space, reference.source, extraction).remainder, reference.time)
    : remainder.tracks;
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
    .filter((track) => track.channel === "morph")
    .filter((track) => leavesWeight(track, rest.values[space.placeOf("morph", track.target)]!))
    .map(({ target }) => target);
  const values = rest.values.slice();
  for (const morph of morphs) values[space.placeOf("morph", morph) + space.shape.driveOffset] = 1;
  const perCycle = (rate: number) => Math.max(-FASTEST, Math.min(FASTEST, rate)) * source.duration;
  const withAdded = (own: RootPath | undefined) =>
    withSteadyMotion(own, velocity.map(perCycle), perCycle(turnRate) * (Math.PI / 180));
  let measures: RootPathMeasures | undefined;
  return {
    block: packClip(space.heap, { ...rest, values }, curves),
    morphs,
    extents: measureExtents(space.rig, tracks, reference !== undefined),
    path: withAdded(path),
    measure: () =>
      (measures ??= measurePath(
        withAdded(prepare(space, source, extraction && { ...extraction, x: true, y: true, z: true, yaw: true }).path),
      )),
  };
}

const baked = /* @__PURE__ */ new SharedCache<string, BakedClip>();

/** Bakes a clip, unless another graph has the same one. */
export function bakeClip(space: PoseSpace, recipe: ClipRecipe, user: Allocations): BakedClip {
  const key = JSON.stringify(recipe, (name, value: unknown) =>
    name === "rig" || name === "animation" ? identityOf(value as object) : value,
  );
  return baked.get(`${identityOf(space)} ${key}`, user, (allocations) => {
    const clip = bake(space, recipe);
    allocations.own(clip.block);
    return clip;
  });
}
