/** One round of xxHash32. It is one to one in each argument, so a change to a single word always shows. */
function mix(hash: number, word: number): number {
  const sum = hash + Math.imul(word, 0x85ebca77);
  return Math.imul((sum << 13) | (sum >>> 19), 0x9e3779b1);
}

/** A 32-bit hash against accidents, not forgery. It mixes four words at a time, which the processor overlaps. */
export function hashOf(bytes: Uint8Array, seed = 0): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let a = seed | 0;
  let b = 1;
  let c = 2;
  let d = 3;
  let at = 0;
  for (; at <= length - 16; at += 16) {
    a = mix(a, view.getInt32(at, true));
    b = mix(b, view.getInt32(at + 4, true));
    c = mix(c, view.getInt32(at + 8, true));
    d = mix(d, view.getInt32(at + 12, true));
  }
  for (; at < length; at++) a = mix(a, bytes[at]!);
  return mix(mix(mix(mix(a, b), c), d), length);
}
