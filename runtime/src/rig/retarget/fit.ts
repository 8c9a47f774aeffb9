import { identityOf } from "../identity.ts";
import { groupBy } from "../group-by.ts";
import { lineage } from "../model-space.ts";
import { remembered } from "../remembered.ts";
import type { Animation, Rig, Track } from "../rig.ts";
import { isSameSkeleton, isSameTransform } from "../same-skeleton.ts";
import { bindValue, jointChannels, TrackSet } from "../tracks.ts";
import { constantTrack } from "../make-tracks.ts";
import type { Retargeting } from "./transfer/rest-poses.ts";
import { type Motion, retarget } from "./retarget.ts";
import { transferBetween } from "./transfer/transfer.ts";

/** How one file's skeleton fits a character. */
export interface Fit {
  /** Per joint of the character, the source's joint, or -1. */
  readonly sources: readonly number[];
  /** Without it, local tracks are copied as they are. */
  readonly retargeting: Retargeting | undefined;
  /** It comes with the fit, so that only a game that borrows clips bundles it. */
  readonly apply: typeof fittedTracks;
}

/** Per joint of the character, the source's joint of the same name, or -1. */
export function namesakes(character: Rig, source: Rig): number[] {
  const indices = new Map(source.joints.map(({ name }, index) => [name, index]));
  return character.joints.map(({ name }) => indices.get(name) ?? -1);
}

/** Tracks that were made for one rest pose, with what they leave unkeyed held there for a rig that rests in another. */
function holding(made: Rig, tracks: readonly Track[], playing: Rig, jointOf = (joint: number) => joint): Track[] {
  if (made === playing) return [...tracks];
  const keyed = new TrackSet(made, tracks);
  const held = made.joints.flatMap(({ bind }, joint) =>
    isSameTransform(bind, playing.joints[jointOf(joint)]!.bind)
      ? []
      : jointChannels
          .filter((channel) => !keyed.find(channel, joint))
          .map((channel) => constantTrack(channel, joint, bindValue(made, channel, joint))),
  );
  return [...tracks, ...held];
}

/** Retargets between the two standing poses. Joints that the source does not drive hold the character's. */
function retargetStanding(
  character: Rig,
  motion: Motion,
  sources: readonly number[],
  retargeting: Retargeting,
  rootJoint: number | undefined,
): Track[] {
  const transfer = transferBetween(character, motion.rig, sources, retargeting);
  const { own, source } = transfer;
  const stood = { ...motion, rig: source.rig, tracks: holding(motion.rig, motion.tracks, source.rig) };
  return holding(own.rig, retarget(transfer, stood, retargeting, rootJoint), character);
}

/** A motion that may tell where it was cut from, since each cut makes new tracks. */
interface Excerpt extends Motion {
  readonly animation?: Animation;
  readonly start?: number;
}

const fitted = /* @__PURE__ */ remembered<{ tracks?: WeakRef<readonly Track[]> }>();

/**
 * Another file's tracks on a character. One compile may ask several times: to bake a clip, to measure it, and for clips
 * that share its animation. Only the baked clip is needed after that, so the tracks are held weakly.
 */
export function fittedTracks(
  character: Rig,
  motion: Excerpt,
  fit: Fit,
  rootJoint: number | undefined,
): readonly Track[] {
  const key = [identityOf(character), identityOf(motion.rig), motion.start, motion.duration, fit, rootJoint];
  const known = fitted(motion.animation ?? motion.tracks, key, () => ({}));
  const tracks = known.tracks?.deref() ?? fitTracks(character, motion, fit, rootJoint);
  known.tracks = new WeakRef(tracks);
  return tracks;
}

/** Morphs go by name, and what has no match is dropped. */
function fitTracks(
  character: Rig,
  motion: Motion,
  { sources, retargeting }: Fit,
  rootJoint: number | undefined,
): Track[] {
  const morphs = groupBy(character.morphs.keys(), (morph) => character.morphs[morph]!.name);
  const joints = groupBy(retargeting ? [] : sources.keys(), (joint) => sources[joint]);
  const tracks = !retargeting && isSameSkeleton(character, motion.rig) ? asInOwnFile(character, motion) : motion.tracks;
  const copied = tracks.flatMap((track) => {
    const isMorph = track.channel === "morph";
    const targets = isMorph ? morphs.get(motion.rig.morphs[track.target]!.name) : joints.get(track.target);
    return (targets ?? []).map((target) => ({ ...track, target }));
  });
  if (!retargeting) return copied;
  // Hips that give the root motion take all of it. A root above them would run ahead, and snap back with each loop.
  const above = rootJoint === retargeting.hips ? lineage(character, rootJoint).slice(1) : [];
  const matched = sources.map((from, joint) => (above.includes(joint) ? -1 : from));
  return [...copied, ...retargetStanding(character, motion, matched, retargeting, rootJoint)];
}

function asInOwnFile(character: Rig, { rig, tracks }: Motion): Track[] {
  const own = namesakes(rig, character);
  return holding(rig, tracks, character, (joint) => own[joint]!);
}
