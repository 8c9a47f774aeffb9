import { expect, test } from "vitest";
import { expectNear, jointOf, motion, phaseOf, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";
import { blendN } from "./blend-n.ts";

const rig = dialRig({
  a: dialClip(1, { travel: 1 }),
  b: dialClip(2, { mark: 10, travel: 4 }),
  c: dialClip(4, { mark: 30, travel: 16 }),
});
const clips = Object.fromEntries(["a", "b", "c"].map((name) => [name, { events: [{ name, time: 0.1 }] }]));
const settings = { parameters: { x: 0 }, rootMotion: { joint: "root" }, clips };

function nodes(attributes) {
  const inputs = { pose0: "a.pose", pose3: "b.pose", pose9: "c.pose", weight: "p.x" };
  return { a: motion("a"), b: motion("b"), c: motion("c"), out: { type: "blend-n", attributes, inputs } };
}

function playAt(x, attributes = {}) {
  const hero = play(rig, nodes({ thresholds: [-1, 0, 4], ...attributes }), settings);
  hero.set("x", x);
  return hero;
}

const phases = (hero) => ["a", "b", "c"].map((path) => phaseOf(hero, path));

test.each([
  [-5, 0, 1],
  [-0.75, 2.5, 1.25],
  [0, 10, 2],
  [1, 15, 2.5],
  [9, 30, 4],
])("at %f the nearer pose weighs more: mark %f, %f m/s", (x, mark, speed) => {
  const hero = playAt(x);
  expectNear(run(hero, 0.5).t, [0, 0, speed / 2]);
  expectNear(jointOf(hero, "dial").t, [0.5, mark, 0]);
});

test("with no thresholds, the poses are spread from 0 to 1", () => {
  expectNear(jointOf(playAt(0.75, { thresholds: [] }), "dial").t[1], 20);
});

test("unsynced, only the active pair advances, each at its own speed", () => {
  const hero = playAt(1);
  run(hero, 0.5);
  expectNear(phases(hero), [0, 0.25, 0.125]);
});

test.each(STEPS)("synced, a pose joins in phase and no travel is lost, in steps of %f", (dt) => {
  const hero = playAt(-1, { syncMode: "full-clip" });
  run(hero, 0.25, dt);
  hero.set("x", 2);
  const cycles = 1.5 * (0.5 / 2 + 0.5 / 4);
  expectNear(run(hero, 1.5, dt).t, [0, 0, 10 * cycles]);
  expectNear(phases(hero), [0.25 + cycles, 0.25 + cycles, 0.25 + cycles]);
});

test.each([
  ["both-nodes", 0, ["b"]],
  ["follower-node-only", 0, ["b"]],
  ["both-nodes", 1, ["b", "c"]],
  ["most-active", 1, ["b"]],
  ["most-active", 3, ["c"]],
  ["none", 1, []],
])("filter %s at %f passes %j", (eventFilterMode, x, names) => {
  expect(run(playAt(x, { eventFilterMode }), 0.5, 0.5).names).toEqual(names);
});

test("synced, a pose that takes no sync does not make its neighbour jump", () => {
  const tree = nodes({ thresholds: [-1, 0, 4], syncMode: "full-clip" });
  const b = { type: "blend-two", inputs: { pose1: "own.pose", pose2: "own.pose" } };
  const hero = play(rig, { ...tree, own: motion("b"), b }, { ...settings, parameters: { x: 4 } });
  run(hero, 1);
  hero.set("x", 3);
  hero.update(0);
  expectNear(phases(hero), [0.25, 0.5, 0.25]);
});

test("a falling threshold is named, and the node plays on", () => {
  const { hero, problems } = playTolerantly(rig, nodes({ thresholds: [0, 2, 1] }), settings);
  hero.set("x", 1);
  expect(problems).toEqual(["warning same-position"]);
  expectNear(jointOf(hero, "dial").t[1], 5);
});

test("a new wire takes the middle of its neighbours, and Evenly Distribute respaces the inner ones", () => {
  const wired = ["pose0", "pose1", "pose2"];
  expect(blendN.onRewire({ thresholds: [1, 5] }, ["pose0", "pose2"], wired)).toEqual({ thresholds: [1, 3, 5] });
  expect(blendN.actions["Evenly Distribute"].apply({ thresholds: [0, 1, 8] }, wired)).toEqual({
    thresholds: [0, 4, 8],
  });
});
