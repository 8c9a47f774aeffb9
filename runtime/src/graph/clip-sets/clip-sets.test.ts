import { expect, test } from "vitest";
import { compileTolerant, inspectBlendSpace, writeDeclarations } from "../../authoring.ts";
import { explainTransitions, Recorder, Tracks } from "../../debug/index.ts";
import { compile } from "../../index.ts";
import { documentOf, expectNear, motion, play, playTolerantly, run, tree, weightsOf } from "../../testing/graphs.ts";
import { dial, go, largestStep, machine, playMachine, trace, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({
  walk: dialClip(1, { travel: 1 }),
  run: dialClip(0.5, { mark: 0.5, travel: 2 }),
  trudge: dialClip(2, { mark: 1, travel: 1 }),
  lope: dialClip(1, { mark: 2, travel: 2 }),
});
const feet = (left, right) => {
  const moments = [
    { name: "left", time: left },
    { name: "right", time: right },
  ];
  return { markers: moments, events: moments };
};
// The set's clips set off on the other foot.
const clips = { walk: feet(0.1, 0.6), run: feet(0.05, 0.3), trudge: feet(1.4, 0.2), lope: feet(0.7, 0.1) };
const clipSets = { heavy: { walk: "trudge", run: "lope" }, swapped: { walk: "run", run: "walk" } };
const settings = { clips, clipSets, rootMotion: { joint: "root" }, parameters: { x: 0, go: trigger } };
const node = (type, attributes, inputs) => ({ type, attributes, inputs });
const line = [
  { clip: "walk", position: 0 },
  { clip: "run", position: 1 },
];
const CUT = { duration: 0 };

test("a set is chosen for each character, at once before its first update, and undefined goes back", () => {
  const graph = compile(documentOf({ out: motion("walk") }, settings), rig);
  const [hero, other] = [graph.createInstance(), graph.createInstance()];
  expect(graph.clipSets).toEqual(["heavy", "swapped"]);
  hero.useClipSet("heavy");
  expect([hero.clipSet, other.clipSet]).toEqual(["heavy", undefined]);
  expectNear([...dial(hero), ...dial(other)], [0, 1, 0, 0]);
  const { events, t } = run(hero, 1);
  expectNear([...dial(hero), t[2]], [1, 1, 0.5]);
  expect(events).toMatchObject([{ name: "right", clip: "walk" }]);
  expect(weightsOf(hero)).toEqual({ walk: 1 });
  hero.useClipSet("swapped");
  run(hero, 0.3);
  expectNear(dial(hero)[1], 0.5);
  hero.useClipSet(undefined);
  run(hero, 0.3);
  expectNear(dial(hero)[1], 0);
});

const walkers = {
  "a Motion": { out: motion("walk") },
  "a blend space": { out: node("blend-space-1d", { clips: line }, { x: "p.x" }) },
  "a blend space with marker sync": {
    out: node("blend-space-1d", { clips: line, syncMode: "event-track" }, { x: "p.x" }),
  },
  "a state": { out: machine({ moving: tree({ out: motion("walk") }) }) },
};

test.each(Object.entries(walkers))("in %s, the new clip takes over as far between the same feet", (_, nodes) => {
  const hero = play(rig, nodes, settings);
  run(hero, 0.35);
  hero.useClipSet("heavy", CUT);
  hero.update(0.01);
  // Halfway from left to right, which in the new clip is from 1.4 s round to 0.2 s.
  expectNear(dial(hero), [1.81, 1]);
  const names = Array.from({ length: 40 }, (__, change) => {
    hero.useClipSet([undefined, "heavy", "swapped"][change % 3]);
    return run(hero, 0.17).names;
  }).flat();
  expect(names.length).toBeGreaterThan(10);
  expect(names).toEqual(names.map((__, at) => (at % 2 === 0 ? "right" : "left")));
});

test("a clip that plays once never wraps to get in step", () => {
  const hero = play(rig, { out: motion("walk", { loop: false }) }, settings);
  run(hero, 0.35);
  hero.useClipSet("heavy", CUT);
  hero.update(0);
  expectNear(dial(hero), [0.7, 1]);
});

test.each([24, 60, 144])("at %i updates a second, pose and root motion fade over the duration", (rate) => {
  const hero = play(rig, { out: motion("walk") }, settings);
  const read = () => [dial(hero)[1], hero.rootMotion.t[2] * rate];
  const frames = trace(
    hero,
    rate,
    1 / rate,
    read,
    (update) => update === rate / 4 && hero.useClipSet("heavy", { duration: 0.5 }),
  );
  // A smooth step's steepest slope is 1.5.
  expect(largestStep(frames.map(([mark]) => mark))).toBeLessThan(1.5 / 0.5 / rate + 1e-4);
  expect(largestStep(frames.map(([, speed]) => speed))).toBeLessThan((0.5 * 1.5) / 0.5 / rate + 1e-4);
  expectNear(frames[rate / 2 - 1][0], 0.5);
  expectNear(frames[(3 * rate) / 4], [1, 0.5]);
});

test("the longest step in the longest fade gives finite root motion", () => {
  const hero = play(rig, { out: motion("walk") }, settings);
  hero.update(0.01);
  hero.useClipSet("heavy", { duration: Number.MAX_VALUE });
  hero.update(Number.MAX_VALUE);
  expect([...hero.rootMotion.t, ...hero.rootMotion.r].every(Number.isFinite)).toBe(true);
});

test("a blend space measures each set's clips afresh", () => {
  const space = node(
    "blend-space-1d",
    { clips: line.map(({ clip }) => ({ clip })), evaluator: "move-speed" },
    { x: "p.x" },
  );
  const hero = play(rig, { out: space }, settings);
  expectNear(
    inspectBlendSpace(hero.graph, "out").samples.map(({ position }) => position[0]),
    [1, 4],
  );
  hero.useClipSet("heavy");
  hero.set("x", 2);
  expect(weightsOf(hero).run).toBeCloseTo(1);
  expectNear(run(hero, 1).t[2], 2);
});

test("a range goes on if the new clip has it there, and otherwise ends", () => {
  const range = (name, time, end) => ({ name, time, end });
  const ranged = {
    walk: { events: [range("hit", 0.2, 0.6), range("glow", 0.1, 0.9)] },
    trudge: { events: [{ name: "grunt", time: 0 }, range("hit", 0.5, 1.5)] },
  };
  const hero = play(rig, { out: motion("walk") }, { clips: ranged, clipSets });
  expect(run(hero, 0.4).names).toEqual(["glow start", "hit start"]);
  hero.useClipSet("heavy");
  expect(run(hero, 0.6).names).toEqual(["glow end"]);
  expect(run(hero, 0.2).names).toEqual(["hit end"]);
});

test("a Slot plays by the graph's names, and its sections follow the new clip's markers or else its length", () => {
  const sections = [{ name: "windUp" }, { name: "strike", time: 0.2 }, { name: "recover", time: 0.8 }];
  const slot = node("slot", { clips: [{ clip: "walk", sections }], fadeIn: 0, fadeOut: 0 });
  const hero = play(rig, { out: slot }, { clips: { trudge: { markers: [{ name: "strike", time: 1 }] } }, clipSets });
  hero.play("out", "walk");
  run(hero, 0.5);
  hero.useClipSet("heavy", CUT);
  hero.update(0);
  expectNear(dial(hero), [1.3, 1]);
  expect(run(hero, 0.29).names).toEqual([]);
  expect(run(hero, 0.5).names).toEqual(["recover section", "walk finished"]);
  hero.play("out", "walk", { section: "strike" });
  hero.useClipSet(undefined, CUT);
  hero.update(0.1);
  expectNear(dial(hero), [0.3, 0]);
});

test("a set reaches into referenced graphs, which may have sets of their own", () => {
  const own = {
    clips: { stroll: { animation: "walk" } },
    clipSets: { heavy: { stroll: "run" }, inner: { stroll: "lope" } },
  };
  const graphs = { "inner.json": documentOf({ out: motion("stroll") }, own) };
  const root = tree({ out: node("reference", { animGraph: "inner.json" }) });
  const hero = playMachine(rig, root, { clipSets: { heavy: { stroll: "trudge" } } }, { graphs });
  const marks = ["heavy", "inner", undefined].map((name) => (hero.useClipSet(name), dial(hero)[1]));
  expect(marks).toEqual([1, 2, 0]);
});

const states = { out: machine({ a: motion("walk"), b: motion("run") }, [go("a", "b", "go", { duration: 0.4 })]) };

function heavyHero() {
  const hero = play(rig, states, settings);
  run(hero, 0.2);
  hero.useClipSet("heavy");
  run(hero, 0.5);
  return hero;
}

test("snapshots, saved states and swaps keep the set, by name where the graph may differ", () => {
  const hero = heavyHero();
  const edited = compile(documentOf(states, { ...settings, clipSets: { a: {}, ...clipSets } }), rig);
  const [restored, loaded, swapped] = [hero.graph.createInstance(), edited.createInstance(), heavyHero()];
  restored.restore(hero.snapshot());
  loaded.useClipSet("swapped");
  loaded.loadState(JSON.parse(JSON.stringify(hero.saveState())));
  swapped.swap(edited);
  for (const each of [hero, restored, loaded, swapped]) {
    each.update(0.1);
    expect(each.clipSet).toBe("heavy");
    expectNear(dial(each), dial(hero));
  }
  swapped.swap(compile(documentOf(states, { ...settings, clipSets: {} }), rig));
  swapped.update(0.1);
  expect([swapped.clipSet, dial(swapped)[1]]).toEqual([undefined, 0]);
});

test("the recorder's tracks and explanations follow a change of set", () => {
  const hero = heavyHero();
  const recorder = new Recorder(hero);
  hero.update(0.1);
  hero.useClipSet("swapped");
  hero.set("go", true);
  run(hero, 0.3, 0.1);
  const tracks = new Tracks(recorder);
  tracks.update();
  expect(tracks.transitions).toMatchObject([{ from: 2, to: 4 }]);
  expect(explainTransitions(recorder, 2, "out").get(0).sentence).toMatch("It fired");
  expect([recorder.replay(1).clipSet, recorder.replay(2).clipSet]).toEqual(["heavy", "swapped"]);
});

test("ten sets take no more of an instance than one, and the generated types name them", () => {
  const graphOf = (count) => {
    const sets = Array.from({ length: count }, (_, index) => [`set${index}`, clipSets.heavy]);
    return compile(documentOf(states, { ...settings, clipSets: Object.fromEntries(sets) }), rig);
  };
  expect(graphOf(10).createInstance().snapshot().length).toBe(graphOf(1).createInstance().snapshot().length);
  expect(writeDeclarations(graphOf(2))).toMatch(/clipSet:\s+\| "set0"\s+\| "set1";/);
});

test("a bad call throws and changes nothing", () => {
  const hero = heavyHero();
  const before = hero.snapshot();
  expect(() => hero.useClipSet("heavi")).toThrow(/no clip set "heavi".*"heavy"/);
  expect(() => hero.useClipSet("swapped", { duration: -1 })).toThrow("A fade cannot last -1");
  expect(() => hero.useClipSet("swapped", { fade: 1 })).toThrow('no option "fade"');
  expect(hero.snapshot()).toEqual(before);
  expect(() => play(rig, states, { parameters: settings.parameters }).useClipSet("heavy")).toThrow("no clip set");
});

test("a mistake in a set is reported once, at its cell", () => {
  const problemsOf = (table, more = {}) =>
    playTolerantly(rig, states, { ...settings, clips: more, clipSets: { heavy: table } }).diagnostics.map(
      ({ code, path }) => `${code} ${path.join("/")}`,
    );
  expect(problemsOf({ walk: "trugde" })).toEqual(["unknown-clip clipSets/heavy/walk"]);
  expect(problemsOf({ wakl: "trudge" })).toEqual(["unknown-clip clipSets/heavy/wakl"]);
  expect(problemsOf({ walk: "lope" }, { lope: { additive: "bind" } })).toEqual([
    "unexpected-additive clipSets/heavy/walk",
  ]);
  expect(problemsOf({ walk: "lope" }, { walk: clips.walk })).toEqual(["unlike-replacement clipSets/heavy/walk"]);
  expect(problemsOf({ lope: "walk" })).toEqual([]);
});

test("a fault that only a set brings about is reported at that set, and too many sets are refused", () => {
  const space = node("blend-space-1d", { clips: line, syncMode: "event-track" }, { x: "p.x" });
  const { diagnostics } = playTolerantly(rig, { out: space }, { ...settings, clips: { ...clips, lope: {} } });
  expect(diagnostics.at(-1)).toMatchObject({ code: "no-markers", path: ["clipSets", "heavy"] });
  const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`set${index}`, {}]));
  const check = (count) => compileTolerant(documentOf(states, { ...settings, clipSets: many(count) }), rig);
  expect(check(100).graph.clipSets).toHaveLength(100);
  expect(check(101).diagnostics).toMatchObject([{ code: "limit-exceeded", path: ["clipSets"] }]);
});
