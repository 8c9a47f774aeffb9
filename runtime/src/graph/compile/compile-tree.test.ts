import { describe, expect, test } from "vitest";
import { compileTolerant, inspectNode } from "../../authoring.ts";
import { compile, defineNode, field } from "../../index.ts";
import {
  documentOf,
  expectNear,
  jointOf,
  motion,
  phaseOf,
  play,
  playTolerantly,
  run,
  tree,
} from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ one: dialClip(1, { travel: 1 }), two: dialClip(2, { mark: 1 }), four: dialClip(4, { mark: 4 }) });
const rootMotion = { joint: "root" };
const mix = (pose1, pose2, weight, attributes = {}) => ({
  type: "blend-two",
  attributes: { eventFilterMode: "both-nodes", ...attributes },
  inputs: { pose1: `${pose1}.pose`, pose2: `${pose2}.pose`, weight },
});
const clips = { one: { events: [{ name: "step", time: 0.1 }] } };

describe("a pose with several consumers", () => {
  const sources = { shared: motion("one"), b: motion("two"), c: motion("four") };

  test("advances, is sampled and fires once, with the sum of its weights", () => {
    const nodes = {
      ...sources,
      left: mix("shared", "b", 0.5),
      right: mix("shared", "c", 0.25),
      out: mix("left", "right", 0.5),
    };
    const hero = play(rig, nodes, { clips });
    expect(run(hero, 0.5).events).toMatchObject([{ name: "step", weight: 0.25 + 0.375 }]);
    expectNear(jointOf(hero, "dial").t, [0.5, 0.25 * 1 + 0.125 * 4, 0]);
  });

  test("takes its time from the first consumer, and a second that would sync it is warned", () => {
    const synced = { syncMode: "full-clip" };
    const nodes = {
      ...sources,
      left: mix("b", "shared", 0, synced),
      right: mix("c", "shared", 0, synced),
      out: mix("left", "right", 0.5),
    };
    const { hero, diagnostics } = playTolerantly(rig, nodes, { rootMotion });
    run(hero, 0.5);
    expectNear(phaseOf(hero, "shared"), 0.25);
    expect(diagnostics).toMatchObject([{ code: "sync-conflict", path: ["root", "nodes", "right", "inputs", "pose2"] }]);
  });

  test("may feed both ports of one node", () => {
    const hero = play(rig, { b: motion("two"), out: mix("b", "b", 0.3) });
    hero.update(0.5);
    expectNear(jointOf(hero, "dial").t, [0.5, 1, 0]);
  });
});

test("a nested blend tree passes on pose, events, travel and sync", () => {
  const inner = tree({ out: tree({ out: motion("one") }) });
  const nodes = { b: motion("two"), inner, out: mix("b", "inner", 0.5, { syncMode: "full-clip" }) };
  const hero = play(rig, nodes, { clips, rootMotion: { joint: "root" } });
  const { events, t } = run(hero, 0.4);
  expect(events).toMatchObject([{ node: "inner/out/out", weight: 0.5 }]);
  expectNear(t, [0, 0, 0.15]);
  expectNear(jointOf(hero, "dial").t, [(0.6 + 0.3) / 2, 0.5, 0]);
});

test("a node that the output does not depend on is checked, and never runs", () => {
  const { hero, problems } = playTolerantly(
    rig,
    { out: motion("two"), idle: motion("one"), typo: motion("fuor") },
    { clips },
  );
  expect(problems).toEqual(["error unknown-clip"]);
  expect(run(hero, 1).names).toEqual([]);
  expect(inspectNode(hero, "idle")).toBeUndefined();
});

test("a disabled blend gives the bind pose and pauses its inputs", () => {
  const hero = play(
    rig,
    { a: motion("one"), b: motion("two"), out: { ...mix("a", "b", 0.5), disabled: true } },
    { clips },
  );
  expect(run(hero, 0.5).names).toEqual([]);
  expect(inspectNode(hero, "a")).toMatchObject({ active: false, phase: 0 });
  expectNear(jointOf(hero, "dial").t, [0, 0, 0]);
});

test("a chain as long as the node limit allows compiles and plays", () => {
  const length = 9_990;
  const chain = Array.from({ length }, (_, at) => [at === length - 1 ? "out" : `n${at + 1}`, mix(`n${at}`, "b", 1e-4)]);
  const hero = play(rig, { n0: motion("one"), b: motion("two"), ...Object.fromEntries(chain) });
  hero.update(0.5);
  expectNear(jointOf(hero, "dial").t[1], 1 - (1 - 1e-4) ** length, 1e-3);
});

test("numbers, flags and triggers convert to the type of the input", () => {
  const parameters = { count: { type: "int", default: 2 }, flag: true, tiny: 1e-9, go: { type: "trigger" } };
  const read = (input, wire, before = () => {}) => {
    const out = { type: "sample-blendspace-1d", attributes: { clips: [{ clip: "one" }] }, inputs: { [input]: wire } };
    const hero = play(rig, { out }, { parameters });
    before(hero);
    return [1, 2].map(() => {
      hero.update(0.1);
      return inspectNode(hero, "out").inputs[input][0];
    });
  };
  expect(read("lerp", "p.count")).toEqual([2, 2]);
  expect(read("lerp", "p.flag")).toEqual([1, 1]);
  expect(read("loop", "p.count")).toEqual([1, 1]);
  expect(read("loop", "p.tiny")).toEqual([0, 0]);
  expect(read("lerp", "p.go", (hero) => hero.set("go", true))).toEqual([1, 0]);
});

test("a Parameters node with a mask has only those outputs", () => {
  const nodes = (wire) => ({
    some: { type: "parameters", attributes: { mask: ["x"] } },
    out: motion("one", {}, { playSpeed: wire }),
  });
  const problems = (wire) => playTolerantly(rig, nodes(wire), { rootMotion, parameters: { x: 1, y: 1 } }).problems;
  expect([problems("some.x"), problems("some.y")]).toEqual([[], ["error unknown-port"]]);
});

describe("a custom node", () => {
  const scaled = (build) =>
    defineNode({
      type: "scaled",
      name: "Scaled",
      tab: "Math",
      help: "Multiplies a number.",
      attributes: { factor: field.number("Factor", "The multiplier.", 2) },
      ports: {
        inputs: { x: { type: "float", label: "x", help: "" } },
        outputs: { y: { type: "float", label: "y", help: "" } },
      },
      build,
    });
  const document = documentOf({
    twice: { type: "scaled", inputs: { x: 0.25 } },
    out: motion("one", {}, { playSpeed: "twice.y" }),
  });

  test("works as a built-in one does", () => {
    const node = scaled((builder) => {
      const [x, y] = [builder.input("x"), builder.output("y")];
      const { factor } = builder.attributes;
      return { measure: (state) => (state[y] = state[x] * factor) };
    });
    const hero = compile(document, rig, { nodes: [node] }).createInstance();
    hero.update(1);
    expectNear(phaseOf(hero), 0.5);
  });

  test("that fails to build is named, and the rest plays", () => {
    const { graph, diagnostics } = compileTolerant({ ...document, rootMotion }, rig, {
      nodes: [scaled((builder) => builder.input("z"))],
    });
    expect(diagnostics).toMatchObject([{ code: "node-failed", path: ["root", "nodes", "twice"] }]);
    expectNear(jointOf(graph.createInstance(), "dial").t, [0, 0, 0]);
  });
});
