import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { catalog, checkStructure } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { newNodeId, ROOT_ID } from "../../model.ts";
import { usesIn } from "../../references/uses.ts";
import { idOf, layeredModel } from "../../testing/models.ts";
import { renameClip } from "../clips/clips.ts";
import { collapse } from "../fragments/collapse.ts";
import { readFragment, writeFragment } from "../fragments/fragment-text.ts";
import { paste, pasteProblems } from "../fragments/paste.ts";
import { renameMask } from "../masks.ts";
import { addNode, removeNodes, renameNode, renameProblem } from "../nodes.ts";
import { removeParameter, renameParameter } from "../parameters.ts";
import { canConvertState, convertState } from "./convert-state.ts";
import { moveTransitionEnd, removeTransitions, updateTransition } from "./transitions.ts";

const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const sample = fromDocument(JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8")));
const motion = (clip) => ({ type: "motion", attributes: { clips: [{ clip }] } });
const go = { type: "parameter", parameter: "go" };
const actions = [{ type: "parameter", parameter: "busy", triggerValue: 1 }];
const transitions = [
  { name: "start", from: "idle", to: "walk", duration: 0.4, mask: "top", conditions: [go] },
  { from: "walk", to: "idle", priority: 2, conditions: [{ type: "motion", motion: "walk" }] },
  { to: "walk", allowTransitionsFrom: ["tree"], conditions: [{ type: "play-time", node: "tree/run" }] },
  {
    from: "walk",
    to: "tree",
    canBeInterruptedByOthers: true,
    canBeInterruptedBy: ["start"],
    conditions: [{ type: "state", state: "walk", test: "state-fully-blended-in" }],
  },
];
const model = fromDocument({
  format: "animgraph",
  version: 1,
  parameters: { go: { type: "trigger" }, busy: { type: "bool" } },
  masks: { top: { head: 1 } },
  root: {
    type: "state-machine",
    entry: "idle",
    nodes: {
      idle: motion("Idle"),
      walk: { ...motion("Walk"), actions },
      tree: {
        type: "blend-tree",
        nodes: { run: motion("Run"), out: { type: "final-output", inputs: { pose: "run.pose" } } },
      },
    },
    transitions,
  },
});
const origin = { x: 0, y: 0 };
const id = (path) => idOf(model, path);
const rootOf = (edited) => toDocument(edited).root;
const copy = (from, container, ...paths) =>
  readFragment(writeFragment(from, container, new Set(paths.map((path) => idOf(from, path)))));

/** Runs, jumps, falls, is hit and crouches. `names` maps the sample's parameters to their new names. */
function play(edited, names = {}) {
  const instance = compile(toDocument(edited), rig).createInstance();
  const inputs = [
    ["moveY", 2],
    ["jump", true],
    ["grounded", false],
    ["grounded", true],
    ["hit", true],
    ["crouch", true],
  ];
  return inputs.map(([name, value]) => {
    instance.set(names[name] ?? name, value);
    for (let frame = 0; frame < 70; frame++) instance.update(1 / 60);
    return [...instance.modelMatrices()];
  });
}

test("U1: with every node, parameter, clip and mask of the sample renamed, the same inputs give the same poses", () => {
  const names = Object.fromEntries(Object.keys(sample.settings.parameters).map((name) => [name, `my ${name}`]));
  const renamed = [
    ...[...sample.nodes.values()].map((node) => renameNode(node.id, `my ${node.name}`)),
    ...Object.entries(names).map(([from, to]) => renameParameter(from, to)),
    ...["Hit", "Land", "Walk"].map((clip) => renameClip(clip, `my ${clip}`)),
    renameMask("upperBody", "top"),
  ].reduce((result, change) => change(result), sample);
  const reopened = fromDocument(JSON.parse(JSON.stringify(toDocument(renamed))));
  expect(rootOf(reopened).entry).toBe("my Ground");
  expect(checkStructure(toDocument(reopened))).toEqual([]);
  expect(play(reopened, names)).toEqual(play(sample));
  expect(Object.keys(reopened.layout.bindings).sort()).toEqual(Object.values(names).sort());
});

test("U1: conditions follow a node that is renamed or collapsed, and actions follow their parameter", () => {
  const watched = (edited) => rootOf(edited).transitions[2].conditions[0].node;
  expect(watched(renameNode(id("tree/run"), "dash")(model))).toBe("tree/dash");
  expect(watched(renameNode(id("tree"), "fast")(model))).toBe("fast/run");
  expect(watched(collapse(id("tree"), new Set([id("tree/run")]), newNodeId())(model))).toBe("tree/Blend Tree/run");
  expect(rootOf(renameParameter("busy", "on")(model)).nodes.walk.actions[0].parameter).toBe("on");
  expect(rootOf(renameMask("top", "head")(model)).transitions[0].mask).toBe("head");
});

test("a condition follows a node outside its machine, and no state may take that node's name", () => {
  const conditions = [{ type: "motion", motion: "Hit" }];
  const watching = updateTransition(idOf(sample, "Air"), 1, (data) => ({ ...data, conditions }))(sample);
  const renamed = renameNode(idOf(sample, "Hit"), "Flinch")(watching);
  expect(rootOf(renamed).nodes.Air.transitions[1].conditions).toEqual([{ type: "motion", motion: "Flinch" }]);
  expect(renameProblem(watching, idOf(sample, "Air/Land"), "Hit")).toContain('watches "Hit"');
  expect(renameProblem(watching, idOf(sample, "Air/Land"), "Crouch")).toBeUndefined();
});

test("a renamed transition stays in the lists that name it, and a removed one does not open them to all", () => {
  const renamed = updateTransition(ROOT_ID, 0, (data) => ({ ...data, name: "begin" }))(model);
  expect(rootOf(renamed).transitions[3].canBeInterruptedBy).toEqual(["begin"]);
  const { conditions } = transitions[3];
  expect(rootOf(removeTransitions(ROOT_ID, [0])(model)).transitions[2]).toEqual({
    from: "walk",
    to: "tree",
    canBeInterruptedByOthers: false,
    conditions,
  });
});

test("a deleted state takes its transitions, and those that could only leave it, and the machine keeps an entry", () => {
  expect(rootOf(removeNodes([id("tree")])(model)).transitions).toEqual(transitions.slice(0, 2));
  const withoutEntry = removeNodes([id("idle")])(model);
  expect(rootOf(withoutEntry).entry).toBe("walk");
  expect(checkStructure(toDocument(withoutEntry)).filter(({ severity }) => severity === "error")).toEqual([]);

  const emptied = removeNodes(["idle", "walk", "tree"].map(id))(model);
  expect(rootOf(emptied)).toEqual({ type: "state-machine", nodes: {} });
  const add = (type) =>
    addNode({ id: newNodeId(), container: ROOT_ID, definition: catalog.get(type), position: origin });
  expect(rootOf(add("bind-pose")(add("motion")(emptied))).entry).toBe("Motion");
});

test("a deleted parameter loses its bindings and its place in masks, and its conditions are reported", () => {
  const removed = toDocument(removeParameter("moveY")(sample));
  expect(removed.layout.bindings).not.toHaveProperty("moveY");
  expect(removed.root.nodes.Ground.nodes["Move Input"].attributes.mask).toEqual(["moveX"]);
  expect(
    checkStructure(removed)
      .map(({ message }) => message)
      .join(),
  ).toContain('"moveY"');
});

test("the uses of a parameter include conditions and actions", () => {
  expect(usesIn(model, "parameter")).toEqual([
    { name: "busy", field: "Actions", by: { node: id("walk") } },
    { name: "go", field: "Conditions", by: { node: ROOT_ID, transition: 0 } },
  ]);
});

test("U4: copied states bring the transitions between them, which refer to the copies", () => {
  const pasted = paste(copy(model, ROOT_ID, "idle", "walk"), ROOT_ID, origin)(model);
  const copies = [
    { ...transitions[0], name: "start 2", from: "idle 2", to: "walk 2" },
    { from: "walk 2", to: "idle 2", priority: 2, conditions: [{ type: "motion", motion: "walk 2" }] },
    { to: "walk 2", allowTransitionsFrom: ["tree"], conditions: [{ type: "play-time", node: "tree/run" }] },
  ];
  expect(rootOf(pasted)).toMatchObject({ entry: "idle", transitions: [...transitions, ...copies] });
  const edited = renameNode(idOf(pasted, "walk 2"), "stroll")(pasted);
  expect(rootOf(edited).transitions.slice(0, 4)).toEqual(transitions);
});

test("U4: in another document they bring their parameters, masks and entry", () => {
  const empty = fromDocument({ format: "animgraph", version: 1, root: { type: "state-machine", nodes: {} } });
  const { root, parameters, masks } = toDocument(
    paste(copy(model, ROOT_ID, "idle", "walk", "tree"), ROOT_ID, origin)(empty),
  );
  expect(root).toEqual(rootOf(model));
  expect({ parameters, masks }).toEqual({ parameters: model.settings.parameters, masks: model.settings.masks });
});

test("what cannot lie in a container is refused, with the reason", () => {
  const tree = layeredModel();
  const blend = copy(tree, ROOT_ID, "layer");
  expect(pasteProblems(model, blend, ROOT_ID)).toEqual([expect.stringContaining("cannot be a state")]);
  expect(paste(blend, ROOT_ID, origin)(model)).toBe(model);
  const exit = copy(sample, idOf(sample, "Air"), "Air/Exit");
  expect(pasteProblems(tree, exit, ROOT_ID)).toEqual([expect.stringContaining("belongs in a state machine")]);
});

test("U5: a state with four tuned transitions becomes a blend tree, and an end moves, with all settings kept", () => {
  const converted = convertState(id("walk"), newNodeId())(model);
  const expected = transitions.with(1, { ...transitions[1], conditions: [{ type: "motion", motion: "walk/Motion" }] });
  expect(rootOf(converted).transitions).toEqual(expected);
  expect(rootOf(converted).nodes.walk).toEqual({
    type: "blend-tree",
    actions,
    nodes: { Motion: motion("Walk"), "Final Output": { type: "final-output", inputs: { pose: "Motion.pose" } } },
  });
  const moved = moveTransitionEnd(ROOT_ID, 0, "to", id("tree"))(converted);
  expect(rootOf(moved).transitions).toEqual(expected.with(0, { ...transitions[0], to: "tree" }));
  expect(["tree", "tree/run"].map((path) => canConvertState(model, id(path)))).toEqual([false, false]);
});

test.each(["Hit", "Air/Land", "Air"])("U5: the sample plays the same with %s converted", (path) => {
  const converted = convertState(idOf(sample, path), newNodeId())(sample);
  expect(converted.nodes.size).toBe(sample.nodes.size + 2);
  expect(play(converted)).toEqual(play(sample));
});
