import fc from "fast-check";
import { expect, test } from "vitest";
import { between, jointPose, SEEDED } from "../../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, motion, phaseOf, play, run, STEPS } from "../../testing/graphs.ts";
import { blend, degreesBetween } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig } from "../../testing/rigs.ts";

const rig = dialRig({
  one: dialClip(1, { travel: 1 }),
  two: dialClip(2, { mark: 1, travel: 6 }),
  still: { "dial.t": [[0, [0, 7, 0]]] },
});
const rootMotion = { joint: "root" };
const clips = { one: { events: [{ name: "one", time: 0.1 }] }, two: { events: [{ name: "two", time: 0.2 }] } };

function mix(weight, attributes = {}, a = motion("one"), b = motion("two")) {
  return { a, b, out: { type: "blend-two", attributes, inputs: { pose1: "a.pose", pose2: "b.pose", weight } } };
}

test("lerps translation, scale and morphs and nlerps rotation, in every lane of every group", () => {
  const poses = fc.array(fc.tuple(jointPose(), jointPose(), between(0, 1)), { minLength: 1, maxLength: 9 });
  const property = fc.property(poses, between(0, 1), fc.boolean(), (joints, weight, masked) => {
    fc.pre(joints.every(([a, b]) => degreesBetween(a.r, b.r) < 179));
    const clip = (side) => Object.assign({}, ...joints.map((joint, index) => held(`j${index}`, joint[side])));
    const skeleton = makeRig(Object.fromEntries(joints.map((_, index) => [`j${index}`, {}])), {
      one: clip(0),
      two: clip(1),
    });
    const mask = masked ? Object.fromEntries(joints.map(([, , share], index) => [`j${index}`, share])) : undefined;
    const hero = play(skeleton, mix(weight, { mask }));
    const morph = blend(joints.at(-1)[0], joints.at(-1)[1], weight).morph;
    for (const [index, [a, b, share]] of joints.entries()) {
      expectJoint(jointOf(hero, `j${index}`), { ...blend(a, b, masked ? weight * share : weight), morph });
    }
  });
  fc.assert(property, SEEDED);
});

test("both inputs advance at every weight", () => {
  for (const weight of [0, 1]) {
    const hero = play(rig, mix(weight));
    run(hero, 0.5);
    expectNear([phaseOf(hero, "a"), phaseOf(hero, "b")], [0.5, 0.25]);
  }
});

test("one wired pose passes through, in either port and at any weight", () => {
  for (const inputs of [
    { pose1: "b.pose", weight: 1 },
    { pose2: "b.pose", weight: 0 },
  ]) {
    const hero = play(rig, { b: motion("two"), out: { type: "blend-two", inputs } }, { rootMotion });
    expectNear(run(hero, 0.5).t, [0, 0, 1.5]);
    expectNear(jointOf(hero, "dial").t, [0.5, 1, 0]);
  }
});

test.each(STEPS)("full-clip sync blends frequencies and speeds, in steps of %f", (dt) => {
  const hero = play(rig, mix(0.5, { syncMode: "full-clip" }, motion("one"), motion("two", { playSpeed: 2 })));
  run(hero, 1.5, dt);
  const cycles = 1.5 * 1.5 * 0.75;
  expectNear([phaseOf(hero, "a"), phaseOf(hero, "b")], [cycles % 1, cycles % 1]);
});

test("a still pose in a synced blend neither slows nor freezes the other", () => {
  for (const [a, b, moving] of [
    [motion("still"), motion("two"), "b"],
    [motion("two"), motion("still"), "a"],
  ]) {
    const hero = play(rig, mix(0.9, { syncMode: "full-clip" }, a, b));
    run(hero, 0.5);
    expectNear(phaseOf(hero, moving), 0.25);
  }
});

test("sync from above stops at a blend that is not synced itself", () => {
  const { out: inner, ...sources } = mix(0.5);
  const out = {
    type: "blend-two",
    attributes: { syncMode: "full-clip" },
    inputs: { pose1: "inner.pose", pose2: "c.pose", weight: 0.5 },
  };
  const hero = play(rig, { ...sources, inner, c: motion("two"), out });
  run(hero, 0.5);
  expectNear(
    ["a", "b", "c"].map((path) => phaseOf(hero, path)),
    [0.5, 0.25, 0.5],
  );
});

test("but it passes through a masked or additive layer to the base, and leaves the layer free", () => {
  for (const inner of [mix(0.5, { mask: { dial: 1 } }).out, { ...mix(0.5).out, type: "blend-two-additive" }]) {
    const out = {
      type: "blend-two",
      attributes: { syncMode: "full-clip" },
      inputs: { pose1: "c.pose", pose2: "inner.pose" },
    };
    const hero = play(rig, { a: motion("one"), b: motion("one"), inner, c: motion("two"), out });
    run(hero, 0.5);
    expectNear([phaseOf(hero, "a"), phaseOf(hero, "b")], [0.25, 0.5]);
  }
});

test.each([
  ["blend", undefined, 1.5],
  ["source", undefined, 1],
  ["target", undefined, 3],
  ["blend", { root: 0.5 }, 1.25],
  ["blend", { dial: 1 }, 1],
  ["source", { dial: 1 }, 1],
  ["target", { dial: 1 }, 0],
])("extraction mode %s under the mask %j travels %f m", (extractionMode, mask, metres) => {
  expectNear(run(play(rig, mix(0.25, { extractionMode, mask }), { rootMotion }), 1).t, [0, 0, metres]);
});

test.each([
  ["most-active", 0.5, { one: 0.5 }],
  ["most-active", 0.75, { two: 0.75 }],
  ["both-nodes", 0.25, { one: 0.75, two: 0.25 }],
  ["both-nodes", 1, { two: 1 }],
  ["leader-node-only", 0.75, { one: 0.25 }],
  ["follower-node-only", 0.25, { two: 0.25 }],
  ["none", 0.5, {}],
])("filter %s at weight %f passes %j", (eventFilterMode, weight, expected) => {
  const { events } = run(play(rig, mix(weight, { eventFilterMode }), { clips }), 0.5);
  expect(events.map((event) => [event.name, event.weight])).toEqual(Object.entries(expected));
});

test("under a mask at full weight, Pose 1 still shows and fires its events", () => {
  const hero = play(rig, mix(1, { mask: { root: 1 } }), { clips });
  expect(run(hero, 0.5).names).toEqual(["one", "two"]);
  expectNear(jointOf(hero, "dial").t, [0.5, 0, 0]);
});
