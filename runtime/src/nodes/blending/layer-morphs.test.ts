import { describe, expect, test } from "vitest";
import { expectNear, motion, play, playTolerantly } from "../../testing/graphs.ts";
import { go, largestStep, machine, trace } from "../../testing/machines.ts";
import { held, makeRig } from "../../testing/rigs.ts";

// Five, so that they fill more than one vector. Two meshes have a smile, and the brow rests at 0.3.
const MORPHS = { blink: 0, smile: 0, jaw: 0, brow: 0.3, "smile ": 0 };
const REST = Object.values(MORPHS);
/** As in glTF, a clip with one morph has keys for all. */
const faces = { idle: [0.8, 0.1, 0, 0.7, 0.1], talk: [0, 1, 0.5, 0.3, 1], wink: [0.2, 0, 0, 0, 0], point: undefined };
const body = makeRig(
  { hips: {}, arm: { parent: "hips" } },
  Object.fromEntries(Object.keys(faces).map((name, index) => [name, held("arm", { t: [index, 0, 0] })])),
);
const trackOf = (weight, target) => ({
  channel: "morph",
  target,
  interpolation: "linear",
  times: Float32Array.of(0, 1),
  values: Float32Array.of(weight, weight),
});
const rig = {
  ...body,
  morphs: Object.entries(MORPHS).map(([name, bind], target) => ({ name: name.trim(), node: 2, target, bind })),
  animations: body.animations.map((clip) => ({
    ...clip,
    tracks: [...clip.tracks, ...(faces[clip.name] ?? []).map(trackOf)],
  })),
};

const mix = (a, b, weight) => a.map((value, index) => value + (b[index] - value) * weight);
/** What a clip shows over idle: its own weight wherever that is not the rest weight. */
const over = (clip) => (faces[clip] ?? REST).map((value, morph) => (value === REST[morph] ? faces.idle[morph] : value));
const arm = { arm: 1 };
const layered = (layer, weight, attributes = {}, type = "blend-two") => ({
  base: motion("idle"),
  layer,
  out: { type, attributes: { mask: arm, ...attributes }, inputs: { pose1: "base.pose", pose2: "layer.pose", weight } },
});
const morphsOf = (hero) => [...hero.morphWeights()];

describe.each(["talk", "wink", "point"])("a layer of %s plays its morphs and keeps the base's others", (clip) => {
  test.each([
    ["blend-two", {}],
    ["blend-two", { rotationSpace: "model" }],
    ["blend-two", { mask: { arm: 0.5 } }],
    ["blend-two", { mask: { arm: 0 } }],
    ["blend-two-legacy", {}],
  ])("in %s with %j", (type, attributes) => {
    for (const weight of [0, 0.25, 1])
      expectNear(
        morphsOf(play(rig, layered(motion(clip), weight, attributes, type))),
        mix(faces.idle, over(clip), weight),
      );
  });

  test("in Pose Mask", () => {
    const out = { type: "pose-mask", attributes: { mask0: arm }, inputs: { basePose: "a.pose", pose0: "b.pose" } };
    expectNear(morphsOf(play(rig, { a: motion("idle"), b: motion(clip), out })), over(clip));
  });

  test.each([arm, undefined])("in a Slot with the mask %j", (mask) => {
    const out = { type: "slot", attributes: { clips: [{ clip }], mask, fadeIn: 0 }, inputs: { pose: "a.pose" } };
    const hero = play(rig, { a: motion("idle"), out });
    hero.play("out", clip);
    hero.update(0.5);
    expectNear(morphsOf(hero), over(clip));
  });

  test("added, as a delta or from the bind pose", () => {
    const expected = faces.idle.map((value, morph) => value + 0.5 * ((faces[clip] ?? REST)[morph] - REST[morph]));
    const clips = { delta: { animation: clip, additive: "bind" } };
    expectNear(morphsOf(play(rig, layered(motion("delta"), 0.5, {}, "blend-two-additive"), { clips })), expected);
    expectNear(morphsOf(play(rig, layered(motion(clip), 0.5, { additiveBlend: true }, "blend-two-legacy"))), expected);
  });
});

test("a Morph Target node in a layer sets its morph, even to the rest weight", () => {
  const set = {
    type: "morph-target",
    attributes: { morphTarget: "blink" },
    inputs: { pose: "a.pose", morphWeight: 0 },
  };
  expectNear(morphsOf(play(rig, { a: motion("point"), ...layered(set, 0.25) })), faces.idle.with(0, 0.6));
});

test("a layer that mixes clips is the mix of what each would show", () => {
  const clips = ["talk", "wink", "point"].map((clip, index) => ({ clip, x: index % 2, y: index >> 1 }));
  const space = { type: "blend-space-2d", attributes: { clips }, inputs: { x: 0.3, y: 0.5 } };
  expectNear(morphsOf(play(rig, layered(space, 1))), mix(mix(over("talk"), over("wink"), 0.6), over("point"), 0.5));
});

test("a layer may have layers", () => {
  const inputs = { pose1: "a.pose", pose2: "b.pose", weight: 0.5 };
  const inner = { type: "blend-two", attributes: { mask: arm }, inputs };
  const hero = play(rig, { a: motion("talk"), b: motion("wink"), ...layered(inner, 1) });
  expectNear(morphsOf(hero), [0.5, 1, 0.5, 0.35, 1]);
});

test("a masked mix of deltas rests at no difference", () => {
  const clips = { a: { animation: "wink", additive: "bind" }, b: { animation: "talk", additive: "bind" } };
  const inputs = { pose1: "a.pose", pose2: "b.pose", weight: 1 };
  const inner = { type: "blend-two", attributes: { mask: arm }, inputs };
  const nodes = { a: motion("a"), b: motion("b"), ...layered(inner, 1, {}, "blend-two-additive") };
  expectNear(morphsOf(play(rig, nodes, { clips })), [1, 1.1, 0.5, 0.4, 1.1]);
});

describe("a machine as the layer", () => {
  const fade = (keys) => {
    const states = { point: motion("point"), wink: motion("wink") };
    const settings = { duration: 0.5, ...keys };
    const transitions = [
      go("point", "wink", "on", settings),
      go("wink", "point", [{ type: "parameter", parameter: "on", test: "==", value: false }], settings),
    ];
    const hero = play(rig, layered(machine(states, transitions), 1), { parameters: { on: false } });
    return trace(hero, 120, 1 / 60, morphsOf, (update) => hero.set("on", update >= 10 && update < 60));
  };

  test.each([{}, { blend: "inertialization" }, { mask: { arm: 0.5 } }])("fades smoothly both ways with %j", (keys) => {
    const frames = fade(keys);
    expectNear(frames[9], faces.idle);
    expectNear(frames[59], over("wink"));
    expectNear(frames[119], faces.idle);
    // The brow goes 0.7 in 30 updates, and an eased fade is at most 1.5 times as steep as an even one.
    for (const morph of REST.keys()) expect(largestStep(frames.map((frame) => frame[morph]))).toBeLessThan(0.0351);
  });

  test("a transition's mask gives a morph its own part of the time", () => {
    const [blink, , , brow] = fade({ mask: { blink: 0.25 } })[20];
    expectNear(blink, 0.2);
    expect(brow).toBeGreaterThan(0.35);
  });
});

test.each([
  [{ arm: 1, smile: 0 }, [0.8, 0.1, 0.25, 0.7, 0.1]],
  [{ arm: 1, smile: 0.5, blink: 1 }, [0.4, 0.325, 0.25, 0.7, 0.325]],
  [{ arm: 1, "*morphs": 0 }, faces.idle],
  [{ jaw: 1, "*morphs": 0 }, [0.8, 0.1, 0.25, 0.7, 0.1]],
])("the mask %j weighs the morphs that it names as it does joints", (mask, expected) => {
  const hero = play(rig, layered(motion("talk"), 0.5, { mask }));
  expectNear(morphsOf(hero), expected);
  expectNear(hero.localPose()[10], mask.arm ? 0.5 : 0);
});

test("a mask weighs an added morph too", () => {
  const nodes = layered(motion("talk"), 0.5, { additiveBlend: true, mask: { smile: 0, jaw: 0.5 } }, "blend-two-legacy");
  expectNear(morphsOf(play(rig, nodes)), faces.idle.with(2, 0.125));
});

test("a misspelt morph in a mask is named, with the nearest", () => {
  const { diagnostics } = playTolerantly(rig, layered(motion("talk"), 1, { mask: { blnk: 1 } }));
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(/morph target "blnk".*"blink"/)]);
});
