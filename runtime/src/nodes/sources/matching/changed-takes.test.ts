import { expect, test } from "vitest";
import { apart } from "../../../testing/controllers.ts";
import { positionOf, run } from "../../../testing/graphs.ts";
import { LOOPS, playMatching, settle, WALK } from "./testing/takes.ts";

/** The furthest that a hand or a foot goes in one of so many frames, the first of which follows `change`. */
function longestMove(hero, frames, change = () => {}) {
  const limbs = () => ["hand.L", "foot.L", "foot.R"].map((joint) => positionOf(hero, joint));
  let [before, longest] = [limbs(), 0];
  change();
  for (let frame = 0; frame < frames; frame++) {
    run(hero, 1 / 60);
    const now = limbs();
    longest = Math.max(longest, ...now.map((at, limb) => apart(at, before[limb])));
    before = now;
  }
  return longest;
}

const walking = playMatching(LOOPS, {}, { clipSets: { low: { Walk: "CrouchWalk" } } }).graph;
const swapTo = (...edit) => {
  const { graph } = playMatching(...edit);
  return (hero) => hero.swap(graph);
};

test.each([
  ["another list", swapTo(["Idle", "Walk"])],
  ["another clip under one id", swapTo(LOOPS, {}, { clips: { Walk: { animation: "CrouchWalk" } } })],
  ["a trimmed take", swapTo(LOOPS, {}, { clips: { Walk: { trim: { start: 0.4 } } } })],
  ["a clip set", (hero) => hero.useClipSet("low")],
])("a change to %s moves no limb much faster than the walk does", (_, change) => {
  for (const share of [0, 0.25, 0.5, 0.75]) {
    const hero = walking.createInstance();
    settle(hero, [0, 0, WALK.speed]);
    const usual = longestMove(hero, 60 * WALK.duration * (1 + share));
    expect(longestMove(hero, 4, () => change(hero))).toBeLessThan(1.5 * usual);
  }
});
