// A snapshot is three 32-bit hashes, the state's bytes, and then as JSON any texts that the graph does not mention.
// The hashes are of all that follows the first, of the release, and of the graph. The release is checked first, since
// another one may work out its checksum in another way.
import { RELEASE } from "./release.ts";
import { hashOf } from "./hash.ts";

const HEADER_BYTES = 12;

/** Another release may give a slot another meaning, which no graph's fingerprint would show. */
export const RELEASE_MARK = /* @__PURE__ */ hashOf(Uint8Array.from(RELEASE, (letter) => letter.charCodeAt(0)));

/** The values of string parameters, by name. */
export type Texts = readonly (readonly [parameter: string, text: string])[];

export function areTexts(value: unknown): value is Texts {
  const isPair = (pair: unknown) =>
    Array.isArray(pair) && pair.length === 2 && pair.every((each) => typeof each === "string");
  return Array.isArray(value) && value.every(isPair);
}

export function writeSnapshot(
  state: Float64Array,
  fingerprint: number,
  texts: Texts = [],
  reuse?: Uint8Array,
): Uint8Array {
  const tail = texts.length > 0 ? new TextEncoder().encode(JSON.stringify(texts)) : [];
  const length = HEADER_BYTES + state.byteLength + tail.length;
  const snapshot = reuse instanceof Uint8Array && reuse.length === length ? reuse : new Uint8Array(length);
  const header = new DataView(snapshot.buffer, snapshot.byteOffset);
  header.setInt32(4, RELEASE_MARK, true);
  header.setInt32(8, fingerprint, true);
  snapshot.set(new Uint8Array(state.buffer), HEADER_BYTES);
  snapshot.set(tail, HEADER_BYTES + state.byteLength);
  header.setInt32(0, hashOf(snapshot.subarray(4)), true);
  return snapshot;
}

function readTexts(tail: Uint8Array): Texts | undefined {
  if (tail.length === 0) return [];
  try {
    const texts: unknown = JSON.parse(new TextDecoder().decode(tail));
    return areTexts(texts) ? texts : undefined;
  } catch {
    return undefined;
  }
}

/** Copies a snapshot into a state and returns its texts, or throws and leaves the state alone. */
export function readSnapshot(snapshot: Uint8Array, state: Float64Array, fingerprint: number): Texts {
  if (!(snapshot instanceof Uint8Array) || snapshot.length < HEADER_BYTES) {
    throw new TypeError("This is not a snapshot. Pass the Uint8Array that snapshot() returned.");
  }
  const header = new DataView(snapshot.buffer, snapshot.byteOffset);
  const end = HEADER_BYTES + state.byteLength;
  if (header.getInt32(4, true) !== RELEASE_MARK) {
    throw new Error(
      `This snapshot comes from another release than ${RELEASE}, or is damaged. Use saveState() for saved games.`,
    );
  }
  if (header.getInt32(0, true) !== hashOf(snapshot.subarray(4))) {
    throw new Error("This snapshot is damaged or cut short. Pass exactly the bytes that snapshot() returned.");
  }
  const fits = header.getInt32(8, true) === fingerprint && snapshot.length >= end;
  const texts = fits ? readTexts(snapshot.subarray(end)) : undefined;
  if (!texts) {
    throw new Error(
      "This snapshot comes from another graph. Restore it into an instance of the graph that it was taken from.",
    );
  }
  new Uint8Array(state.buffer).set(snapshot.subarray(HEADER_BYTES, end));
  return texts;
}
