import { catalog } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { NODE_WIDTH } from "../../layout/node-shape.ts";
import { childrenOf, ROOT_ID } from "../../model.ts";
import { fitsWith, wireBetween } from "../../nodes/fitting.ts";
import { portsOfNode } from "../../nodes/node-data.ts";
import { wireProblem } from "../../nodes/wires.ts";
import { idOf, layeredModel, wireOf } from "../../testing/models.ts";
import { addNode, moveNodes } from "../nodes.ts";
import { dissolveNodes, insertNode } from "./splice.ts";
import { connect, reconnect } from "./wires.ts";

const model = layeredModel();
const wire = (from, to) => wireOf(model, from, to);
const nodesOf = (edited) => toDocument(edited).root.nodes;
const withNew = (type, before = model) =>
  addNode({ id: "new", container: ROOT_ID, definition: catalog.get(type)!, position: { x: 300, y: 0 } })(before);

test("a node that does not fit a wire, or that its target feeds, is not inserted", () => {
  const smoothing = withNew("smoothing");
  expect(insertNode("new", wire("gait.pose", "layer.pose1"))(smoothing)).toBe(smoothing);
  const blend = withNew("blend-two");
  const fed = connect(wireOf(blend, "layer.pose", "Blend Two.pose2"))(blend);
  expect(insertNode("new", wire("gait.pose", "layer.pose1"))(fed)).toBe(fed);
});

test("an inserted node pushes its neighbours clear, and what lies beyond them by as much", () => {
  const ids = ["params", "gait", "layer", "output"].map((name) => idOf(model, name));
  const row = moveNodes(ids.map((id, index) => [id, { x: 200 * index, y: 0 }]))(model);
  const inserted = insertNode("new", wire("gait.pose", "layer.pose1"))(withNew("mirror-pose", row));
  const [params, gait, layer, output] = ids.map((id) => inserted.positions.get(id)!.x);
  expect(gait + NODE_WIDTH).toBeLessThan(300);
  expect(layer).toBeGreaterThan(300 + NODE_WIDTH);
  expect([gait - params, output - layer]).toEqual([200, 200]);
});

test("dissolving a chain joins its ends, in whichever order it was selected", () => {
  const chain = insertNode("new", wire("layer.pose", "output.pose"))(withNew("mirror-pose"));
  const ids = ["new", idOf(model, "layer")];
  for (const order of [ids, ids.toReversed()]) {
    expect(nodesOf(dissolveNodes(new Set(order))(chain)).output.inputs).toEqual({ pose: "gait.pose" });
  }
});

test("dissolving never joins a value to a pose", () => {
  expect(nodesOf(dissolveNodes([idOf(model, "gait")])(model)).layer.inputs).toEqual({ weight: 0.5 });
});

test("a wire moved to a pin that refuses it stays where it was", () => {
  expect(reconnect(wire("gait.pose", "layer.pose1"), wire("gait.pose", "layer.weight"))(model)).toBe(model);
});

test("the pins that light up are exactly those that take the wire", () => {
  const pins = childrenOf(model, ROOT_ID).flatMap((node) => {
    const { inputs, outputs } = portsOfNode(model, node);
    return [
      ...Object.keys(inputs).map((port) => ({ side: "target" as const, node: node.id, port })),
      ...Object.keys(outputs).map((port) => ({ side: "source" as const, node: node.id, port })),
    ];
  });
  for (const pin of pins) {
    const taking = pins.filter((other) => other.side !== pin.side && !wireProblem(model, wireBetween(pin, other)));
    expect(pins.filter(fitsWith(model, pin))).toEqual(taking);
  }
});
