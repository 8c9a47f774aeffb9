import { expect, test } from "vitest";
import { runTarget } from "./run.ts";
import { quickTargets } from "./targets.ts";

const SEED = 1;
const CASES = 48;
/** All of their cases are legal, or cannot be told from legal ones. */
const neverRefused = ["play", "ragdolls", "forged-snapshot"];

test.each(Object.keys(quickTargets))("a short run of %s finds no fault", async (name) => {
  const { tally, faults } = await runTarget(name, SEED, name === "play" || name === "ragdolls" ? 8 : CASES);
  expect(faults).toEqual([]);
  // A target whose inputs all stop at the first check, or are never damaged, would find nothing.
  expect(tally.accepted).toBeGreaterThan(0);
  expect(tally.refused > 0).toBe(!neverRefused.includes(name));
});
