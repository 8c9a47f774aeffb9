// A snapshot is the graph's fingerprint, a checksum, and the state's bytes.

const HEADER_BYTES = 8;

/** The 32-bit FNV-1a hash. */
export function fingerprintOf(...parts: Uint8Array[]): number {
  let hash = 0x811c9dc5 | 0;
  for (const bytes of parts) {
    for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ bytes[index]!, 0x01000193);
  }
  return hash;
}

export function writeSnapshot(state: Float64Array, fingerprint: number): Uint8Array {
  const snapshot = new Uint8Array(HEADER_BYTES + state.byteLength);
  const body = new Uint8Array(state.buffer);
  const header = new DataView(snapshot.buffer);
  header.setInt32(0, fingerprint, true);
  header.setInt32(4, fingerprintOf(body), true);
  snapshot.set(body, HEADER_BYTES);
  return snapshot;
}

/** Copies a snapshot into a state, or throws and leaves the state alone. */
export function readSnapshot(snapshot: Uint8Array, state: Float64Array, fingerprint: number): void {
  if (!(snapshot instanceof Uint8Array) || snapshot.length < HEADER_BYTES) {
    throw new TypeError("This is not a snapshot. Pass the Uint8Array that snapshot() returned.");
  }
  const header = new DataView(snapshot.buffer, snapshot.byteOffset);
  const body = snapshot.subarray(HEADER_BYTES);
  if (header.getInt32(4, true) !== fingerprintOf(body)) {
    throw new Error("This snapshot is damaged or cut short. Pass exactly the bytes that snapshot() returned.");
  }
  if (header.getInt32(0, true) !== fingerprint || body.length !== state.byteLength) {
    throw new Error(
      "This snapshot comes from another graph. Restore it into an instance of the graph that it was taken from.",
    );
  }
  new Uint8Array(state.buffer).set(body);
}
