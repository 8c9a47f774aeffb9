import type { Animation, Track } from "../rig/rig.ts";

/** Where some keys are: which buffer, the byte that they start at, and how many floats. */
type Keys = [buffer: number, byteOffset: number, length: number];
type Row = [Track["channel"], target: number, Track["interpolation"], times: Keys, values: Keys];

function lazyAnimation(name: string, duration: number, table: string, buffers: ArrayBufferLike[]): Animation {
  const view = ([buffer, ...range]: Keys) => new Float32Array(buffers[buffer]!, ...range);
  let inUse: WeakRef<Track[]> | undefined;
  return {
    name,
    duration,
    get tracks() {
      const tracks =
        inUse?.deref() ??
        (JSON.parse(table) as Row[]).map(([channel, target, interpolation, times, values]) => ({
          channel,
          target,
          interpolation,
          times: view(times),
          values: view(values),
        }));
      inUse = new WeakRef(tracks);
      return tracks;
    },
  };
}

/** A track's objects take more memory than its keys usually do. This keeps a line of text in their place. */
export function withLazyTracks({ name, duration, tracks }: Animation): Animation {
  const buffers = new Map<ArrayBufferLike, number>();
  const placeOf = ({ buffer, byteOffset, length }: Float32Array): Keys => {
    if (!buffers.has(buffer)) buffers.set(buffer, buffers.size);
    return [buffers.get(buffer)!, byteOffset, length];
  };
  const rows = tracks.map(
    ({ channel, target, interpolation, times, values }): Row => [
      channel,
      target,
      interpolation,
      placeOf(times),
      placeOf(values),
    ],
  );
  return lazyAnimation(name, duration, JSON.stringify(rows), [...buffers.keys()]);
}
