// Fetched only for a model that needs it. Like `uncommon.ts`, it imports none of our code.
import { MeshoptDecoder } from "meshoptimizer/decoder";

/** Where a buffer view's bytes are when meshopt has compressed them, and how to get them back. */
export interface Compression {
  readonly buffer: number;
  readonly byteOffset?: number;
  readonly byteLength: number;
  readonly byteStride: number;
  readonly count: number;
  readonly mode: string;
  readonly filter?: string;
}

const FILTERS = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"];

export async function decompress(
  stored: Uint8Array,
  { count, byteStride, mode, filter = "NONE" }: Compression,
  refuse: (fault: string) => never,
  quote: (value: unknown) => string,
): Promise<Uint8Array> {
  await MeshoptDecoder.ready;
  // The decoder would skip a filter that it does not know, and give wrong numbers.
  if (!FILTERS.includes(filter)) refuse(`has the unknown filter ${quote(filter)}`);
  const decoded = new Uint8Array(count * byteStride);
  try {
    MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, stored, mode, filter);
  } catch {
    refuse("is damaged");
  }
  return decoded;
}
