// A snapshot is three 32-bit hashes and the state's bytes. The hashes are of all that follows the first, of the release,
// and of the graph. Every release keeps the first two as they are, and so can tell another's snapshot from a damaged one.
import { RELEASE } from "../../release.ts";

const HEADER_BYTES = 12;

/** The 32-bit FNV-1a hash. */
export function fingerprintOf(...parts: Uint8Array[]): number {
  let hash = 0x811c9dc5 | 0;
  for (const bytes of parts) {
    for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ bytes[index]!, 0x01000193);
  }
  return hash;
}

/** Another release may give a slot another meaning, which no graph's fingerprint would show. */
export const RELEASE_MARK = /* @__PURE__ */ fingerprintOf(Uint8Array.from(RELEASE, (letter) => letter.charCodeAt(0)));

export function writeSnapshot(state: Float64Array, fingerprint: number): Uint8Array {
  const snapshot = new Uint8Array(HEADER_BYTES + state.byteLength);
  const header = new DataView(snapshot.buffer);
  header.setInt32(4, RELEASE_MARK, true);
  header.setInt32(8, fingerprint, true);
  snapshot.set(new Uint8Array(state.buffer), HEADER_BYTES);
  header.setInt32(0, fingerprintOf(snapshot.subarray(4)), true);
  return snapshot;
}

/** Copies a snapshot into a state, or throws and leaves the state alone. */
export function readSnapshot(snapshot: Uint8Array, state: Float64Array, fingerprint: number): void {
  if (!(snapshot instanceof Uint8Array) || snapshot.length < HEADER_BYTES) {
    throw new TypeError("This is not a snapshot. Pass the Uint8Array that snapshot() returned.");
  }
  const header = new DataView(snapshot.buffer, snapshot.byteOffset);
  const body = snapshot.subarray(HEADER_BYTES);
  if (header.getInt32(0, true) !== fingerprintOf(snapshot.subarray(4))) {
    throw new Error("This snapshot is damaged or cut short. Pass exactly the bytes that snapshot() returned.");
  }
  if (header.getInt32(4, true) !== RELEASE_MARK) {
    throw new Error(`This snapshot comes from another release than ${RELEASE}. Set the parameters and states instead.`);
  }
  if (header.getInt32(8, true) !== fingerprint || body.length !== state.byteLength) {
    throw new Error(
      "This snapshot comes from another graph. Restore it into an instance of the graph that it was taken from.",
    );
  }
  new Uint8Array(state.buffer).set(body);
}
