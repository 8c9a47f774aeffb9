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

function leaves(values: Float32Array, rest: readonly number[]): boolean {
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]! - rest[at % rest.length]!) > NOISE) return true;
  return false;
}

function largestOf(vectors: Float32Array, measure: (x: number, y: number, z: number) => number): number {
  let largest = 0;
  for (let at = 0; at < vectors.length; at += 3)
    largest = Math.max(
      largest,
      measure(Math.abs(vectors[at]!), Math.abs(vectors[at + 1]!), Math.abs(vectors[at + 2]!)),
    );
  return largest;
}

export function measureExtents(rig: Rig, tracks: readonly Track[], isAdditive: boolean): ClipExtents {
  const count = rig.joints.length;
  const [lengths, scales, moves] = [new Float32Array(count), new Float32Array(count), new Uint8Array(count)];
  for (const { channel, target, values } of tracks) {
    if (channel === "morph") continue;
    const rest = isAdditive ? NEUTRAL[channel] : bindValue(rig, channel, target);
    if (leaves(values, rest)) moves[target] = 1;
    if (channel === "scale") scales[target] = Math.max(scales[target]!, largestOf(values, Math.max));
    if (channel === "translation") lengths[target] = Math.max(lengths[target]!, largestOf(values, Math.hypot));
  }
  return { isAdditive, lengths, scales, moves };
}
