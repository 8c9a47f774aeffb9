import fc from "fast-check";
import { expect, test } from "vitest";
import { jointPose, SEEDED } from "../../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, motion, play, run } from "../../testing/graphs.ts";
import { subtract } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig } from "../../testing/rigs.ts";

const nodes = {
  a: motion("a"),
  b: motion("b"),
  out: { type: "pose-subtract", inputs: { pose1: "a.pose", pose2: "b.pose" } },
};
const difference = (a, b) =>
  jointOf(play(makeRig({ arm: {} }, { a: held("arm", a), b: held("arm", b) }), nodes), "arm");
const rig = dialRig({ a: dialClip(1, { mark: 3, travel: 2 }), b: dialClip(1, { mark: 1, travel: 5 }) });

test("gives the difference of two poses", () => {
  fc.assert(
    fc.property(jointPose(), jointPose(), (a, b) => expectJoint(difference(a, b), subtract(a, b))),
    SEEDED,
  );
});

test("a reference scaled to nothing gives scale 1", () => {
  expectNear(difference({ s: [2, 3, 4] }, { s: [0, 1, 2] }).s, [1, 3, 2]);
});

test("root motion and events are Pose 1's own", () => {
  const clips = { a: { events: [{ name: "a", time: 0.5 }] }, b: { events: [{ name: "b", time: 0.5 }] } };
  const { t, names } = run(play(rig, nodes, { clips, rootMotion: { joint: "root" } }), 1);
  expectNear(t, [0, 0, 2]);
  expect(names).toEqual(["a"]);
});

test("disabled, or without Pose 2, it passes Pose 1 as a full pose", () => {
  for (const change of [{ disabled: true }, { inputs: { pose1: "a.pose" } }]) {
    const hero = play(rig, { ...nodes, out: { ...nodes.out, ...change } });
    hero.update(0.25);
    expectNear(jointOf(hero, "dial").t, [0.25, 3, 0]);
  }
});
