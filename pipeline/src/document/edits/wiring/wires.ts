import { getKey } from "../../json.ts";
import type { Edit, GraphNode, Model, NodeId } from "../../model.ts";
import { storedInputs } from "../../nodes/node-data.ts";
import { inputOf, withNodes, withSources } from "../../nodes/update-nodes.ts";
import { inputPort, type Pin, sourcesOf, type Wire, wireKey, wireProblem } from "../../nodes/wires.ts";
import { setInput } from "../nodes.ts";

function sourceText(model: Model, { node, port }: Pin): string {
  return `${model.nodes.get(node)?.name}.${port}`;
}

/** Replaces what fed the input, except that a trigger gathers its wires. Does nothing for a `wireProblem`. */
export function connect(wire: Wire): Edit {
  return (model) => {
    const target = model.nodes.get(wire.to.node);
    if (!target || wireProblem(model, wire)) return model;
    const gathers = inputPort(model, wire.to)?.type === "trigger";
    const kept = gathers ? sourcesOf(getKey(storedInputs(target), wire.to.port)) : [];
    return setInput(target.id, wire.to.port, inputOf([...new Set([...kept, sourceText(model, wire.from)])]))(model);
  };
}

export function disconnect(wires: Iterable<Wire>): Edit {
  return (model) => {
    const changed = new Map<NodeId, GraphNode>();
    for (const { from, to } of wires) {
      const target = changed.get(to.node) ?? model.nodes.get(to.node);
      const text = sourceText(model, from);
      const keep = (source: string, port: string) => (port === to.port && source === text ? undefined : source);
      if (target) changed.set(to.node, withSources(target, keep));
    }
    return withNodes(model, [...changed.values()]);
  };
}

/** Gives each of two inputs of a node what the other had. */
export function swapInputs(id: NodeId, one: string, other: string): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    if (!node) return model;
    const inputs = storedInputs(node);
    return setInput(id, one, getKey(inputs, other))(setInput(id, other, getKey(inputs, one))(model));
  };
}

/** Moves an end of a wire. The old wire stays if the new one is refused. */
export function reconnect(old: Wire, wire: Wire): Edit {
  return (model) => {
    const lifted = disconnect([old])(model);
    return wireKey(old) === wireKey(wire) || wireProblem(lifted, wire) ? model : connect(wire)(lifted);
  };
}
