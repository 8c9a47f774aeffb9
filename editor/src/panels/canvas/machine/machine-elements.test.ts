import { anyStateId } from "@animgraph/pipeline/document/any-state.ts";
import { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { arrange, placeUnplaced } from "@animgraph/pipeline/document/edits/layout/arrange.ts";
import { boxesIn } from "@animgraph/pipeline/document/layout/boxes.ts";
import { childrenOf, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { expect, test } from "vitest";
import { arrowBetween, labelSpot } from "./arrow-shape.ts";
import { machineEdges } from "./machine-elements.ts";

const NOTHING = { container: ROOT_ID, nodes: new Set<string>(), wires: new Set<string>() };

function machine(names, ends, positions = {}) {
  const nodes = Object.fromEntries(names.map((name) => [name, { type: "bind-pose" }]));
  const transitions = ends.map(([from, to]) => ({ from, to }));
  const root = { type: "state-machine", entry: names.at(-1), nodes, transitions };
  return fromDocument({ format: "animgraph", version: 1, root, layout: { positions } });
}

function shapesOf(model) {
  const boxes = boxesIn(model, ROOT_ID);
  return machineEdges([], model, ROOT_ID, NOTHING).map(({ source, target, data }) =>
    arrowBetween(boxes.get(source)!, boxes.get(target)!, data!.route),
  );
}

/** How far a point lies outside a card of 144 by 56. */
const outside = ({ x, y }, [left, top]) => Math.max(left - x, x - left - 144, top - y, y - top - 56);

test.each([0, 40, 90, 135, 180, 250])("six arrows at %i° end at their cards' borders and stay apart", (degrees) => {
  const angle = (degrees * Math.PI) / 180;
  const at = { a: [1000, 1000], b: [1000 + 400 * Math.cos(angle), 1000 + 400 * Math.sin(angle)] };
  const ends = ["ab", "ba", "ab", "ab", "ba", "ab"];
  const shapes = shapesOf(machine(["a", "b"], ends, at));
  expect(shapes).toHaveLength(6);
  for (const [index, { start, middle, end }] of shapes.entries()) {
    expect(outside(start, at[ends[index]![0]!])).toBeCloseTo(4, 0);
    expect(outside(end, at[ends[index]![1]!])).toBeCloseTo(4, 0);
    for (const other of shapes.slice(0, index)) {
      expect(Math.hypot(other.middle.x - middle.x, other.middle.y - middle.y)).toBeGreaterThan(16);
    }
  }
});

test.each([0, 20, 45, 80, 90, 100, 180, 250, 270])(
  "labels of arrows at %i° each have a row to themselves",
  (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const at = { a: [1000, 1000], b: [1000 + 260 * Math.cos(angle), 1000 + 260 * Math.sin(angle)].map(Math.round) };
    for (const ends of [
      ["ab", "ba"],
      ["ab", "ba", "ab", "ba", "ab"],
    ]) {
      const model = machine(["a", "b"], ends, at);
      const boxes = boxesIn(model, ROOT_ID);
      const rows = machineEdges([], model, ROOT_ID, NOTHING)
        .map(({ source, target, data }) => labelSpot(boxes.get(source)!, boxes.get(target)!, data!.route).y)
        .sort((a, b) => a - b);
      // A label is at most 20 high.
      expect(Math.min(...rows.slice(1).map((y, index) => y - rows[index]!))).toBeGreaterThan(20);
    }
  },
);

test("an arrow bows around a card in its way, and one to a missing state is not drawn", () => {
  const at = { a: [0, 300], b: [240, 300], c: [480, 300] };
  const shapes = shapesOf(machine(["a", "b", "c"], ["ac", "ab", "az"], at));
  expect(shapes).toHaveLength(2);
  expect(outside(shapes[0]!.middle, at.b)).toBeGreaterThan(12);
  expect(shapes[1]!.middle.y).toBeCloseTo(328);
});

test("a ring of states is laid out from its entry, and Any State before its target", () => {
  const model = arrange(ROOT_ID)(machine(["a", "b", "c"], ["ab", "bc", "ca", [undefined, "b"]]));
  const [a, b, c] = childrenOf(model, ROOT_ID).map(({ id }) => model.positions.get(id)!.x);
  expect(c! + 144).toBeLessThan(a!);
  expect(a! + 144).toBeLessThan(b!);
  expect(model.positions.get(anyStateId(ROOT_ID))!.x + 112).toBeLessThan(b!);
});

test("Any State keeps its place in the file, and without one covers no state", () => {
  const positions = { ".any": [7, 9], a: [200, 0] };
  expect(toDocument(placeUnplaced(machine(["a"], [], positions))).layout).toEqual({ positions });
  const { y, height } = boxesIn(machine(["a"], [], { a: [20, 20] }), ROOT_ID).get(anyStateId(ROOT_ID))!;
  expect(y + height).toBeLessThan(20);
});
