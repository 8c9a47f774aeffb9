import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "../../index.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { documentOf, expectNear, jointOf, motion, phaseOf, play, run } from "../../testing/graphs.ts";
import { poseFaults } from "../../testing/pose-faults.ts";
import { about } from "../../testing/pose-model.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";
import { hashOf } from "./hash.ts";

const rig = dialRig({
  walk: { ...dialClip(1, { travel: 1.5 }), "root.r": ramp(1, about("y", 0), about("y", 20)) },
  run: dialClip(0.75, { mark: 1, travel: 3 }),
  wave: { "dial.r": ramp(0.5, about("x", 0), about("x", 60)), "face.morph": ramp(0.5, 0, 1) },
});
const steps = {
  events: [
    { name: "step", time: 0.2 },
    { name: "air", time: 0.3, end: 0.6 },
  ],
};
const settings = {
  parameters: { speed: 0, go: { type: "trigger" }, aim: { type: "vector2" }, count: { type: "int" }, on: false },
  clips: { walk: steps, run: steps, wave: { additive: "bind" } },
  rootMotion: { joint: "root" },
};
const nodes = {
  eased: { type: "smoothing", inputs: { dest: "p.speed" } },
  gait: {
    type: "sample-blendspace-1d",
    attributes: { clips: [{ clip: "walk" }, { clip: "run", position: 1 }] },
    inputs: { lerp: "eased.result" },
  },
  wave: {
    type: "sample-blendspace-1d",
    attributes: { clips: [{ clip: "wave" }], loop: false },
    inputs: { start: "p.go" },
  },
  out: {
    type: "blend-two-additive",
    attributes: { mask: { dial: 1, root: 0.5 } },
    inputs: { pose1: "gait.pose", pose2: "wave.pose", weight: 0.5 },
  },
};
const graph = compile(documentOf(nodes, settings), rig);

function record(hero, updates, { posed = true } = {}) {
  return Array.from({ length: updates }, (_, update) => {
    hero.update(1 / 60);
    hero.set("speed", Math.sin(update / 20) ** 2);
    return structuredClone([hero.events, hero.rootMotion, posed && hero.modelMatrices()]);
  });
}

describe("snapshots", () => {
  test("replay bit for bit in another instance, with a trigger pending and a value still smoothing", () => {
    const hero = graph.createInstance();
    record(hero, 25);
    hero.set("go", true);
    const [saved, pose] = [hero.snapshot(), hero.modelMatrices().slice()];
    const twin = compile(documentOf(nodes, settings), rig).createInstance();
    twin.restore(saved);
    expect(twin.modelMatrices()).toEqual(pose);
    expect(record(twin, 120)).toEqual(record(hero, 120));
  });

  test("that are damaged or of another graph are refused, and nothing changes", () => {
    const hero = graph.createInstance();
    hero.update(0.3);
    const saved = hero.snapshot();
    expect(() => hero.restore(saved.map((byte, at) => (at === 40 ? byte ^ 1 : byte)))).toThrow(/damaged/);
    expect(() => hero.restore(saved.subarray(0, 100))).toThrow(/cut short/);
    expect(() => hero.restore("saved")).toThrow(/not a snapshot/);
    expect(() => hero.restore(play(rig, { out: motion("walk") }).snapshot())).toThrow(/another graph/);
    expect(hero.snapshot()).toEqual(saved);
  });

  test("are taken by the release in package.json alone, however alike the rest of them is", () => {
    const fnv1a = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261 | 0);
    const hero = graph.createInstance();
    const writtenBy = (release, hash = hashOf) => {
      const bytes = Buffer.from(hero.snapshot());
      bytes.writeInt32LE(hash(Buffer.from(release)), 4);
      bytes.writeInt32LE(hash(bytes.subarray(4)), 0);
      return Uint8Array.from(bytes);
    };
    const { version } = JSON.parse(readFileSync("runtime/package.json", "utf8"));
    expect(hero.snapshot(), "Set RELEASE in runtime/src/graph/instance/release.ts").toEqual(writtenBy(version));
    expect(() => hero.restore(writtenBy("0.0.9"))).toThrow(`another release than ${version}`);
    expect(() => hero.restore(writtenBy("0.1.0", fnv1a)), "0.1.0 had another hash").toThrow("another release");
  });
});

test("skipping pose work changes no event, travel or later pose", () => {
  const [near, far] = [graph.createInstance(), graph.createInstance()];
  const logic = (frames) => frames.map(([events, travel]) => [events, travel]);
  expect(logic(record(far, 90, { posed: false }))).toEqual(logic(record(near, 90)));
  expect(far.modelMatrices()).toEqual(near.modelMatrices());
});

test("instances of one graph keep their own clocks, parameters and arrays", () => {
  const [slow, quick] = [graph.createInstance(), graph.createInstance()];
  quick.set("speed", 1);
  slow.update(0.25);
  quick.update(0.5);
  const [first, second] = [slow.modelMatrices(), quick.modelMatrices()];
  expectNear([...first.slice(28, 30), ...second.slice(28, 30)], [0.25, 0, 0.5, 1]);
  expectNear(jointOf(slow, "dial").t, [0.25, 0, 0]);
});

test("before the first update the pose is the graph's at time 0, and asking for it changes nothing", () => {
  const hero = graph.createInstance();
  hero.set("speed", 1);
  const before = hero.snapshot();
  expectNear(jointOf(hero, "dial").t, [0, 1, 0]);
  expect(hero.snapshot()).toEqual(before);
});

test.each([
  [(hero) => hero.set("sped", 1), /no parameter "sped".*"speed"/],
  [(hero) => hero.set("speed", Number.NaN), /"speed" cannot be NaN/],
  [(hero) => hero.set("speed", "2"), /finite number/],
  [(hero) => hero.set("speed", null), /finite number/],
  [(hero) => hero.set("count", 1.5), /whole number/],
  [(hero) => hero.set("on", 1), /true or false/],
  [(hero) => hero.set("aim", [1, 2, 3]), /list of 2/],
  [(hero) => hero.set("aim", [1, Infinity]), /list of 2/],
  [(hero) => hero.update(-0.1), /cannot step by -0.1/],
  [(hero) => hero.update(Number.NaN), /cannot step by NaN/],
  [(hero) => hero.update(), /cannot step by undefined/],
])("%s throws and changes nothing", (misuse, message) => {
  const hero = graph.createInstance();
  hero.update(0.1);
  const before = hero.snapshot();
  expect(() => misuse(hero)).toThrow(message);
  expect(hero.snapshot()).toEqual(before);
});

test("parameters read back, and a trigger lasts until the next update", () => {
  const hero = graph.createInstance();
  hero.set("aim", Float32Array.of(1, -2));
  hero.set("go", true);
  expect([hero.get("aim"), hero.get("go"), hero.get("on")]).toEqual([[1, -2], true, false]);
  hero.update(0.1);
  expect(hero.get("go")).toBe(false);
});

test("a disposed instance refuses all use", () => {
  const hero = graph.createInstance();
  hero.dispose();
  for (const use of [() => hero.update(0), () => hero.modelMatrices(), () => hero.set("speed", 1), () => hero.events]) {
    expect(use).toThrow(/disposed/);
  }
});

test("extreme steps and values leave everything finite", () => {
  const hero = graph.createInstance();
  for (const [speed, dt] of [
    [1.7e308, 1e-320],
    [-1.7e308, 0.1],
    [0.5, 1.7e308],
    [0.5, 0],
  ]) {
    hero.set("speed", speed);
    hero.update(dt);
    expect(poseFaults(hero)).toEqual([]);
    expect([...hero.rootMotion.t, ...hero.rootMotion.r].every(Number.isFinite)).toBe(true);
  }
});

describe("swapping in an edited graph", () => {
  test("keeps parameters and clocks, follows a renamed node, and shows the edit at once", () => {
    const hero = play(rig, { out: motion("walk") }, settings);
    hero.set("aim", [3, 4]);
    hero.update(0.4);
    const out = { type: "blend-two", inputs: { pose1: "legs.pose", pose2: "added.pose", weight: 0.5 } };
    hero.swap(
      compile(documentOf({ legs: motion("walk"), added: motion("run"), out }, settings), rig),
      new Map([["legs", "out"]]),
    );
    expectNear(jointOf(hero, "dial").t, [0.2, 0.5, 0]);
    expect(hero.get("aim")).toEqual([3, 4]);
    expect(run(hero, 0.25).names).toEqual(["air end"]);
    expectNear(phaseOf(hero, "legs"), 0.65);
  });

  test("for an unchanged one alters nothing that follows", () => {
    const [swapped, steady] = [graph.createInstance(), graph.createInstance()];
    for (const hero of [swapped, steady]) {
      hero.set("go", true);
      record(hero, 25);
    }
    swapped.swap(compile(documentOf(nodes, settings), rig));
    expect(record(swapped, 60)).toEqual(record(steady, 60));
  });
});

test("a steady update with events, travel and pose work allocates nothing", () => {
  const hero = graph.createInstance();
  hero.set("speed", 0.4);
  let heard = 0;
  const garbage = garbagePerCall(() => {
    hero.set("go", hero.events.length > 0);
    hero.update(0.125);
    if (hero.rootMotion.t[2] > 0 && hero.modelMatrices()[0] > 0) heard += hero.events.length;
  });
  expect(garbage).toBeLessThan(1);
  expect(heard).toBeGreaterThan(0);
  expect(garbagePerCall(() => hero.snapshot(), 50, 5)).toBeGreaterThan(100);
});
