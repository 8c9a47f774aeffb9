import { type Channel, channelSizes, type Track } from "./rig.ts";

export function constantTrack(channel: Channel, target: number, value: readonly number[]): Track {
  return { channel, target, interpolation: "linear", times: Float32Array.of(0), values: Float32Array.from(value) };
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
