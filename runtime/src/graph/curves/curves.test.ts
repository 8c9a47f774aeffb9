import { expect, test } from "vitest";
import { compileTolerant } from "../../authoring.ts";
import { compareTest, createTest, readTest, Recorder, writeTest } from "../../debug/index.ts";
import { compile } from "../../index.ts";
import { loadGraph } from "../../load/index.ts";
import { documentOf, expectNear, jointOf, motion, play, playTolerantly, run, tree } from "../../testing/graphs.ts";
import { dial, go, largestStep, machine, playMachine, trace, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

// Each clip's curve "mark" is what its pose shows, so the pose is a second implementation of the blend.
const rig = dialRig({ a: dialClip(1, { mark: 0.2 }), b: dialClip(2, { mark: 1 }), c: dialClip(0.5) });
const keys = (...pairs) => pairs.map(([time, value]) => ({ time, value }));
const clips = {
  a: { curves: { mark: keys([0, 0.2]), time: keys([0, 0], [1, 1]), legs: keys([0, 0.7]) } },
  b: { curves: { mark: keys([0, 1]), time: keys([0, 0], [2, 2]) } },
  c: { curves: { time: keys([0, 0], [0.5, 0.5]) } },
  lean: { animation: "c", additive: "bind", curves: { mark: keys([0, 0.5]) } },
};
const node = (type, attributes, inputs) => ({ type, attributes, inputs });
const over = (type, attributes, weight, pose1 = "a", pose2 = "b") => ({
  a: motion(pose1),
  b: motion(pose2),
  out: node(type, attributes, { pose1: "a.pose", pose2: "b.pose", weight }),
});
const after = (hero, seconds, name) => (hero.update(seconds), hero.curve(name));

test("keys are joined by lines, in any order, and the first and last are held", () => {
  const curves = { grip: keys([0.6, 3], [0.2, 1], [0.8, 3], [0.8, -1]) };
  const hero = play(rig, { out: motion("a", { loop: false }) }, { clips: { a: { curves } } });
  expect(hero.graph.curves).toEqual(["grip"]);
  expect(hero.curve("grip")).toBe(1);
  expectNear(
    [0.1, 0.3, 0.39, 0.02, 5].map((step) => after(hero, step, "grip")),
    [1, 2, 3, -1, -1],
  );
  expect(() => hero.curve("grips")).toThrow(/no curve "grips".*"grip"/);
});

test("a reversed clip reverses its curves, and a mirrored one swaps their sides", () => {
  const settings = {
    clips: { a: { curves: { lockL: keys([0, 0], [1, 1]) } } },
    mirror: { joints: { dial: "dial" }, events: { lockL: "lockR" } },
  };
  const sides = (nodes) => {
    const hero = play(rig, nodes, settings);
    return [after(hero, 0.25, "lockL"), hero.curve("lockR")];
  };
  expectNear(sides({ out: motion("a", { reverse: true }) }), [0.75, 0]);
  expectNear(sides({ out: motion("a", { mirrorMotion: true }) }), [0, 0.25]);
  expectNear(sides({ a: motion("a"), out: node("mirror-pose", {}, { pose: "a.pose" }) }), [0, 0.25]);
});

const line = ["a", "b", "c"].map((clip, position) => ({ clip, position }));
const inner = machine({ door: node("entry"), b: motion("b") }, [go("door", "b", [], { duration: 0.5 })]);
const fade = { duration: 0.3 };
const mixes = {
  "Blend Two": over("blend-two", {}, "p.x"),
  "a blend space": { out: node("blend-space-1d", { clips: line }, { x: "p.x" }) },
  "a sampled blend space": { out: node("sample-blendspace-1d", { clips: line }, { lerp: "p.x" }) },
  "a shared pose": {
    ...over("blend-two", {}, "p.x"),
    first: over("blend-two", {}, 0.4).out,
    out: node("blend-two", {}, { pose1: "first.pose", pose2: "b.pose", weight: "p.x" }),
  },
  "Pose Switch": {
    a: motion("a"),
    c: tree({ out: motion("c") }),
    out: node("pose-switch", { crossFade: 0.3 }, { pose0: "a.pose", pose1: "c.pose", decisionValue: "p.x" }),
  },
  "Motion Frame": { b: motion("b"), out: node("motion-frame", {}, { motion: "b.motion", time: "p.x" }) },
  "interrupted fades": {
    out: machine({ a: motion("a"), b: motion("b"), c: motion("c") }, [
      go("a", "b", "go", fade),
      go("b", "c", "go", fade),
    ]),
  },
  "an Entry node": { out: machine({ a: motion("a"), inner }, [go("a", "inner", "go", fade)]) },
  "Pass Through": {
    a: motion("a"),
    out: machine({ rest: node("pass-through"), b: motion("b") }, [go("rest", "b", "go", fade)], {
      inputs: { pose: "a.pose" },
    }),
  },
  "a Slot": { a: motion("a"), out: node("slot", { clips: [{ clip: "c" }] }, { pose: "a.pose" }) },
};

test.each(Object.entries(mixes))("through %s, a curve is what the pose shows", (name, nodes) => {
  const hero = play(rig, nodes, { clips, parameters: { x: 0, go: trigger } });
  const seen = new Set();
  for (let update = 0; update < 50; update++) {
    hero.set("x", update / 30);
    if (update === 5 || update === 12) hero.set("go", true);
    if (update === 5 && name === "a Slot") hero.play("out", "c");
    hero.update(1 / 60);
    expectNear([hero.curve("time"), hero.curve("mark")], dial(hero));
    seen.add(hero.curve("time"));
  }
  expect(seen.size).toBeGreaterThan(25);
});

test("a masked layer replaces only the curves that its clips have, and an additive one adds its own", () => {
  const read = (nodes) => {
    const hero = play(rig, nodes, { clips });
    return [after(hero, 0.1, "mark"), hero.curve("legs")];
  };
  expectNear(read(over("blend-two", { mask: { dial: 1 } }, 0.25)), [0.2 + 0.25 * 0.8, 0.7]);
  expectNear(read(over("blend-two-additive", {}, 0.5, "a", "lean")), [0.2 + 0.5 * 0.5, 0.7]);
  const { a, b } = over();
  expectNear(read({ a, b, out: node("pose-subtract", {}, { pose1: "b.pose", pose2: "a.pose" }) }), [0.8, -0.7]);
  const slot = node("slot", { clips: [{ clip: "b" }], fadeIn: 0, mask: { dial: 1 } }, { pose: "a.pose" });
  const hero = play(rig, { a, out: slot }, { clips });
  hero.play("out", "b");
  expectNear([after(hero, 0.1, "mark"), hero.curve("legs")], [1, 0.7]);
});

test("an upper-body machine leaves the legs' curves alone, at rest, in a fade and in an attack", () => {
  const states = { rest: node("pass-through"), attack: motion("b") };
  const upper = machine(states, [go("rest", "attack", "go", fade)], { inputs: { pose: "a.pose" } });
  const nodes = { ...over("blend-two", { mask: { dial: 1 } }, 1), b: upper };
  const hero = play(rig, nodes, { clips, parameters: { go: trigger } });
  const frames = trace(
    hero,
    30,
    1 / 60,
    () => [hero.curve("legs"), hero.curve("mark") - dial(hero)[1]],
    (update) => update === 5 && hero.set("go", true),
  );
  for (const frame of frames) expectNear(frame, [0.7, 0]);
  expect(hero.curve("mark")).toBe(1);
});

test("a cut that the pose hides does not show in a curve", () => {
  const states = machine({ a: motion("a"), b: motion("b") }, [
    go("a", "b", "go", { ...fade, blend: "inertialization" }),
  ]);
  const cuts = [(hero) => hero.set("go", true), (hero) => hero.useClipSet("other", fade)];
  for (const cut of cuts) {
    const hero = playMachine(rig, states, { clips, parameters: { go: trigger }, clipSets: { other: { a: "b" } } });
    const marks = trace(
      hero,
      40,
      1 / 60,
      () => hero.curve("mark"),
      (update) => update === 5 && cut(hero),
    );
    // The steepest slope of a smooth step is 1.5.
    expect(largestStep(marks)).toBeLessThan((1.5 * 0.8) / 0.3 / 60 + 1e-9);
    expectNear([marks[0], marks.at(-1)], [0.2, 1]);
  }
});

test("a Curve node gives pose work this update's value, also through maths, and logic that of the update before", () => {
  const nodes = {
    a: motion("a"),
    time: node("curve", { curve: "time" }),
    half: node("float-math2", { mathFunction: "multiply" }, { x: "time.value", y: 0.5 }),
    out: node("morph-target", { morphTarget: "smile" }, { pose: "a.pose", morphWeight: "half.result" }),
  };
  const hero = play(rig, nodes, { clips });
  run(hero, 0.4, 0.1);
  expectNear(jointOf(hero, "dial").morph, 0.2);
  const late = play(rig, { ...over("blend-two", {}, "legs.value"), legs: node("curve", { curve: "legs" }) }, { clips });
  expectNear([after(late, 0.1, "legs"), after(late, 0.1, "legs")], [0.7, 0.7 * (1 - 0.7)]);
});

test("curves come from referenced graphs, need no pose, and are in snapshots", () => {
  const graphs = { "inner.json": documentOf({ out: motion("a") }, { clips: { a: clips.a } }) };
  const hero = playMachine(rig, tree({ out: node("reference", { animGraph: "inner.json" }) }), {}, { graphs });
  const runs = [];
  hero.observer = { willRun: (kind) => void runs.push(kind), didRestore() {} };
  expectNear(after(hero, 0.3, "time"), 0.3);
  const snapshot = hero.snapshot();
  hero.update(0.3);
  hero.restore(snapshot);
  expectNear(hero.curve("time"), 0.3);
  expect(runs).toEqual(["update", "update"]);
});

test("a recorded test notices a curve that has changed", () => {
  const graphWith = (value) =>
    compile(documentOf({ out: motion("a") }, { clips: { a: { curves: { grip: keys([0, value]) } } } }), rig);
  const recorder = new Recorder(graphWith(1).createInstance());
  run(recorder.instance, 0.1);
  const recorded = readTest(writeTest(createTest(recorder, graphWith(1), { graph: "hero.animgraph.json" })));
  expect(compareTest(recorded, graphWith(1))).toBeUndefined();
  expect(compareTest(recorded, graphWith(0.5))).toMatchObject({ what: "curves", name: "grip", actual: [0.5] });
});

test("a misspelt curve is named, and too many are refused", () => {
  const { diagnostics } = playTolerantly(rig, { out: motion("a"), read: node("curve", { curve: "marc" }) }, { clips });
  expect(diagnostics).toMatchObject([
    { code: "unknown-curve", path: ["root", "nodes", "read", "attributes", "curve"] },
  ]);
  expect(diagnostics[0].message).toContain('"mark"');
  const withCurves = (count) => {
    const curves = Object.fromEntries(Array.from({ length: count }, (_, index) => [`c${index}`, keys([0, index])]));
    return documentOf({ out: motion("a") }, { clips: { a: { curves } } });
  };
  expect(compile(withCurves(256), rig).createInstance().curve("c255")).toBe(255);
  expect(compileTolerant(withCurves(257), rig).diagnostics).toMatchObject([{ code: "limit-exceeded" }]);
});

test("loadGraph fetches what curves and clip sets need", async () => {
  const settings = { clips: { Idle: { curves: { grip: keys([0, 1]) } } }, clipSets: { moving: { Idle: "Walk" } } };
  const document = documentOf({ out: motion("Idle") }, settings);
  const { graph } = await loadGraph(document, { character: "public/samples/mannequin.glb" });
  expect([graph.clipSets, graph.createInstance().curve("grip")]).toEqual([["moving"], 1]);
});
