import { canWire, type InputPort, type OutputPort, splitWire } from "@animgraph/runtime/authoring";
import { asList, getKey } from "../json.ts";
import { childrenOf, type GraphNode, type Model, type NodeId } from "../model.ts";
import { portsOfNode, storedInputs } from "./node-data.ts";

export interface Pin {
  readonly node: NodeId;
  readonly port: string;
}

/** Joins two nodes that exist. Its ports may not: a file can name any. */
export interface Wire {
  readonly from: Pin;
  readonly to: Pin;
}

export interface Wiring {
  readonly wires: readonly Wire[];
  readonly leaving: ReadonlyMap<NodeId, readonly Wire[]>;
  readonly entering: ReadonlyMap<NodeId, readonly Wire[]>;
}

export function wireKey({ from, to }: Wire): string {
  return JSON.stringify([from.node, from.port, to.node, to.port]);
}

/** The `"node.port"` texts in an input's stored value. A literal has none. */
export function sourcesOf(input: unknown): string[] {
  return typeof input === "string" ? [input] : asList(input).filter((item) => typeof item === "string");
}

export function inputPort(model: Model, { node, port }: Pin): InputPort | undefined {
  const found = model.nodes.get(node);
  return found && (getKey(portsOfNode(model, found).inputs, port) as InputPort | undefined);
}

export function outputPort(model: Model, { node, port }: Pin): OutputPort | undefined {
  const found = model.nodes.get(node);
  return found && (getKey(portsOfNode(model, found).outputs, port) as OutputPort | undefined);
}

function findWiring(nodes: readonly GraphNode[]): Wiring {
  const ids = new Map(nodes.map(({ name, id }) => [name, id]));
  const leaving = new Map(nodes.map(({ id }) => [id, [] as Wire[]]));
  const entering = new Map(nodes.map(({ id }) => [id, [] as Wire[]]));
  const wires: Wire[] = [];
  for (const node of nodes) {
    for (const [port, input] of Object.entries(storedInputs(node))) {
      for (const text of new Set(sourcesOf(input))) {
        const source = splitWire(text);
        const id = source && ids.get(source.node);
        if (!source || id === undefined) continue;
        const wire = { from: { node: id, port: source.port }, to: { node: node.id, port } };
        wires.push(wire);
        leaving.get(id)?.push(wire);
        entering.get(node.id)?.push(wire);
      }
    }
  }
  return { wires, leaving, entering };
}

// Every drawn node asks after every edit, so the answer is kept, for the latest nodes only.
let cache = { nodes: undefined as Model["nodes"] | undefined, containers: new Map<NodeId, Wiring>() };

export function wiringOf(model: Model, container: NodeId): Wiring {
  if (cache.nodes !== model.nodes) cache = { nodes: model.nodes, containers: new Map() };
  const wiring = cache.containers.get(container) ?? findWiring(childrenOf(model, container));
  cache.containers.set(container, wiring);
  return wiring;
}

/** A node and all that it feeds, or all that feed it, within one update. */
export function reachOf(model: Model, start: NodeId, direction: "downstream" | "upstream"): Set<NodeId> {
  const { leaving, entering } = wiringOf(model, model.nodes.get(start)?.parent ?? "");
  const [wires, end] = direction === "downstream" ? ([leaving, "to"] as const) : ([entering, "from"] as const);
  const reached = new Set([start]);
  for (const id of reached) {
    for (const wire of wires.get(id) ?? []) {
      if (!outputPort(model, wire.from)?.delayed) reached.add(wire[end].node);
    }
  }
  return reached;
}

/** Why a wire cannot be made, or undefined when it can. */
export function wireProblem(model: Model, { from, to }: Wire): string | undefined {
  const [source, target] = [model.nodes.get(from.node), model.nodes.get(to.node)];
  const [output, input] = [outputPort(model, from), inputPort(model, to)];
  if (!source || !target || !output || !input || source.parent === undefined || source.parent !== target.parent) {
    return "One of these pins is not a port of its node. Wire another pin.";
  }
  if (!canWire(output.type, input.type)) {
    return `${input.label} takes ${withArticle(input.type)}, but ${output.label} gives ${withArticle(output.type)}. Wire it from ${withArticle(input.type)} output.`;
  }
  if (!output.delayed && reachOf(model, target.id, "downstream").has(source.id)) {
    return source === target
      ? `"${source.name}" cannot feed itself. Wire it to another node.`
      : `That would make a cycle: "${target.name}" already feeds "${source.name}". Break that path first.`;
  }
  return undefined;
}

function withArticle(type: string): string {
  return `${type === "int" ? "an" : "a"} ${type}`;
}
