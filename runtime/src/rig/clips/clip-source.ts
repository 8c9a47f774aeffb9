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
  const first = Math.max(
    0,
    times.findLastIndex((time) => time <= start),
  );
  const beyond = times.findIndex((time) => time >= start + duration);
  const end = Math.max(first + 1, beyond < 0 ? times.length : beyond + 1);
  const size = values.length / times.length;
  return {
    ...track,
    times: times.subarray(first, end).map((time) => time - start),
    values: values.subarray(first * size, end * size),
  };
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
  return fit ? fit.apply(character, { rig, tracks, duration }, fit, rootJoint) : tracks;
}
