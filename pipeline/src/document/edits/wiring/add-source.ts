import type { NodeDefinition } from "@animgraph/runtime";
import { nodeSize } from "../../layout/node-shape.ts";
import { childrenOf, type Edit, type Model, type NodeId, type Point } from "../../model.ts";
import { blankNode } from "../../nodes/fitting.ts";
import type { Wire } from "../../nodes/wires.ts";
import { addNode } from "../nodes.ts";
import { connect } from "./wires.ts";

const GAP = { x: 48, y: 16 };

/** Makes a wire together with the node that it comes from, in a free spot to the left of its target. */
export function addSource(definition: NodeDefinition, wire: Wire): Edit {
  return (model) => {
    const container = model.nodes.get(wire.to.node)?.parent;
    if (container === undefined) return model;
    const position = spotLeftOf(model, container, wire.to.node, definition);
    return connect(wire)(addNode({ id: wire.from.node, container, definition, position })(model));
  };
}

function spotLeftOf(model: Model, container: NodeId, target: NodeId, definition: NodeDefinition): Point {
  const { width, height } = nodeSize(model, blankNode(definition));
  const start = model.positions.get(target) ?? { x: 0, y: 0 };
  const x = start.x - width - GAP.x;
  const column = childrenOf(model, container)
    .map((node) => ({ ...(model.positions.get(node.id) ?? start), ...nodeSize(model, node) }))
    .filter((box) => box.x < x + width && x < box.x + box.width)
    .sort((a, b) => a.y - b.y);
  const below = (top: number, box: (typeof column)[number]) =>
    box.y < top + height ? Math.max(top, box.y + box.height + GAP.y) : top;
  return { x, y: column.reduce(below, start.y) };
}
