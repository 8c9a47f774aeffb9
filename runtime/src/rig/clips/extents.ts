import type { Rig, Track } from "../rig.ts";
import { bindValue } from "../tracks.ts";

/** Smaller differences from the bind pose are an exporter's rounding. */
const NOISE = 1e-6;

/** How far a clip takes each joint, in the rig's order. A binding tells from these where a character cannot be. */
export interface ClipExtents {
  readonly isAdditive: boolean;
  /** The longest translation and the largest scale. They are 0 for a joint without such a track. */
  readonly lengths: Float32Array;
  readonly scales: Float32Array;
  /** 1 for a joint that leaves its rest. */
  readonly moves: Uint8Array;
}

const NEUTRAL = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

export function measureExtents(rig: Rig, tracks: readonly Track[], isAdditive: boolean): ClipExtents {
  const count = rig.joints.length;
  const [lengths, scales, moves] = [new Float32Array(count), new Float32Array(count), new Uint8Array(count)];
  for (const { channel, target, values } of tracks) {
    if (channel === "morph") continue;
    const rest = isAdditive ? NEUTRAL[channel] : bindValue(rig, channel, target);
    if (values.some((value, at) => Math.abs(value - rest[at % rest.length]!) > NOISE)) moves[target] = 1;
    for (let at = 0; channel !== "rotation" && at < values.length; at += 3) {
      const [x, y, z] = [Math.abs(values[at]!), Math.abs(values[at + 1]!), Math.abs(values[at + 2]!)];
      if (channel === "scale") scales[target] = Math.max(scales[target]!, x, y, z);
      else lengths[target] = Math.max(lengths[target]!, Math.sqrt(x * x + y * y + z * z));
    }
  }
  return { isAdditive, lengths, scales, moves };
}
