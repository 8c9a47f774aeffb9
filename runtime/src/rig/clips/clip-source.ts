import { keyAtOrBefore } from "../../pose/curve.ts";
import { columnOf, minusAll } from "../columns.ts";
import type { Fit } from "../retarget/fit.ts";
import type { Animation, Rig, Track } from "../rig.ts";

/** Where a clip's keys come from. */
export interface ClipSource {
  /** The rig of the animation's file. */
  readonly rig: Rig;
  readonly animation: Animation;
  /** The part of the animation that is the clip, in seconds. */
  readonly start: number;
  readonly duration: number;
  readonly closeLoop: boolean;
  /** Undefined for the character's own animation, played as it is. */
  readonly fit: Fit | undefined;
}

export function wholeAnimation(rig: Rig, animation: Animation): ClipSource {
  return { rig, animation, start: 0, duration: animation.duration, closeLoop: false, fit: undefined };
}

export function withoutRetargeting(source: ClipSource): ClipSource {
  return { ...source, fit: source.fit && { ...source.fit, retargeting: undefined } };
}

/** Keeps the keys just outside the cuts too, so that the curve between them stays exactly what it was. */
function trimTrack(track: Track, start: number, duration: number): Track {
  const { times, values } = track;
  const first = keyAtOrBefore(times, start);
  const last = Math.max(first, keyAtOrBefore(times, start + duration));
  const end = times[last]! < start + duration ? last + 2 : Math.max(first, times.indexOf(times[last]!)) + 1;
  const kept = new Float32Array(minusAll(columnOf(times.subarray(first, end)), columnOf([start])));
  const size = values.length / times.length;
  return { ...track, times: kept, values: values.subarray(first * size, end * size) };
}

/**
 * A clip's tracks, aimed at the joints and morphs of a character.
 *
 * @param rootJoint The joint that root motion is taken from.
 */
export function tracksFor(character: Rig, source: ClipSource, rootJoint: number | undefined): readonly Track[] {
  const { rig, animation, start, duration, fit } = source;
  const isWhole = start === 0 && duration === animation.duration;
  const tracks = isWhole ? animation.tracks : animation.tracks.map((track) => trimTrack(track, start, duration));
  return fit ? fit.apply(character, { rig, tracks, duration, animation, start }, fit, rootJoint) : tracks;
}
