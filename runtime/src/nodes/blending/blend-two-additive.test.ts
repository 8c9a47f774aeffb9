import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { between, jointPose, SEEDED } from "../../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, motion, phaseOf, play, run } from "../../testing/graphs.ts";
import { about, add, degreesBetween, IDENTITY, product } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig, ramp } from "../../testing/rigs.ts";

const base = { t: [1, 2, 3], r: about("z", 90), s: [1, 2, 1], morph: 0.25 };
const delta = { t: [0.5, -1, 0], r: about("x", 90), s: [2, 1, 0.5], morph: 0.5 };
const both = (pose) => ({ ...held("arm", pose), ...held("hand", pose) });
const rig = makeRig({ arm: {}, hand: { parent: "arm" } }, { base: both(base), delta: both(delta) });

function layer(weight, attributes = {}, [first, second] = ["base", "delta"]) {
  const out = { type: "blend-two-additive", attributes, inputs: { pose1: "a.pose", pose2: "b.pose", weight } };
  return { a: motion(first), b: motion(second), out };
}

describe("the pose", () => {
  test("is Pose 1 + Pose 2 × Weight", () => {
    const property = fc.property(jointPose(), jointPose(170), between(0, 1), (first, second, weight) => {
      const hero = play(makeRig({ arm: {} }, { base: held("arm", first), delta: held("arm", second) }), layer(weight));
      expectJoint(jointOf(hero, "arm"), add(first, second, weight));
    });
    fc.assert(property, SEEDED);
  });

  test("at weight 0, below it or unwired, Pose 2 has no effect at all", () => {
    const alone = play(rig, { out: motion("base") }).localPose();
    for (const weight of [0, -2, undefined]) expect(play(rig, layer(weight)).localPose()).toEqual(alone);
  });

  test("at weight 1 or above, Pose 2 is added in full, its rotation on the right", () => {
    const expected = { t: [1.5, 1, 3], r: product(base.r, delta.r), s: [2, 2, 0.5], morph: 0.75 };
    for (const weight of [1, 5]) expectJoint(jointOf(play(rig, layer(weight)), "arm"), expected);
  });

  test("does not jump as the weight reaches 1", () => {
    const [near, full] = [0.999, 1].map((weight) => jointOf(play(rig, layer(weight)), "arm").r);
    expect(degreesBetween(near, full)).toBeLessThan(0.1);
  });

  test.each([
    ["a Float Constant", "w.output", { type: "float-constant", attributes: { constantValue: 0.4 } }],
    ["a parameter", "p.amount", undefined],
    ["Smoothing", "w.result", { type: "smoothing", inputs: { dest: "p.amount" } }],
  ])("takes its weight from %s", (_, wire, w) => {
    const hero = play(rig, { ...layer(wire), w }, { parameters: { amount: 0.4 } });
    hero.update(0.1);
    expectJoint(jointOf(hero, "arm"), add(base, delta, 0.4));
  });

  test("expects an additive Pose 2, so a full pose comes back only after the bind pose is subtracted", () => {
    const property = fc.property(jointPose(), jointPose(), (bind, pose) => {
      const hero = play(makeRig({ arm: bind }, { pose: held("arm", pose) }, bind.morph), {
        rest: { type: "bind-pose" },
        full: motion("pose"),
        difference: { type: "pose-subtract", inputs: { pose1: "full.pose", pose2: "rest.pose" } },
        out: { type: "blend-two-additive", inputs: { pose1: "rest.pose", pose2: "difference.pose", weight: 1 } },
      });
      expectJoint(jointOf(hero, "arm"), pose);
    });
    fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });

  test("a mask scales the weight per joint, implies no children, and leaves morphs at the layer's weight", () => {
    const hero = play(rig, layer(0.8, { mask: "half" }), { masks: { half: { arm: 0.5 } } });
    expectJoint(jointOf(hero, "arm"), { ...add(base, delta, 0.4), morph: 0.25 + 0.8 * 0.5 });
    expectJoint(jointOf(hero, "hand"), { ...base, morph: undefined });
  });

  test("a Pose 2 that is disabled or has no clip adds nothing", () => {
    for (const b of [{ ...motion("delta"), disabled: true }, { type: "motion" }]) {
      const boned = makeRig({ arm: { t: [0, 1, 0] } }, { base: held("arm", base), delta: held("arm", delta) });
      expectJoint(jointOf(play(boned, { ...layer(1), b }), "arm"), base);
    }
  });

  test("without Pose 2 it passes Pose 1, and without Pose 1 it adds to the bind pose", () => {
    const only = (inputs) => jointOf(play(rig, { ...layer(0), out: { type: "blend-two-additive", inputs } }), "arm");
    expectJoint(only({ pose1: "a.pose", weight: 1 }), base);
    expectJoint(only({ pose2: "b.pose", weight: 0.5 }), add(IDENTITY, delta, 0.5));
    expectJoint(only({}), IDENTITY);
  });
});

describe("root motion", () => {
  const travelling = (to, degrees) => ({
    "root.t": ramp(1, [0, 0, 0], to),
    "root.r": ramp(1, IDENTITY.r, about("y", degrees)),
  });
  const S = { ...IDENTITY, t: [0, 0, 2], r: about("y", 30) };
  const T = { ...IDENTITY, t: [1, 0, 0.5], r: about("y", -80) };
  const walker = dialRig({ base: travelling(S.t, 30), delta: travelling(T.t, -80) });
  const rows = [
    ["blend", "in", add(S, T, 0.25)],
    ["source", "in", S],
    ["target", "in", T],
    ["blend", "out of", S],
    ["source", "out of", S],
    ["target", "out of", S],
  ];

  test.each(rows)("extraction mode %s, with the root %s the mask", (extractionMode, where, { t, r }) => {
    for (const mask of where === "in" ? [undefined, {}, { root: 1 }] : [{ dial: 1 }, { root: 0, dial: 1 }]) {
      const hero = play(walker, layer(0.25, { extractionMode, mask }), { rootMotion: { joint: "root" } });
      hero.update(1);
      expectJoint(hero.rootMotion, { t, r });
    }
  });

  test("Target ignores the weight, even 0", () => {
    const hero = play(walker, layer(0, { extractionMode: "target" }), { rootMotion: { joint: "root" } });
    hero.update(1);
    expectNear(hero.rootMotion.t, T.t);
  });
});

describe("timing and events", () => {
  const clocks = dialRig({ base: dialClip(1), delta: dialClip(4) });
  const clips = { base: { events: [{ name: "base", time: 0.1 }] }, delta: { events: [{ name: "delta", time: 0.2 }] } };

  test("synced, Pose 2 stretches to Pose 1, whose tempo the weight never changes", () => {
    const [free, synced] = ["disabled", "full-clip"].map((syncMode) => play(clocks, layer(0.7, { syncMode })));
    for (const hero of [free, synced]) run(hero, 0.6);
    expectNear([phaseOf(free, "a"), phaseOf(free, "b")], [0.6, 0.15]);
    expectNear([phaseOf(synced, "a"), phaseOf(synced, "b")], [0.6, 0.6]);
  });

  test.each([
    [undefined, 0.9, ["base", "delta"]],
    ["most-active", 0.9, ["base", "delta"]],
    ["leader-node-only", 0.9, ["base"]],
    ["follower-node-only", 0.1, ["delta"]],
    ["none", 0.5, []],
    ["both-nodes", 0, ["base"]],
  ])("filter %s at weight %f passes %j", (eventFilterMode, weight, names) => {
    expect(run(play(clocks, layer(weight, { eventFilterMode }), { clips }), 0.5).names).toEqual(names);
  });
});
