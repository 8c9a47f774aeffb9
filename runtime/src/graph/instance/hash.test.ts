import { expect, test } from "vitest";
import { hashOf } from "./hash.ts";

const flipped = (bytes, ...bits) => {
  const copy = bytes.slice();
  for (const bit of bits) copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
};

test.each([
  ["zeros", new Uint8Array(51)],
  ["numbers", new Uint8Array(Float64Array.of(1, -1, 0.5, 0, 1, 1e9, 0.1).buffer)],
])("any one or two flipped bits among %s change the hash", (_, bytes) => {
  const bits = Array.from({ length: 8 * bytes.length }, (_, bit) => bit);
  const unnoticed = bits.flatMap((first) =>
    [[first], ...bits.slice(first + 1).map((second) => [first, second])].filter(
      (some) => hashOf(flipped(bytes, ...some)) === hashOf(bytes),
    ),
  );
  expect(unnoticed).toEqual([]);
});

test("runs of zeros differ by their length and by the seed", () => {
  const hashes = [0, 1].flatMap((seed) => Array.from({ length: 100 }, (_, size) => hashOf(new Uint8Array(size), seed)));
  expect(new Set(hashes).size).toBe(200);
});

test("only the bytes count, wherever they lie in their buffer", () => {
  const bytes = Uint8Array.from({ length: 45 }, (_, at) => 7 * at);
  for (const start of [1, 2, 3, 4]) expect(hashOf(bytes.subarray(start, 40))).toBe(hashOf(bytes.slice(start, 40)));
});
