import { expect, test } from "vitest";
import { parseDocument, writeDocument } from "../../authoring.ts";
import { motion, run, tree } from "../../testing/graphs.ts";
import { after, checkMachine, dial, go, machine, machineDocument, trace, when } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ one: dialClip(1) });
const states = { idle: motion("one"), walk: motion("one") };
const parameters = { speed: 0, grounded: true, count: { type: "int" }, stick: { type: "vector2" } };
const way = go("idle", "walk", "grounded");
const at = (...path) => ["root", "transitions", ...path];

test.each([
  ["no entry", machine(states, [way], { entry: undefined }), "no-entry", ["root"]],
  ["an entry that is gone", machine(states, [way], { entry: "idel" }), "unknown-node", ["root", "entry"], "idle"],
  [
    "a transition to a deleted state",
    machine(states, [go("idle", "wlak", "grounded")]),
    "unknown-node",
    at(0, "to"),
    "walk",
  ],
  ["a transition with no target", machine(states, [{ from: "idle" }]), "missing-key", at(0)],
  [
    "a missing parameter",
    machine(states, [go("idle", "walk", "sped")]),
    "unknown-parameter",
    at(0, "conditions", 0, "parameter"),
    "speed",
  ],
  [
    "a parameter of the wrong type",
    machine(states, [go("idle", "walk", "stick")]),
    "invalid-value",
    at(0, "conditions", 0, "parameter"),
  ],
  [
    "a misspelt condition",
    machine(states, [go("idle", "walk", [{ type: "tiem" }])]),
    "unknown-type",
    at(0, "conditions", 0, "type"),
    "time",
  ],
  [
    "a missing node",
    machine(states, [go("idle", "walk", [{ type: "play-time", node: "idl" }])]),
    "unknown-node",
    at(0, "conditions", 0, "node"),
    "idle",
  ],
  [
    "an exit of what is no machine",
    machine(states, [go("idle", "walk", [{ type: "state", state: "idle" }])]),
    "invalid-value",
    at(0, "conditions", 0, "state"),
  ],
  [
    "an unknown interrupter",
    machine(states, [{ ...way, canBeInterruptedBy: ["hit"] }]),
    "unknown-transition",
    at(0, "canBeInterruptedBy", 0),
  ],
  [
    "a blend as a state",
    machine({ idle: motion("one"), mix: { type: "blend-two" } }),
    "misplaced-node",
    ["root", "nodes", "mix", "type"],
  ],
  [
    "a Hub in a tree",
    tree({ out: motion("one"), hub: { type: "hub" } }),
    "misplaced-node",
    ["root", "nodes", "hub", "type"],
  ],
  [
    "a wire between states",
    machine({ idle: motion("one", {}, { playSpeed: "p.speed" }) }),
    "wire-type",
    ["root", "nodes", "idle", "inputs", "playSpeed"],
  ],
])("%s is one error, and the rest still plays", (_, root, code, path, suggestion) => {
  const { hero, diagnostics } = checkMachine(rig, root, { parameters });
  expect(diagnostics).toMatchObject([{ severity: "error", code, path }]);
  expect(diagnostics[0].suggestion).toBe(suggestion);
  run(hero, 0.25);
  expect(dial(hero)[0]).toBeGreaterThan(0);
});

test.each([
  ["leads back to its own state", [way, go("walk", "walk", "grounded")]],
  ["asks the impossible of a float", [way, go("walk", "idle", [when("speed", ">", 2), when("speed", "<=", 2)])]],
  ["asks the impossible of an int", [way, go("walk", "idle", [when("count", ">", 2), when("count", "<", 3)])]],
  ["asks the impossible of a flag", [way, go("walk", "idle", [when("grounded"), when("grounded", "==", false)])]],
  ["is always beaten by another", [way, go("idle", "walk", [when("grounded"), after(1)])]],
])("a transition that %s is warned of", (_, transitions) => {
  expect(checkMachine(rig, machine(states, transitions), { parameters }).diagnostics).toMatchObject([
    { severity: "warning", code: "never-fires", path: at(1) },
  ]);
});

test("narrow but possible transitions are not warned of", () => {
  const transitions = [
    way,
    go("idle", "walk", [when("grounded"), after(1)], { priority: 1 }),
    go("walk", "idle", [when("speed", ">", 2), when("speed", "<", 2.001)]),
  ];
  expect(checkMachine(rig, machine(states, transitions), { parameters }).problems).toEqual([]);
});

test("a state that nothing leads to is warned of, unless any state does", () => {
  const problems = (transitions) => checkMachine(rig, machine(states, transitions), { parameters }).problems;
  expect(problems([go("walk", "idle", "grounded")])).toEqual(["warning unreachable-state"]);
  expect(problems([{ ...way, disabled: true }])).toEqual(["warning unreachable-state"]);
  expect(problems([go(undefined, "walk", "grounded")])).toEqual([]);
});

test("a ring of instant transitions moves one state per update", () => {
  const ring = [go("idle", "walk", [after(0)], { duration: 0 }), go("walk", "idle", [after(0)], { duration: 0 })];
  expect(trace(checkMachine(rig, machine(states, ring)).hero, 4, 1e9, (hero) => hero.states.join())).toEqual([
    "walk",
    "idle",
    "walk",
    "idle",
  ]);
});

test("transitions are written in their order, without defaults", () => {
  const transitions = [
    {
      to: "walk",
      priority: 0,
      duration: 0.3,
      conditions: [{ timeRequirement: 0, parameter: "grounded", type: "parameter" }],
    },
    { duration: 0, to: "idle", from: "walk" },
  ];
  const { root } = parseDocument(writeDocument(machineDocument(machine(states, transitions), { parameters })));
  expect(JSON.stringify(root.transitions)).toBe(
    JSON.stringify([
      { to: "walk", conditions: [{ type: "parameter", parameter: "grounded" }] },
      { from: "walk", to: "idle", duration: 0 },
    ]),
  );
});
