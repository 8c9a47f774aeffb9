import fc from "fast-check";
import { expect, test } from "vitest";
import { FreeList } from "./free-list.ts";

const START = 16;

test("takes the lowest range that fits, as a map of every address would, and ends empty", () => {
  const steps = fc.array(fc.oneof(fc.record({ take: fc.integer({ min: 1, max: 9 }) }), fc.record({ give: fc.nat() })), {
    maxLength: 80,
    size: "max",
  });
  fc.assert(
    fc.property(steps, (some) => {
      const list = new FreeList(START);
      const used = Buffer.alloc(1024).fill(1, 0, START);
      const [held, taken, lowest] = [[], [], []];
      for (const { take, give } of some) {
        if (take) {
          const start = used.indexOf(Buffer.alloc(take));
          taken.push(list.take(take));
          lowest.push(start);
          used.fill(1, start, start + take);
          held.push([start, take]);
        } else if (held.length > 0) {
          const [[start, size]] = held.splice(give % held.length, 1);
          list.give(start, size);
          used.fill(0, start, start + size);
        }
        expect(list.top).toBe(used.lastIndexOf(1) + 1);
      }
      expect(taken).toEqual(lowest);
      for (const [start, size] of held) list.give(start, size);
      expect(list.top).toBe(START);
    }),
    { seed: 1, numRuns: 200 },
  );
});
