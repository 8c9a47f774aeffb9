import { expect, test } from "vitest";
import { garbagePerCall } from "../../testing/allocation.ts";
import { playMatching, stickAt, TAKES } from "./matching/testing/takes.ts";

test("a character that is steered, placed and posed allocates nothing", () => {
  const { hero } = playMatching(TAKES);
  const sticks = Array.from({ length: 14 }, (_, hold) => Float64Array.from(stickAt(90 * hold)));
  const position = new Float64Array(3);
  let frame = 0;
  const work = () => {
    hero.set("velocity", sticks[(frame++ >> 6) % sticks.length]);
    hero.update(0.015625);
    hero.place(position);
    hero.modelMatrices();
  };
  // The code for a jump runs about once a second, so it takes this long to be optimised.
  for (let warm = 0; warm < 100_000; warm++) work();
  expect(garbagePerCall(work)).toBe(0);
});
