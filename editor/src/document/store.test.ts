import { catalog, parseDocument } from "@animgraph/runtime/authoring";
import { beforeEach, expect, test } from "vitest";
import { noticeStore } from "../ui/popups/notices.ts";
import { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { addNode } from "@animgraph/pipeline/document/edits/nodes.ts";
import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { enterContainer, selectionStore, selectNodes } from "./selection.ts";
import { documentStore, edit, emptyDocument } from "./store.ts";

const state = () => documentStore.getState();
const scale = () => state().model.settings.scale;

beforeEach(() => state().open(emptyDocument(), "test.animgraph.json"));

test("the edits of one gesture are one step", () => {
  const opened = state().model;
  const [first, second] = [{}, {}];
  for (const value of [2, 3, 4]) edit(setSetting("scale", value), first);
  for (const value of [5, 6]) edit(setSetting("scale", value), second);
  state().undo();
  expect(scale()).toBe(4);
  state().undo();
  expect(state().model).toBe(opened);
  state().redo();
  state().redo();
  expect(scale()).toBe(6);
});

test("a gesture that goes on after an undo or a redo starts a new step", () => {
  const drag = {};
  edit(setSetting("scale", 2));
  edit(setSetting("scale", 3), drag);
  state().undo();
  edit(setSetting("scale", 4), drag);
  state().undo();
  expect(scale()).toBe(2);
  state().redo();
  edit(setSetting("scale", 5), drag);
  state().undo();
  expect(scale()).toBe(4);
});

test("the last 500 steps can be undone, and no more are kept", () => {
  for (let value = 1; value <= 600; value++) edit(setSetting("scale", value));
  for (let step = 0; step < 600; step++) state().undo();
  expect(scale()).toBe(100);
});

test("an edit ends what could be redone, unless it changes nothing", () => {
  edit(setSetting("scale", 2));
  state().undo();
  edit(setSetting("scale", undefined));
  expect(state().future).toHaveLength(1);
  edit(setSetting("scale", 3));
  state().redo();
  expect(scale()).toBe(3);
});

test("opening a document starts its own history", () => {
  const { openCount } = state();
  edit(setSetting("scale", 2));
  state().open(emptyDocument(), "other.animgraph.json");
  state().undo();
  expect(scale()).toBeUndefined();
  expect(state()).toMatchObject({ past: [], openCount: openCount + 1 });
});

test("undoing the open container's creation leads back out of it", () => {
  edit(addNode({ id: "tree", container: ROOT_ID, definition: catalog.get("blend-tree"), position: { x: 0, y: 0 } }));
  enterContainer("tree");
  selectNodes(state().model.nodes.get("tree").children);
  state().undo();
  expect(selectionStore.getState()).toMatchObject({ container: ROOT_ID, nodes: new Set() });
});

const nested = (levels) => ({ type: "blend-tree", nodes: levels > 1 ? { inner: nested(levels - 1) } : {} });
const wide = (count) => ({
  type: "blend-tree",
  nodes: Object.fromEntries(Array.from({ length: count }, (_, index) => [`n${index}`, { type: "bind-pose" }])),
});

test.each([
  [nested, 32, /32 levels/],
  [wide, 10_000, /10,000 nodes/],
])("an edit is refused if the graph could not be opened again: %#", (rootOf, most, message) => {
  const growTo = (size) => edit(() => fromDocument({ ...emptyDocument(), root: rootOf(size) }));
  growTo(most);
  growTo(most + 1);
  expect(parseDocument(JSON.stringify(toDocument(state().model))).root).toEqual(rootOf(most));
  expect(noticeStore.getState().notices.at(-1).lines[0]).toMatch(message);
  noticeStore.setState({ notices: [] });
  state().open(emptyDocument(), "test.animgraph.json");
});
