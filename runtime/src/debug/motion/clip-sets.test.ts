import { expect, test } from "vitest";
import { motion, play } from "../../testing/graphs.ts";
import { makeRig } from "../../testing/rigs.ts";
import { MotionChecks, Recorder } from "../index.ts";

const bent = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
const bending = (...keys) => ({ "arm.r": keys.map(([time, degrees]) => [time, bent(degrees)]) });
const gliding = (height) => ({
  "foot.t": [
    [0, [0, height, 0]],
    [0.5, [0, height, 0.3]],
    [1, [0, height, 0]],
  ],
});
const rig = makeRig(
  { root: {}, arm: { parent: "root", t: [0, 1, 0] }, foot: { parent: "root" } },
  {
    Closed: bending([0, 0], [0.5, 12], [1, 0]),
    Open: bending([0, 0], [1, 5]),
    Flat: { "foot.t": [0, 1].map((time) => [time, [0, 0, 0]]) },
    Heeled: gliding(0.025),
  },
);

/** Plays a clip for 1.5 s, and a set's replacement for as long. */
function findingsAcross(clip, replacement, options) {
  const hero = play(rig, { out: motion(clip) }, { clipSets: { other: { [clip]: replacement } } });
  const recorder = new Recorder(hero);
  for (let frame = 1; frame <= 180; frame++) {
    if (frame === 91) hero.useClipSet("other", options);
    hero.update(1 / 60);
    hero.localPose();
  }
  const checks = new MotionChecks(recorder, { feet: ["foot"] });
  checks.update();
  return checks.findings;
}

test.each([
  ["Closed", "Open", 2],
  ["Open", "Closed", 1],
])("with %s replaced by %s, only the open loop's lap at %d s jumps", (clip, replacement, seconds) => {
  const [{ kind, amount, frames }, ...others] = findingsAcross(clip, replacement);
  expect([kind, others]).toEqual(["loop", []]);
  expect(amount).toBeCloseTo(5, 3);
  expect(frames.map((frame) => Math.round(frame / 60))).toEqual([seconds]);
});

test("a foot is planted as high as the set's own clip has it", () => {
  expect(findingsAcross("Flat", "Heeled", { duration: 0 }).map(({ kind }) => kind)).toContain("slide");
});
