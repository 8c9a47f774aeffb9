import fc from "fast-check";
import { expect, test } from "vitest";
import { Allocations } from "../../../pose/allocations.ts";
import { BARRED, FEATURE_COUNT, LARGEST_FEATURE, SearchIndex } from "./search-index.ts";

function plainScan(features, biases, query, limit, shift) {
  let [best, least] = [-1, limit];
  for (const [row, bias] of biases.entries()) {
    const squares = query.map((value, at) => (value - features[row * FEATURE_COUNT + at]) ** 2);
    const [path, pose] = [squares.slice(0, 12), squares.slice(12)].map((part) => part.reduce((a, b) => a + b));
    const cost = bias + path + Math.floor(pose / 2 ** shift);
    if (cost < least) [best, least] = [row, cost];
  }
  return best;
}

function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const inRange = (value) => Math.max(-LARGEST_FEATURE, Math.min(LARGEST_FEATURE, Math.round(value)));

test("the search finds the row that a plain float64 scan finds", () => {
  const cases = fc.record({
    seed: fc.nat(),
    rows: fc.oneof(fc.integer({ min: 1, max: 1200 }), fc.constantFrom(1, 15, 16, 17, 64, 255, 256, 257, 512)),
    // From rows that tie, over smooth motion, to noise at the ends of the range.
    pace: fc.constantFrom(0, 0.6, 10, 100, 20_000),
    barred: fc.constantFrom(0, 0, 0.3, 0.97, 1),
  });
  let found = 0;
  fc.assert(
    fc.property(cases, ({ seed, rows, pace, barred }) => {
      const random = randomFrom(seed);
      const moved = (value, by = pace) => inRange(value + by * (2 * random() - 1));
      const features = new Int16Array(rows * FEATURE_COUNT);
      for (const at of features.keys()) features[at] = moved(features[at - FEATURE_COUNT] ?? 0);
      const biases = Int32Array.from({ length: rows }, () =>
        random() < barred ? BARRED : random() < 0.2 ? random() * pace * 100 : 0,
      );
      const allocations = new Allocations();
      const index = new SearchIndex(features, allocations);
      const address = index.addBiases(biases);
      const first = Math.floor(random() * rows);
      index.raise(address, first, first + 20, 500);
      const raised = biases.map((bias, row) => (row >= first && row <= first + 20 ? bias + 500 : bias));
      for (let search = 0; search < 6; search++) {
        const near = Math.floor(random() * rows) * FEATURE_COUNT;
        const query = Array.from(features.subarray(near, near + FEATURE_COUNT), (value) => moved(value, search * pace));
        const limit = search % 2 === 0 ? BARRED : Math.min(BARRED, Math.ceil(random() * 20 * (search * pace) ** 2));
        index.query.set(query);
        index.poseShift = search < 3 ? 0 : search - 2;
        const row = index.search(address, limit);
        expect(row).toBe(plainScan(features, raised, query, limit, index.poseShift));
        found += Number(row >= 0);
      }
      allocations.release();
    }),
    { numRuns: 200 },
  );
  expect(found).toBeGreaterThan(400);
});
