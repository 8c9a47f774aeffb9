import { expect, test } from "vitest";
import { nodeSize } from "../../layout/node-shape.ts";
import { childrenOf, ROOT_ID } from "../../model.ts";
import { wiringOf } from "../../nodes/wires.ts";
import { idOf, layeredModel, modelOf } from "../../testing/models.ts";
import { moveNodes } from "../nodes.ts";
import { placeUnplaced } from "./arrange.ts";

const at = (model, path) => model.positions.get(idOf(model, path));

function overlapping(model) {
  const boxes = childrenOf(model, ROOT_ID).map((node) => ({
    ...model.positions.get(node.id),
    ...nodeSize(model, node),
  }));
  const apart = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
  return boxes.filter((a) => boxes.some((b) => a !== b && !apart(a, b) && !apart(b, a)));
}

test("a file without a layout flows from left to right", () => {
  const model = placeUnplaced(layeredModel());
  const xs = ["params", "gait", "layer", "output"].map((name) => at(model, name).x);
  expect(xs).toEqual([...new Set(xs)].sort((a, b) => a - b));
  expect(overlapping(model)).toEqual([]);
});

test.each([
  ["a", "b"],
  ["b", "a"],
])("the node that feeds Pose 1 (%s) lies above the one that feeds Pose 2", (first, second) => {
  const blend = { type: "blend-two", inputs: { pose2: `${second}.pose`, pose1: `${first}.pose` } };
  const model = placeUnplaced(modelOf({ a: { type: "bind-pose" }, b: { type: "bind-pose" }, blend }));
  expect(at(model, first).y).toBeLessThan(at(model, second).y);
});

test("nodes that have a place keep it, and the others stay clear of them", () => {
  const bare = layeredModel();
  const model = placeUnplaced(moveNodes([[idOf(bare, "gait"), { x: 5, y: 7 }]])(bare));
  expect(at(model, "gait")).toEqual({ x: 5, y: 7 });
  expect(overlapping(model)).toEqual([]);
});

test.each([800, 2000])("a ring of %i nodes is laid out", (count) => {
  const link = (_, index) => [`n${index}`, { type: "smoothing", inputs: { dest: `n${(index + 1) % count}.result` } }];
  expect(overlapping(placeUnplaced(modelOf(Object.fromEntries(Array.from({ length: count }, link)))))).toEqual([]);
});

test("a node that feeds a whole chain lies to the left of it", () => {
  const link = (_, index) => [
    `n${index}`,
    { type: "blend-two", inputs: { pose1: `n${index + 1}.pose`, weight: "k.output" } },
  ];
  const chain = Array.from({ length: 300 }, link);
  const model = placeUnplaced(modelOf({ ...Object.fromEntries(chain), k: { type: "float-constant" } }));
  expect(at(model, "k").x).toBeLessThan(at(model, "n299").x);
  expect(at(model, "n299").x).toBeLessThan(at(model, "n0").x);
  expect(overlapping(model)).toEqual([]);
});

test("every wire of a tree of 1,000 nodes runs from left to right", () => {
  const inputs = (index) => ({ pose1: `n${2 * index + 1}.pose`, pose2: `n${2 * index + 2}.pose` });
  const blends = Array.from({ length: 1000 }, (_, index) => [
    `n${index}`,
    { type: "blend-two", inputs: inputs(index) },
  ]);
  const model = placeUnplaced(modelOf(Object.fromEntries(blends)));
  const { wires } = wiringOf(model, ROOT_ID);
  expect(wires).toHaveLength(999);
  expect(wires.filter(({ from, to }) => model.positions.get(from.node).x >= model.positions.get(to.node).x)).toEqual(
    [],
  );
  expect(overlapping(model)).toEqual([]);
});
