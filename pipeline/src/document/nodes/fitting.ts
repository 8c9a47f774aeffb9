import type { NodeDefinition } from "@animgraph/runtime";
import { canWire, type Port, type PortType } from "@animgraph/runtime/authoring";
import type { GraphNode, Model, NodeId } from "../model.ts";
import { portsOfNode, wiredInputsOf } from "./node-data.ts";
import { inputPort, outputPort, type Pin, reachOf, type Wire, wiringOf } from "./wires.ts";

/** The end of a wire that a pin takes: an output is a source, an input a target. */
export type Side = "source" | "target";

export interface SidedPin extends Pin {
  readonly side: Side;
}

export function portOf(model: Model, pin: SidedPin) {
  return pin.side === "source" ? outputPort(model, pin) : inputPort(model, pin);
}

/** The wire between a pin and one on the other side. */
export function wireBetween({ side, node, port }: SidedPin, other: Pin): Wire {
  const [own, far] = [
    { node, port },
    { node: other.node, port: other.port },
  ];
  return side === "source" ? { from: own, to: far } : { from: far, to: own };
}

export function wiresAt(model: Model, { side, node, port }: SidedPin): Wire[] {
  const { leaving, entering } = wiringOf(model, model.nodes.get(node)?.parent ?? "");
  const wires = (side === "source" ? leaving : entering).get(node) ?? [];
  return wires.filter(({ from, to }) => (side === "source" ? from : to).port === port);
}

/** Tells which pins can be wired to this one. It agrees with `wireProblem`, but looks for cycles only once. */
export function fitsWith(model: Model, pin: SidedPin): (other: SidedPin) => boolean {
  const looping = reachOf(model, pin.node, pin.side === "source" ? "upstream" : "downstream");
  return (other) => {
    if (other.side === pin.side) return false;
    const { from, to } = wireBetween(pin, other);
    const [output, input] = [outputPort(model, from), inputPort(model, to)];
    if (!output || !input || !canWire(output.type, input.type)) return false;
    return output.delayed === true || !looping.has(other.node);
  };
}

/** A node that is in no document yet, for asking what its ports would be. */
export function blankNode(definition: NodeDefinition): GraphNode {
  const { type, name } = definition;
  return { id: "", name, parent: undefined, children: undefined, data: { type }, customNodes: [definition] };
}

/**
 * The port of a node that best takes a wire from a pin of this side and type: one of the very type before one that
 * converts. An input that has a wire is passed over.
 */
export function bestPort(model: Model, node: GraphNode, side: Side, type: PortType) {
  const { inputs, outputs } = portsOfNode(model, node);
  const taken = side === "source" ? wiredInputsOf(model, node) : [];
  const fitting = Object.entries<Port>(side === "source" ? inputs : outputs)
    .map(([id, port]) => ({ id, label: port.label, type: port.type }))
    .filter((port) => !taken.includes(port.id))
    .filter((port) => (side === "source" ? canWire(type, port.type) : canWire(port.type, type)));
  return fitting.find((port) => port.type === type) ?? fitting[0];
}

/** The wire from a pin to the port of a node that best takes it. It may still close a cycle. */
export function wireToNode(model: Model, pin: SidedPin, id: NodeId): Wire | undefined {
  const [node, own] = [model.nodes.get(id), portOf(model, pin)];
  const port = node && own && bestPort(model, node, pin.side, own.type);
  return port && wireBetween(pin, { node: id, port: port.id });
}
