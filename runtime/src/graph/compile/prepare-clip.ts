import type { Address } from "../../pose/heap.ts";
import { bakeClip } from "../../rig/clips/bake-clip.ts";
import { ClipEvents, type PlacedEvent } from "../clips/clip-events.ts";
import type { Clip } from "../clips/clip-library.ts";
import { ClipPlayer } from "../clips/clip-player.ts";
import { recipesOf } from "./clip-recipes.ts";
import type { Compilation } from "./compilation.ts";
import type { Registry } from "./registry.ts";
import type { ClipOptions } from "../node/definition.ts";
import { allocateMarkers } from "../playback/markers.ts";
import type { Delta } from "../playback/pose-link.ts";
import type { World } from "../state/world.ts";

/** Where in a graph a clip is played. */
export interface ClipUse extends ClipOptions {
  /** The node's path. */
  readonly node: string;
  /** Tells this use from the node's others. */
  readonly key: string;
  scratchPose(): Address;
}

/** A clip in one node, for the nodes after it that look ahead in it. */
export interface PreparedClip {
  readonly player: ClipPlayer;
  readonly events: readonly PlacedEvent[];
  readonly registry: Registry;
  readonly before: PreparedClip | undefined;
}

/** Leads back through the clips that a graph has prepared so far. The key is the `world` that its nodes share. */
export const lastPreparedClip = /* @__PURE__ */ new WeakMap<World, PreparedClip>();

/** Key times are float32, so a time typed as the clip's length may fall just short of it. */
function phaseAt(time: number, duration: number): number {
  return Math.fround(time) >= duration ? 1 : time / duration;
}

function placeEvents({ id, source, settings }: Clip, use: ClipUse, rename: (name: string) => string): PlacedEvent[] {
  const { duration } = source;
  if (duration === 0 || use.silent) return [];
  return settings.events.map(({ name, time, end, payload }) => {
    const [first, last] = [phaseAt(time, duration), phaseAt(Math.max(time, end ?? time), duration)];
    const [start, finish] = use.reverse ? [1 - last, 1 - first] : [first, last];
    const source = { name: rename(name), kind: "instant", clip: id, node: use.node, payload } as const;
    return { source, start, end: end === undefined ? undefined : finish };
  });
}

function placeMarkers(compilation: Compilation, clip: Clip, use: ClipUse, rename: (name: string) => string) {
  const { duration } = clip.source;
  const markers = (duration > 0 ? clip.settings.markers : []).map(({ name, time }) => ({
    phase: use.reverse ? 1 - phaseAt(time, duration) : phaseAt(time, duration),
    name: compilation.clips.markerNumber(rename(name)),
  }));
  return allocateMarkers(compilation.layout, markers);
}

/** In a clip that replaces another, a moment is at the marker of its name, or else as far through the clip. */
function timeIn({ settings, source, replacedDuration }: Clip): ClipPlayer["timeOf"] {
  return ({ name, time }) => {
    if (!replacedDuration) return time;
    return settings.markers.find((marker) => marker.name === name)?.time ?? (time * source.duration) / replacedDuration;
  };
}

/** Bakes a clip for one use in one node. */
export function prepareClip(compilation: Compilation, clip: Clip, use: ClipUse): ClipPlayer {
  const { space, allocations, poses, outlet, mirror, registry } = compilation;
  const { rareFeatures } = compilation.sources;
  const { id, source } = clip;
  const { own, reference } = recipesOf(clip, use, compilation.extraction);
  for (const each of [source, clip.reference?.source]) if (each) registry.clipSources.add(each);
  const reflect = use.mirror ? mirror.reflection(clip.reference !== undefined) : undefined;
  const rename = (name: string) => (reflect ? mirror.nameOf(name) : name);

  const referencePose = (isMirrored: boolean) => {
    if (!reference) return poses.bind;
    const { block } = bakeClip(space, reference.recipe, allocations, rareFeatures);
    return poses.constantPose(block, reference.time, isMirrored ? mirror.reflection(false) : undefined);
  };
  let known: Address | undefined;
  const delta: Delta = { reference: () => (known ??= referencePose(use.mirror === true)) };
  const unmirrored = reflect?.needsReference && referencePose(false);

  const events = placeEvents(clip, use, rename);
  for (const event of events) registry.eventNames.add(event.source.name);
  const baked = bakeClip(space, own, allocations, rareFeatures);
  registry.clipExtents.add(baked.extents);
  const player = new ClipPlayer(space, {
    id,
    duration: source.duration,
    baked,
    events: events.length > 0 ? new ClipEvents(outlet, events, `${use.key} ${id}`) : undefined,
    markers: placeMarkers(compilation, clip, use, rename),
    delta: clip.reference && delta,
    reverse: use.reverse === true,
    timeOf: timeIn(clip),
    mirror: reflect && { scratch: use.scratchPose(), apply: (out, pose) => reflect(out, pose, unmirrored) },
  });
  lastPreparedClip.set(registry.world, { player, events, registry, before: lastPreparedClip.get(registry.world) });
  return player;
}
