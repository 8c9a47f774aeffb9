import { describe, expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { expectNear, motion, phaseOf, play, run } from "../../testing/graphs.ts";
import { go, machine } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({
  still: { "dial.t": [[0, [0, 0, 0]]] },
  idle: dialClip(2.3),
  walk: dialClip(1),
  run: dialClip(0.7),
  other: dialClip(1.3),
});
const feet = (left, right) => ({ markers: [left, right].map((time, foot) => ({ name: `foot ${foot}`, time })) });
const settings = {
  parameters: { x: 0, on: false },
  clips: { walk: feet(0.1, 0.55), run: feet(0.3, 0.6), other: feet(0.5, 1.2) },
};

const space = (first) => (syncMode) => {
  const clips = [first, { clip: "walk" }, { clip: "run" }].map((clip, position) => ({ ...clip, position }));
  return { inner: { type: "blend-space-1d", attributes: { syncMode, clips }, inputs: { x: "p.x" } } };
};
const blendN = (first) => (syncMode) => ({
  a: motion(first),
  b: motion("walk"),
  c: motion("run"),
  inner: {
    type: "blend-n",
    attributes: { syncMode, thresholds: [0, 1, 2] },
    inputs: { pose0: "a.pose", pose1: "b.pose", pose2: "c.pose", weight: "p.x" },
  },
});
const below = (nodes, syncMode, [pose1, pose2] = ["inner.pose", "other.pose"]) => ({
  ...nodes,
  other: motion("other"),
  out: { type: "blend-two", attributes: { syncMode }, inputs: { pose1, pose2, weight: 0.5 } },
});
const cyclesBetween = (a, b) => Math.abs(a - b - Math.round(a - b));

/** The furthest that a clip with weight moves in one update, while x sweeps to and fro. */
function largestPhaseStep(nodes) {
  const hero = play(rig, nodes, settings);
  let [before, largest] = [new Map(), 0];
  for (let update = 0; update < 900; update++) {
    hero.set("x", 1 + 1.3 * Math.sin(update / 97));
    hero.update(1 / 60);
    const shown = Object.keys(nodes)
      .map((path) => inspectNode(hero, path))
      .flatMap((node) => (node.weight > 0 ? (node.clips ?? []) : []))
      .filter(({ clip }) => clip !== "still");
    for (const { clip, phase } of shown) largest = Math.max(largest, cyclesBetween(phase, before.get(clip) ?? phase));
    before = new Map(shown.map(({ clip, phase }) => [clip, phase]));
  }
  return largest;
}

describe.each([
  ["a space with a still clip", space({ clip: "still" })],
  ["a space with an unsynced clip", space({ clip: "idle", synced: false })],
  ["a Blend N", blendN("idle")],
  ["a Blend N with a still pose", blendN("still")],
])("below a synced blend, %s", (_, inner) => {
  test.each(["disabled", "full-clip", "event-track"])("with sync %s makes no clip jump", (mode) => {
    for (const outer of ["full-clip", "event-track"]) {
      // An update is 0.024 of the shortest clip, and catching up adds half.
      expect(largestPhaseStep(below(inner(mode), outer))).toBeLessThan(0.05);
      expect(largestPhaseStep(below(inner(mode), outer, ["other.pose", "inner.pose"]))).toBeLessThan(0.05);
    }
  });
});

test.each([1 / 144, 1 / 24])(
  "a follower makes up half a cycle per cycle on a machine's new clock, in steps of %f",
  (dt) => {
    const inner = machine({ first: motion("walk"), second: motion("walk") }, [
      go("first", "second", "on", { duration: 0 }),
    ]);
    const hero = play(rig, below({ inner }, "full-clip"), settings);
    const gap = () => cyclesBetween(phaseOf(hero, "other"), phaseOf(hero, "inner/second"));
    const cycle = 1 / (0.5 / 1 + 0.5 / 1.3);
    run(hero, 0.4 * cycle, dt);
    hero.set("on", true);
    hero.update(0);
    run(hero, 0.2 * cycle, dt);
    expectNear(gap(), 0.3);
    run(hero, 0.7 * cycle, dt);
    expectNear(gap(), 0);
  },
);
