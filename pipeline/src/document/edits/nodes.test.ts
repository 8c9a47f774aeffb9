import { catalog } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { anyStateId } from "../any-state.ts";
import { fromDocument, toDocument } from "../convert.ts";
import { boxesIn } from "../layout/boxes.ts";
import { newNodeId, ROOT_ID } from "../model.ts";
import { idOf, layeredModel, modelOf } from "../testing/models.ts";
import { addNode, moveNodes, removeNodes, renameNode, renameProblem, setAttribute } from "./nodes.ts";

const nodesOf = (model) => toDocument(model).root.nodes;
const add = (type) =>
  addNode({ id: newNodeId(), container: ROOT_ID, definition: catalog.get(type), position: { x: 0, y: 0 } });

test("a new node takes its type's name, numbered when that is taken", () => {
  expect(nodesOf(add("motion")(add("motion")(modelOf({}))))).toEqual({
    Motion: { type: "motion" },
    "Motion 2": { type: "motion" },
  });
});

test("a new blend tree comes with its Final Output", () => {
  expect(nodesOf(add("blend-tree")(modelOf({})))["Blend Tree"].nodes).toEqual({
    "Final Output": { type: "final-output" },
  });
});

test("a tree's Final Output can be neither doubled nor removed, but a file's extra one can go", () => {
  const model = layeredModel();
  expect(add("final-output")(model)).toBe(model);
  expect(removeNodes([idOf(model, "output")])(model)).toBe(model);
  const doubled = modelOf({ a: { type: "final-output" }, b: { type: "final-output" } });
  expect(Object.keys(nodesOf(removeNodes([idOf(doubled, "a")])(doubled)))).toEqual(["b"]);
  expect(Object.keys(nodesOf(removeNodes([idOf(doubled, "a"), idOf(doubled, "b")])(doubled)))).toEqual(["a"]);
});

test("removing a node removes its wires and leaves literals", () => {
  const model = layeredModel();
  const nodes = nodesOf(removeNodes([idOf(model, "gait")])(model));
  expect(Object.keys(nodes)).toEqual(["params", "layer", "output"]);
  expect(nodes.layer.inputs).toEqual({ weight: 0.5 });
});

test("removing a container leaves nothing of its contents", () => {
  const model = add("blend-tree")(modelOf({}));
  const removed = removeNodes([idOf(model, "Blend Tree")])(model);
  expect([...removed.nodes.keys()]).toEqual([ROOT_ID]);
  expect(removed.positions.size).toBe(0);
});

test("a rename rewrites the wires of its own container only, and keeps the id", () => {
  const inner = { a: { type: "bind-pose" }, out: { type: "final-output", inputs: { pose: "a.pose" } } };
  const model = modelOf({ ...inner, tree: { type: "blend-tree", nodes: inner } });
  const renamed = renameNode(idOf(model, "a"), "rest")(model);
  expect(nodesOf(renamed).out.inputs).toEqual({ pose: "rest.pose" });
  expect(nodesOf(renamed).tree.nodes).toEqual(inner);
  expect(idOf(renamed, "rest")).toBe(idOf(model, "a"));
});

test.each(["", "a.b", "a/b", "layer"])("a node cannot be named %j", (name) => {
  const model = layeredModel();
  expect(renameProblem(model, idOf(model, "gait"), name)).toMatch(/name/);
  expect(renameNode(idOf(model, "gait"), name)(model)).toBe(model);
});

test("an edit that changes nothing returns the same model, and a move leaves the nodes identical", () => {
  const model = layeredModel();
  const gait = idOf(model, "gait");
  expect(setAttribute(gait, "clips", [{ clip: "walk" }, { clip: "Run", position: 4 }])(model)).toBe(model);
  const moved = moveNodes([[gait, { x: 4.4, y: 9.6 }]])(model);
  expect(moved.positions.get(gait)).toEqual({ x: 4, y: 10 });
  expect(moved.nodes).toBe(model.nodes);
});

test("Any State stays where it is when the first state is put clear of it", () => {
  const empty = fromDocument({ format: "animgraph", version: 1, root: { type: "state-machine", nodes: {} } });
  const state = {
    id: newNodeId(),
    container: ROOT_ID,
    definition: catalog.get("motion"),
    position: { x: 400, y: 300 },
  };
  const markerIn = (model) => boxesIn(model, ROOT_ID).get(anyStateId(ROOT_ID));
  expect(markerIn(addNode(state)(empty))).toEqual(markerIn(empty));
});
