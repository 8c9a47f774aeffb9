import { expect, test } from "vitest";
import { linkedFiles } from "../../authoring.ts";
import { documentOf, expectNear, motion, phaseOf, run, tree } from "../../testing/graphs.ts";
import {
  after,
  checkMachine,
  dial,
  go,
  machine,
  machineDocument,
  playMachine,
  secondsUntil,
  trigger,
  when,
} from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ one: dialClip(1, { travel: 2 }), two: dialClip(2, { mark: 1 }) });
const reference = (animGraph, parameterMask, inputs) => ({
  type: "reference",
  attributes: { animGraph, parameterMask },
  inputs,
});
const paced = documentOf({ out: motion("one", {}, { playSpeed: "p.pace" }) }, { parameters: { pace: 0.5 } });

function timeAfterUpdate(out, parameters, graphs = { "paced.json": paced }) {
  const hero = playMachine(rig, tree({ out }), { parameters }, { graphs });
  hero.update(0.1);
  return dial(hero)[0];
}

test("a parameter comes from its port, else from the nearest graph with that name and type, else from its default", () => {
  const ported = [{ name: "pace", type: "float" }];
  expectNear(timeAfterUpdate(reference("paced.json"), { pace: 3 }), 0.3);
  expectNear(timeAfterUpdate(reference("paced.json"), { pace: { type: "int", default: 3 } }), 0.05);
  expectNear(timeAfterUpdate(reference("paced.json", ported, { pace: "p.other" }), { pace: 3, other: 2 }), 0.2);
  expectNear(timeAfterUpdate(reference("paced.json", ported), { pace: 3 }), 0.05);
  const graphs = { "parts/middle.json": documentOf({ out: reference("../paced.json") }), "paced.json": paced };
  expectNear(timeAfterUpdate(reference("parts/middle.json"), { pace: 3 }, graphs), 0.3);
  expect(linkedFiles(graphs["parts/middle.json"], "parts/middle.json").graphs).toEqual(["paced.json"]);
});

test("weight, sync, events and travel pass as through a nested tree, and the host's clips serve", () => {
  const out = {
    type: "blend-two",
    attributes: { syncMode: "full-clip", eventFilterMode: "both-nodes" },
    inputs: { pose1: "lead.pose", pose2: "inner.pose", weight: 0.5 },
  };
  const settings = {
    rootMotion: { joint: "root" },
    clips: { stride: { animation: "one", events: [{ name: "step", time: 0.1 }] } },
  };
  const graphs = { "inner.json": documentOf({ out: motion("stride") }) };
  const hero = playMachine(rig, tree({ lead: motion("two"), inner: reference("inner.json"), out }), settings, {
    graphs,
  });
  const { events, t } = run(hero, 0.4);
  expect(events).toMatchObject([{ name: "step", node: "inner/out", weight: 0.5 }]);
  expectNear([phaseOf(hero, "inner/out"), t[2]], [0.3, 0.3]);
});

test("as a state it shares triggers, reports its states, and lets its host wait for its exit", () => {
  const parameters = { hit: trigger, hurts: false };
  const inner = machine({ wait: motion("one"), fall: motion("two"), done: { type: "exit-node" } }, [
    go("wait", "fall", "hit", { duration: 0 }),
    go("fall", "done", [after(0.5)]),
  ]);
  const host = machine({ part: reference("part.json"), rest: motion("one"), hurt: motion("one") }, [
    go("part", "rest", [{ type: "state", state: "part" }]),
    go("part", "hurt", [when("hit"), when("hurts")]),
  ]);
  const hero = playMachine(
    rig,
    host,
    { parameters },
    { graphs: { "part.json": machineDocument(inner, { parameters }) } },
  );
  hero.set("hit", true);
  hero.update(0.1);
  expect(hero.states).toEqual(["part/fall"]);
  expectNear(secondsUntil(hero, "rest", 0.1), 0.5);
  const other = hero.graph.createInstance();
  for (const name of ["hit", "hurts"]) other.set(name, true);
  other.update(0.1);
  expect(other.states).toEqual(["part/fall", "hurt"]);
});

test.each([
  ["missing", {}, "missing-file", /"a.json" is not loaded/],
  ["no graph", { "a.json": { hello: 1 } }, "not-a-graph", /In "a.json"/],
  [
    "faulty",
    { "a.json": documentOf({ out: motion("eno") }) },
    "unknown-clip",
    /In "a.json", root.nodes.out.attributes.clips\[0\].clip/,
  ],
  [
    "circular",
    { "a.json": documentOf({ out: reference("b.json") }), "b.json": documentOf({ out: reference("a.json") }) },
    "cycle",
    /"a.json" refers to itself/,
  ],
])("a %s graph is reported at its node, and gives the bind pose", (_, graphs, code, message) => {
  const { hero, diagnostics } = checkMachine(rig, tree({ out: reference("a.json") }), {}, { graphs });
  expect(diagnostics).toMatchObject([
    { code, path: ["root", "nodes", "out", "attributes", "animGraph"], message: expect.stringMatching(message) },
  ]);
  run(hero, 0.5);
  expectNear(dial(hero), [0, 0]);
});

test.each([
  ["multiply past the node limit", 10, 12, /10,000 nodes/],
  ["nest past the limit on levels", 1, 40, /32 levels/],
])("references that %s are refused", (_, width, depth, message) => {
  const level = (next) =>
    documentOf(
      Object.fromEntries(
        Array.from({ length: width }, (_, at) => [at === 0 ? "out" : `n${at}`, reference(`${next}.json`)]),
      ),
    );
  const graphs = Object.fromEntries(
    Array.from({ length: depth }, (_, at) => [`${at}.json`, at < depth - 1 ? level(at + 1) : paced]),
  );
  expect(checkMachine(rig, level(0).root, {}, { graphs }).diagnostics).toMatchObject([
    { code: "limit-exceeded", message: expect.stringMatching(message) },
  ]);
});

test("a graph's bytes count for each reference to it", () => {
  const megabyte = { ...paced, clips: { one: { events: [{ name: "long", time: 0, payload: "x".repeat(2 ** 20) }] } } };
  const diagnosticsOf = (count) => {
    const states = Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, reference("big.json")]));
    const root = { type: "state-machine", entry: "n0", nodes: states };
    return checkMachine(rig, root, {}, { graphs: { "big.json": megabyte } }).diagnostics;
  };
  expect(diagnosticsOf(19).filter(({ severity }) => severity === "error")).toEqual([]);
  expect(diagnosticsOf(20)).toMatchObject([{ code: "limit-exceeded", message: expect.stringMatching(/20 MB/) }]);
});
