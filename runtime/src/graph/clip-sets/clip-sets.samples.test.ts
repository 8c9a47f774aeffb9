import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { motion, play } from "../../testing/graphs.ts";
import { degreesBetween } from "../../testing/pose-model.ts";

const rig = await readGltf(readFileSync("../shared/samples/characters/kaykit-knight/Knight.glb"));
const clipSets = { greatsword: { Idle: "2H_Melee_Idle" } };

/** The most degrees that any joint turns in one update, around a change of weapon. */
function largestTurn(duration, rate) {
  const hero = play(rig, { out: motion("Idle") }, { clipSets });
  const rotations = () => rig.joints.map((_, joint) => [...hero.localPose().subarray(10 * joint + 3, 10 * joint + 7)]);
  let [before, largest] = [rotations(), 0];
  for (let update = 0; update < rate; update++) {
    if (update === rate / 4) hero.useClipSet("greatsword", { duration });
    hero.update(1 / rate);
    const now = rotations();
    largest = Math.max(largest, ...now.map((rotation, joint) => degreesBetween(rotation, before[joint])));
    before = now;
  }
  return largest;
}

test.each([24, 60, 144])("at %i updates a second, the knight's weapon swap is spread over its fade", (rate) => {
  const cut = largestTurn(0, rate);
  expect(cut).toBeGreaterThan(60);
  // A smooth step's steepest slope is 1.5, and blending rotations along a chord adds up to a third.
  expect(largestTurn(0.2, rate)).toBeLessThan((cut * 2) / 0.2 / rate);
});
