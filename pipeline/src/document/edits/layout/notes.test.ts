import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { boxesIn, contains } from "../../layout/boxes.ts";
import { ROOT_ID } from "../../model.ts";
import { idOf, modelOf } from "../../testing/models.ts";
import { moveNodes, removeNodes, renameNode } from "../nodes.ts";
import { alignNodes, distributeNodes } from "./align.ts";
import { arrange } from "./arrange.ts";
import { addNote } from "./notes.ts";

const group = (x, y, width, height) => ({
  kind: "group",
  container: ROOT_ID,
  text: "",
  color: "blue",
  x,
  y,
  width,
  height,
});
const isApart = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
const overlap = (a, b) => !isApart(a, b) && !isApart(b, a);

function placed(positions) {
  const model = modelOf(Object.fromEntries(Object.keys(positions).map((name) => [name, { type: "bind-pose" }])));
  return moveNodes(Object.entries(positions).map(([name, [x, y]]) => [idOf(model, name), { x, y }]))(model);
}

test("a note follows its container's name, goes with it, and leaves unreadable notes as they were", () => {
  const stored = { kind: "comment", container: "legs", text: "Hi", color: "pink", box: [1, 2, 100, 40] };
  const unread = [{ ...stored, box: [1, 2] }, { ...stored, container: "arms" }, null];
  const document = toDocument(modelOf({ legs: { type: "blend-tree", nodes: {} } }));
  const model = fromDocument({ ...document, layout: { notes: [stored, ...unread] } });
  const legs = idOf(model, "legs");
  expect(toDocument(renameNode(legs, "feet")(model)).layout.notes).toEqual([
    { ...stored, container: "feet" },
    ...unread,
  ]);
  expect(toDocument(removeNodes([legs])(model)).layout.notes).toEqual(unread);
});

test("automatic layout keeps nested groups around their own nodes, and clear of the others", () => {
  const bare = placed({ a: [0, 0], b: [900, 0], c: [0, 900], d: [5000, 0] });
  const grouped = addNote("inner", group(-20, -20, 1200, 300))(addNote("outer", group(-50, -50, 2000, 2000))(bare));
  const boxes = boxesIn(arrange(ROOT_ID)(grouped), ROOT_ID);
  const box = (name) => boxes.get(name) ?? boxes.get(idOf(bare, name));
  const within = (name) =>
    ["a", "b", "c", "d", "inner"].filter((each) => each !== name && contains(box(name), box(each)));
  expect([within("inner"), within("outer")]).toEqual([
    ["a", "b"],
    ["a", "b", "c", "inner"],
  ]);
  expect([overlap(box("inner"), box("c")), overlap(box("outer"), box("d"))]).toEqual([false, false]);
});

test("aligning a row to the left makes a column, with no node on another", () => {
  const model = placed({ a: [10, 0], b: [300, 5] });
  const [a, b] = boxesIn(alignNodes(new Set(model.positions.keys()), "x", 0)(model), ROOT_ID).values();
  expect([a.x, b.x, overlap(a, b)]).toEqual([10, 10, false]);
});

test("distributing three equal nodes puts the inner one halfway", () => {
  const model = placed({ a: [0, 0], b: [200, 7], c: [1000, 0] });
  const { layout } = toDocument(distributeNodes(new Set(model.positions.keys()), "x")(model));
  expect(layout.positions).toEqual({ a: [0, 0], b: [500, 7], c: [1000, 0] });
});
