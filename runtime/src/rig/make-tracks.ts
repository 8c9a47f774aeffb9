import { type Channel, channelSizes, type Track } from "./rig.ts";

export function linearTrack(channel: Channel, target: number, times: Float32Array, values: ArrayLike<number>): Track {
  return { channel, target, interpolation: "linear", times, values: new Float32Array(values) };
}

export function constantTrack(channel: Channel, target: number, value: readonly number[]): Track {
  return linearTrack(channel, target, Float32Array.of(0), value);
}

/** Changes every key of a track. The change must be affine, so that it also holds between keys. */
export function mapKeys(track: Track, change: (value: number[], isTangent: boolean) => readonly number[]): Track {
  const size = channelSizes[track.channel];
  const values = track.values.slice();
  for (let at = 0; at < values.length; at += size) {
    const isTangent = track.interpolation === "cubic" && (at / size) % 3 !== 1;
    values.set(change([...values.subarray(at, at + size)], isTangent), at);
  }
  return { ...track, values };
}
