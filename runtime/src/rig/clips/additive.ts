import { conjugate, multiply } from "../math.ts";
import type { Quaternion, Track } from "../rig.ts";
import { bindValue, type TrackSet } from "../tracks.ts";
import { mapKeys } from "../make-tracks.ts";
import { constantTrack } from "../make-tracks.ts";

function subtract(track: Track, reference: readonly number[]): Track {
  if (track.channel === "rotation") {
    const inverse = conjugate(reference as Quaternion);
    return mapKeys(track, (value) => multiply(inverse, value as readonly number[] as Quaternion));
  }
  if (track.channel === "scale") {
    return mapKeys(track, (value, isTangent) =>
      reference.map((divisor, axis) => (Math.abs(divisor) < 1e-6 ? Number(!isTangent) : value[axis]! / divisor)),
    );
  }
  return mapKeys(track, (value, isTangent) => (isTangent ? value : reference.map((part, axis) => value[axis]! - part)));
}

/** A clip's tracks as differences from a reference's pose at a time. What neither keys has no difference. */
export function additiveTracks(clip: TrackSet, reference: TrackSet, time: number): Track[] {
  const unkeyed = reference.tracks
    .filter(({ channel, target }) => !clip.find(channel, target))
    .map(({ channel, target }) => constantTrack(channel, target, bindValue(clip.rig, channel, target)));
  return [...clip.tracks, ...unkeyed].map((track) =>
    subtract(track, reference.valueAt(track.channel, track.target, time)),
  );
}
