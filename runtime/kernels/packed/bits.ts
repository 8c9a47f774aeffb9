// Reads what runtime/src/packed/write/bit-writer.ts writes: bits, the lowest of each byte first.
const LONGEST_UNARY: u32 = 20;

let first: usize = 0;
let at: u64 = 0;
let end: u64 = 0;

/** Eight more bytes must be there to read. */
export function beginBits(stream: usize, bytes: u32): void {
  first = stream;
  at = 0;
  end = <u64>bytes << 3;
}

/** Whether what was read ended in the last byte. */
export function wereBitsEnough(): bool {
  return at <= end && end - at < 8;
}

/** At least the next 56 bits. Past the end, they are the same bits again. */
@inline
function peek(): u64 {
  const from = min(at, end);
  return load<u64>(first + <usize>(from >> 3)) >> (from & 7);
}

@inline
export function bits(count: u32): u32 {
  const value = peek() & ((<u64>1 << count) - 1);
  at += count;
  return <u32>value;
}

/** A whole number from 0, in a code that suits those of about 2 to the power of `size`. */
export function rice(size: u32): u32 {
  const unary = ctz(<u32>peek() | (1 << LONGEST_UNARY));
  at += unary + 1;
  return unary < LONGEST_UNARY ? (unary << size) + bits(size) : bits(32);
}
