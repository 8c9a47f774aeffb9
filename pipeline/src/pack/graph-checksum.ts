// A packed graph keeps its file name, so its checksum cannot go there. It follows the JSON as 32 spaces and tabs, one
// for each bit, which every JSON reader skips.
import { hashOf } from "@animgraph/runtime/authoring";
import type { Bytes } from "../files/model-file.ts";

const BITS = 32;
const [SPACE, TAB] = [0x20, 0x09];

export function withChecksum(json: Uint8Array): Bytes {
  const [hash, bytes] = [hashOf(json), new Uint8Array(json.length + BITS)];
  bytes.set(json);
  for (let bit = 0; bit < BITS; bit++) bytes[json.length + bit] = (hash >>> bit) & 1 ? TAB : SPACE;
  return bytes;
}

/** Whether a file is a packed graph that nobody has changed. */
export function isAsPacked(bytes: Uint8Array): boolean {
  return bytes.length > BITS && withChecksum(bytes.subarray(0, -BITS)).every((byte, at) => byte === bytes[at]);
}
