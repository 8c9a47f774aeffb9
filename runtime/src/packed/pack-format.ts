// A stored format: see "Packed clips" in docs/format.md.
import { refuse } from "../format/diagnostics.ts";
import { hashOf } from "../graph/instance/hash.ts";
import type { Rig } from "../rig/rig.ts";

/** "AGPC" */
export const MAGIC = 0x43504741;
export const PACK_VERSION = 1;
export const HEADER_BYTES = 24;

export type VariantEntry = [variant: number, bytes: number, frames: number];
export type ClipEntry = [name: string, duration: number, ...variants: VariantEntry[]];

/** In place of a variant: what motion matching has measured of the clip's first variant. */
export const SURVEYS = 8;
export const SURVEY_CHANNELS = 17;

/** A clip's flags. */
export const IS_ADDITIVE = 1;
export const HAS_PATH = 2;
export const HAS_MEASURES = 4;

/** How a channel is in the bits, in two bits. At 0 it is at rest, or loose. */
export const STILL = 1;
export const FRAMED = 2;

/** The bit of a group's byte for each channel in the frames. A vector's y and z have the next two. */
export const COLUMN_BITS = { translation: 0, rotation: 3, scale: 4, morph: 0 } as const;

export const CHANNELS = ["translation", "rotation", "scale", "morph"] as const;
export const INTERPOLATIONS = ["linear", "step", "cubic"] as const;

export const PACK_AGAIN = "Run `animgraph pack` again, and deploy all that it writes.";

export function refuseDamaged(): never {
  return refuse("bad-model", `The packed clips are damaged. ${PACK_AGAIN}`);
}

/** Tracks name joints and morphs by their places in the rig. */
export function hashOfNames({ joints, morphs }: Rig): number {
  const names = [joints.map(({ name, parent }) => [name, parent]), morphs.map(({ name }) => name)];
  return hashOf(new TextEncoder().encode(JSON.stringify(names)));
}

export function evenTimes(count: number, first: number, last: number): Float32Array {
  const times = new Float32Array(count);
  for (let key = 0; key < count; key++) times[key] = first + ((last - first) * key) / (count - 1);
  return times;
}
