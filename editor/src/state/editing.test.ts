import { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { MOST_HELD_BYTES } from "@animgraph/pipeline/document/history.ts";
import { addNode } from "@animgraph/pipeline/document/edits/nodes.ts";
import { renameClip } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { catalog, parseDocument } from "@animgraph/runtime/authoring";
import { beforeEach, expect, test } from "vitest";
import { noticeStore } from "../ui/notices.ts";
import { emptyDocument } from "./project/document.ts";
import { enterContainer, selectNodes } from "./select.ts";
import { openDocument } from "./testing/open-document.ts";
import { currentFiles, currentProject, currentSelection, edit } from "./workspace.ts";

const state = () => currentProject().document.getState();
const scale = () => state().model.settings.scale;

beforeEach(() => openDocument(emptyDocument()));

test("the edits of one gesture are one step", () => {
  const opened = state().model;
  const [first, second] = [{}, {}];
  for (const value of [2, 3, 4]) edit(setSetting("scale", value), first);
  for (const value of [5, 6]) edit(setSetting("scale", value), second);
  currentProject().undo();
  expect(scale()).toBe(4);
  currentProject().undo();
  expect(state().model).toBe(opened);
  currentProject().redo();
  currentProject().redo();
  expect(scale()).toBe(6);
});

test("a gesture that goes on after an undo or a redo starts a new step", () => {
  const drag = {};
  edit(setSetting("scale", 2));
  edit(setSetting("scale", 3), drag);
  currentProject().undo();
  edit(setSetting("scale", 4), drag);
  currentProject().undo();
  expect(scale()).toBe(2);
  currentProject().redo();
  edit(setSetting("scale", 5), drag);
  currentProject().undo();
  expect(scale()).toBe(4);
});

test("the last 500 steps can be undone, and no more are kept", () => {
  for (let value = 1; value <= 600; value++) edit(setSetting("scale", value));
  for (let step = 0; step < 600; step++) currentProject().undo();
  expect(scale()).toBe(100);
});

test("the oldest steps go when the files that they hold pass the limit", () => {
  for (let step = 0; step < 5; step++)
    currentProject().addFiles(new Map([["big.bin", new Uint8Array(MOST_HELD_BYTES / 2)]]));
  expect(state().past).toHaveLength(2);
});

test("undo leaves a file that came from the disk after the edit", () => {
  edit(setSetting("scale", 2));
  currentProject().putFiles(new Map([["notes.txt", new Uint8Array(1)]]));
  currentProject().undo();
  expect([...currentFiles().keys()]).toEqual(["notes.txt"]);
});

test("an edit ends what could be redone, unless it changes nothing", () => {
  edit(setSetting("scale", 2));
  currentProject().undo();
  edit(setSetting("scale", undefined));
  expect(state().future).toHaveLength(1);
  edit(setSetting("scale", 3));
  currentProject().redo();
  expect(scale()).toBe(3);
});

test("opening a document starts its own history", () => {
  const former = currentProject();
  edit(setSetting("scale", 2));
  openDocument(emptyDocument(), "other.animgraph.json");
  currentProject().undo();
  expect(scale()).toBeUndefined();
  expect([state().past, former.isClosed]).toEqual([[], true]);
});

test("undoing the open container's creation leads back out of it", () => {
  edit(addNode({ id: "tree", container: ROOT_ID, definition: catalog.get("blend-tree"), position: { x: 0, y: 0 } }));
  enterContainer("tree");
  selectNodes(state().model.nodes.get("tree").children);
  currentProject().undo();
  expect(currentSelection()).toMatchObject({ container: ROOT_ID, nodes: new Set() });
});

test("undoing a clip's renaming, which reaches into another container, stays where the user is", () => {
  const motion = { type: "motion", attributes: { clips: [{ clip: "Walk" }] } };
  openDocument({
    ...emptyDocument(),
    root: { type: "blend-tree", nodes: { inner: { type: "blend-tree", nodes: { motion } } } },
  });
  edit(renameClip("Walk", "Stroll"));
  currentProject().undo();
  expect(currentSelection().container).toBe(ROOT_ID);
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
  openDocument(emptyDocument());
});
