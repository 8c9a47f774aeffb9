// A packed graph has its clips only as they play on its character. Every graph is fitted from that form, so that an
// avatar moves the same in development and in a build.
import type { ClipData, GraphDocument } from "../../format/document.ts";
import { asObject, freeNames, type JsonObject } from "../../format/json.ts";
import { recipesOf } from "../../graph/compile/clip-recipes.ts";
import type { LoadedGraph } from "../../load/options.ts";
import { findPlayedClips, type PlayedClip } from "../../packed/write/played-clips.ts";
import { remembered } from "../../rig/remembered.ts";
import type { Animation, Rig } from "../../rig/rig.ts";
import { constantTrack } from "../../rig/make-tracks.ts";
import { TrackSet } from "../../rig/tracks.ts";
import { readBaked } from "./read-baked.ts";
import { addReference, addRootMotion, withoutSteadyMotion } from "./unbake.ts";

interface OwnClips {
  /** Its animations are the clips that the graph plays, retargeted and trimmed. */
  readonly character: Rig;
  readonly document: JsonObject;
  /** The referenced graphs, by path. */
  readonly graphs: Readonly<Record<string, GraphDocument>>;
}

/** A clip as a whole pose with its root motion in its keys, and the pose that it was a difference from. */
function unbake(rig: Rig, { clip, name, runs, uses }: PlayedClip) {
  const { options, compilation } = [...uses].sort(([a, one], [b, other]) => +other.runs - +one.runs || a - b)[0]![1];
  const { extraction } = compilation;
  const { own, reference } = recipesOf(clip, options, extraction);
  const { duration } = clip.source;
  const baked = readBaked(rig, own);
  const base = reference && runs ? new TrackSet(rig, readBaked(rig, reference.recipe).tracks) : undefined;
  const pose = base?.tracks.map(({ channel, target }) =>
    constantTrack(channel, target, base.valueAt(channel, target, reference!.time)),
  );
  const keys = new TrackSet(rig, runs ? baked.tracks : []);
  const whole = own.reference ? addReference(keys, new TrackSet(rig, pose ?? [])) : keys;
  const path = baked.path && withoutSteadyMotion(baked.path, clip.settings, duration);
  const { tracks } = path && extraction ? addRootMotion(whole, path, duration, extraction) : whole;
  return { animation: { name, duration, tracks }, pose };
}

function make(rig: Rig, sources: LoadedGraph["sources"]): OwnClips {
  const played = findPlayedClips(sources.document, rig, sources);
  const unbaked = new Map(played.clips.map((each) => [each.name, unbake(rig, each)]));
  const animations: Animation[] = [...unbaked.values()].map(({ animation }) => animation);
  const freeName = freeNames(played.clips.flatMap(({ clip, name }) => [clip.home.id, name]));

  /** An additive clip whose reference clip is not played gets that one pose as an animation. */
  function withReference(clip: ClipData): ClipData {
    const tracks = clip.additive === "bind" && unbaked.get(String(clip.animation))?.pose;
    if (!tracks) return clip;
    const name = freeName(`${clip.animation} reference`);
    animations.push({ name, duration: 0, tracks });
    return { ...clip, additive: { clip: name } };
  }
  function rewrite(original: GraphDocument): GraphDocument {
    const { packedClips: _, clips = {}, ...rest } = original;
    return { ...rest, clips: Object.fromEntries(Object.entries(clips).map(([id, clip]) => [id, withReference(clip)])) };
  }

  const document = asObject(rewrite(played.document));
  const graphs = Object.fromEntries(Object.entries(played.graphs).map(([file, each]) => [file, rewrite(each)]));
  const { isPacked: _, ...character } = rig;
  return { character: { ...character, animations }, document, graphs };
}

const made = /* @__PURE__ */ remembered<OwnClips>();

/** A loaded graph, rewritten so that every clip is an ordinary animation of its character. All bodies share the work. */
export function withOwnClips(rig: Rig, sources: LoadedGraph["sources"]): OwnClips {
  return made(sources, "", () => make(rig, sources));
}
