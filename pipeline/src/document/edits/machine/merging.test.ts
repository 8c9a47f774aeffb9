import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "@animgraph/runtime";
import { catalog, writeDocument } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { fromDocument, nodePaths, toDocument } from "../../convert.ts";
import { transitionsOf } from "../../machine/transitions.ts";
import { applyEdits, childrenOf, newNodeId, ROOT_ID } from "../../model.ts";
import { idOf } from "../../testing/models.ts";
import { readFragment, writeFragment } from "../fragments/fragment-text.ts";
import { paste } from "../fragments/paste.ts";
import { placeUnplaced } from "../layout/arrange.ts";
import { addNode, renameNode, setAttribute } from "../nodes.ts";
import { indexForTransition } from "./place-transition.ts";
import { addTransition, updateTransition } from "./transitions.ts";

const ANY = undefined;
const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const folder = mkdtempSync(join(tmpdir(), "animgraph-merge-"));
afterAll(() => rmSync(folder, { recursive: true }));

const open = (text) => placeUnplaced(fromDocument(JSON.parse(text)));
const save = (model) => writeDocument(toDocument(model));
const machineAt = (document, path) => (path === "" ? document.root : document.root.nodes[path]);
const thirdPerson = readFileSync("public/samples/third-person.animgraph.json", "utf8");

function merge(base, ours, theirs) {
  const files = Object.entries({ ours, base, theirs }).map(([name, text]) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  });
  const { status, stdout } = spawnSync("git", ["merge-file", "--stdout", ...files], { encoding: "utf8" });
  expect(status, stdout).toBe(0);
  return stdout;
}

const settings = fc.constantFrom(
  {},
  { duration: 0.15 },
  { duration: 0.25, exitTime: 0.65 },
  { conditions: [{ type: "parameter", parameter: "jump" }] },
  { duration: 0.15, conditions: ["jump", "grounded"].map((parameter) => ({ type: "parameter", parameter })) },
);
const work = fc.record({
  type: fc.constantFrom("motion", "motion", "blend-tree", "bind-pose", "hub"),
  links: fc.array(fc.record({ pick: fc.nat(), enters: fc.boolean(), settings }), { minLength: 1, maxLength: 4 }),
});
/** Two people's work, and which of them may touch each state. */
const round = fc.record({
  ours: work,
  theirs: work,
  order: fc.array(fc.nat(), { minLength: 16, maxLength: 16 }),
  stem: fc.constantFrom("A", "Dash", "Zoom"),
});

/** Adds a state as the editor does, and joins it to some of `mine`. */
function addState(text, path, name, mine, { type, links }) {
  const [opened, id] = [open(text), newNodeId()];
  const machine = idOf(opened, path);
  let model = applyEdits(opened, [
    addNode({ id, container: machine, definition: catalog.get(type), position: { x: 700, y: 300 } }),
    renameNode(id, name),
    ...(type === "motion" ? [setAttribute(id, "clips", [{ clip: "Wave" }])] : []),
  ]);
  for (const { pick, enters, settings: more } of links) {
    const other = childrenOf(model, machine).find((state) => state.name === mine[pick % mine.length])?.id;
    const [from, to] = enters || other === ANY ? [other, id] : [id, other];
    const index = indexForTransition(model, machine, from, to);
    model = updateTransition(machine, index, (data) => ({ ...data, ...more }))(addTransition(machine, from, to)(model));
  }
  return save(model);
}

/** The merged document with one person's state taken out must be the other person's. */
function without(text, path, name) {
  const document = JSON.parse(text);
  const machine = machineAt(document, path);
  const state = path === "" ? name : `${path}/${name}`;
  delete machine.nodes[name];
  machine.transitions = machine.transitions.filter(({ from, to }) => from !== name && to !== name);
  for (const key of Object.keys(document.layout.positions))
    if (key === state || key.startsWith(`${state}/`)) delete document.layout.positions[key];
  return document;
}

/** Each round starts from the one before it, merged. The two new names sort side by side. */
function checkRounds(text, path, rounds) {
  let base = save(open(text));
  for (const [count, { ours, theirs, order, stem }] of rounds.entries()) {
    const states = [ANY, ...Object.keys(machineAt(JSON.parse(base), path).nodes)];
    const dealt = states
      .map((name, at) => [order[at], name])
      .sort(([a], [b]) => a - b)
      .map(([, name]) => name);
    const [ourName, theirName] = [`${stem} ${count}a`, `${stem} ${count}b`];
    const half = dealt.length >> 1;
    const ourText = addState(base, path, ourName, dealt.slice(0, half), ours);
    const theirText = addState(base, path, theirName, dealt.slice(half), theirs);
    base = merge(base, ourText, theirText);
    expect(without(base, path, theirName)).toEqual(JSON.parse(ourText));
    expect(without(base, path, ourName)).toEqual(JSON.parse(theirText));
    expect(save(open(base))).toBe(base);
  }
  compile(JSON.parse(base), rig).dispose();
}

const rounds = fc.array(round, { minLength: 1, maxLength: 3 });
const RUNS = 25;

test.each([
  ["root", ""],
  ["nested", "Air"],
])("two people who each add a state to the Third Person sample's %s machine get no conflict", (_, path) => {
  fc.assert(
    fc.property(fc.noShrink(rounds), (each) => checkRounds(thirdPerson, path, each)),
    { seed: 1, numRuns: RUNS },
  );
});

test("nor in small machines with as many transitions as states, some of them dead ends or loose", () => {
  const small = fc.integer({ min: 1, max: 5 }).chain((size) => {
    const names = ["B", "Idle", "Run", "7", "Walk"].slice(0, size);
    const transition = fc.tuple(fc.constantFrom(ANY, ...names), fc.constantFrom(...names), settings);
    const state = fc.constantFrom({ type: "bind-pose" }, { type: "motion", attributes: { clips: [{ clip: "Wave" }] } });
    return fc.record({
      type: fc.constant("state-machine"),
      entry: fc.constant("B"),
      nodes: fc.record(Object.fromEntries(names.map((name) => [name, state]))),
      transitions: fc.array(
        transition.map(([from, to, more]) => ({ from, to, ...more })),
        { minLength: size, maxLength: size + 2 },
      ),
    });
  });
  const parameters = { jump: { type: "trigger" }, grounded: { type: "bool" } };
  const check = (root, each) =>
    checkRounds(JSON.stringify({ format: "animgraph", version: 1, parameters, root }), "", each);
  fc.assert(fc.property(fc.noShrink(small), fc.noShrink(rounds), check), { seed: 1, numRuns: 3 * RUNS });
});

test("a copy of a state that any state leads to merges with a state at the end of the list", () => {
  const base = save(open(thirdPerson));
  const model = open(base);
  const copy = readFragment(writeFragment(model, ROOT_ID, new Set([idOf(model, "Hit")])));
  const ours = save(paste(copy, ROOT_ID, { x: 0, y: 400 })(model));
  const theirs = addState(base, "", "Hit 3", ["Hit"], { type: "motion", links: [{ pick: 0, enters: true }] });
  expect([...nodePaths(open(merge(base, ours, theirs))).values()]).toEqual(expect.arrayContaining(["Hit 2", "Hit 3"]));
});

test("a new transition ranks after those that leave its state, and the others keep their order", () => {
  const model = open(thirdPerson);
  const [ground, hit] = [idOf(model, "Ground"), idOf(model, "Hit")];
  const before = transitionsOf(model, ROOT_ID).map(({ data }) => data);
  const after = transitionsOf(addTransition(ROOT_ID, ground, hit)(model), ROOT_ID).map(({ data }) => data);
  expect(after.findLast(({ from }) => from === "Ground")).toEqual({ from: "Ground", to: "Hit" });
  expect(after.filter((data) => before.includes(data))).toEqual(before);
});
