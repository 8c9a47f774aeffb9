import { childrenOf, type Model, type NodeId } from "@animgraph/pipeline/document/model.ts";
import { inputPort, outputPort, wireKey, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { canWire } from "@animgraph/runtime/authoring";
import type { Node } from "@xyflow/react";
import type { Selection } from "../../../state/project/selection.ts";
import { handleId } from "../surface/handles.ts";
import type { WireEdge } from "./wire-line.tsx";

const NO_DATA = {};
const ORIGIN = { x: 0, y: 0 };

/** React Flow re-renders by identity, so an element, and the whole list, is reused while it is unchanged. */
export function reuse<Element>(before: Element[], after: Element[]): Element[] {
  return before.length === after.length && after.every((element, index) => element === before[index]) ? before : after;
}

/** Brings React Flow's nodes up to date, and keeps what it has measured and what it is dragging. */
export function flowNodes(before: Node[], model: Model, container: NodeId, selection: Selection): Node[] {
  const known = new Map(before.map((node) => [node.id, node]));
  const after = childrenOf(model, container).map(({ id, name }): Node => {
    const old = known.get(id);
    const position = old?.dragging ? old.position : (model.positions.get(id) ?? ORIGIN);
    const selected = selection.nodes.has(id);
    if (old?.position === position && old.selected === selected && old.ariaLabel === name) return old;
    return { ...old, id, type: "card", data: NO_DATA, position, selected, ariaLabel: name };
  });
  return reuse(before, after);
}

export function flowEdges(before: WireEdge[], model: Model, container: NodeId, selection: Selection): WireEdge[] {
  const known = new Map(before.map((edge) => [edge.id, edge]));
  const after = wiringOf(model, container).wires.map((wire): WireEdge => {
    const { from, to } = wire;
    const id = wireKey(wire);
    const [output, input] = [outputPort(model, from), inputPort(model, to)];
    const portType = output && input && canWire(output.type, input.type) ? output.type : undefined;
    const selected = selection.wires.has(id);
    const ariaLabel = `Wire from ${model.nodes.get(from.node)?.name}.${from.port} to ${model.nodes.get(to.node)?.name}.${to.port}`;
    const old = known.get(id);
    if (old?.selected === selected && old.data?.portType === portType && old.ariaLabel === ariaLabel) return old;
    return {
      id,
      type: "wire",
      source: from.node,
      sourceHandle: handleId(from.port),
      target: to.node,
      targetHandle: handleId(to.port),
      data: { portType },
      selected,
      ariaLabel,
    };
  });
  return reuse(before, after);
}
