import type { NodeDefinition } from "@animgraph/runtime";
import { catalog, nodeNameProblem, splitWire } from "@animgraph/runtime/authoring";
import { getKey, withInnerKey, withKey } from "../json.ts";
import {
  childrenOf,
  type Edit,
  type GraphNode,
  type Model,
  type NodeId,
  type Point,
  withDescendants,
} from "../model.ts";
import { freeName, nameProblem } from "../names.ts";
import { definitionOf, placementProblem, resultsOf } from "../node-data.ts";
import { entryOf, isMachine } from "../transitions.ts";
import { updateData, withData, withNodes, withSources } from "./update-nodes.ts";

export interface NewNode {
  /** From `newNodeId`. The caller makes it, so that the edit stays pure and the caller can select the node. */
  readonly id: NodeId;
  readonly container: NodeId;
  readonly definition: NodeDefinition;
  readonly position: Point;
}

/** Adds a node named after its type. A blend tree comes with its result node. */
export function addNode({ id, container, definition, position }: NewNode): Edit {
  return (model) => {
    const parent = model.nodes.get(container);
    if (!parent || placementProblem(model, container, definition)) return model;
    const name = freeName(definition.name, namesIn(model, container));
    const children = definition.container ? [] : undefined;
    const added = withNodes(model, [
      withEntry(model, { ...parent, children: [...(parent.children ?? []), id] }, name),
      { id, name, parent: container, children, data: { type: definition.type } },
    ]);
    const placed = moveNodes([[id, position]])(added);
    const result = definition.container === "blend-tree" && [...catalog.values()].find((each) => each.isResult);
    if (!result) return placed;
    return addNode({ id: `${id}-result`, container: id, definition: result, position: { x: 0, y: 0 } })(placed);
  };
}

/** Removes nodes of one container, with their contents and their wires. A tree's last result node stays. */
export function removeNodes(ids: Iterable<NodeId>): Edit {
  return (model) => {
    const asked = [...ids].flatMap((id) => model.nodes.get(id) ?? []);
    const container = model.nodes.get(asked[0]?.parent ?? "");
    if (!container) return model;
    const results = resultsOf(model, container.id);
    const spared = results.every((node) => asked.includes(node)) ? results[0] : undefined;
    const doomed = asked.filter((node) => node !== spared && node.parent === container.id);
    if (doomed.length === 0) return model;

    const gone = new Set(doomed.flatMap(({ id }) => withDescendants(model, id)));
    const names = new Set<string | undefined>(doomed.map(({ name }) => name));
    const keep = (source: string) => (names.has(splitWire(source)?.node) ? undefined : source);
    const left = childrenOf(model, container.id).filter(({ id }) => !gone.has(id));
    const { nodes } = withNodes(model, [
      { ...container, children: left.map(({ id }) => id) },
      ...left.map((node) => withSources(node, keep)),
    ]);
    return { ...model, nodes: without(nodes, gone), positions: without(model.positions, gone) };
  };
}

export function moveNodes(moves: Iterable<readonly [NodeId, Point]>): Edit {
  return (model) => {
    const changed = [...moves]
      .map(([id, { x, y }]) => [id, { x: Math.round(x), y: Math.round(y) }] as const)
      .filter(([id, { x, y }]) => model.positions.get(id)?.x !== x || model.positions.get(id)?.y !== y);
    return changed.length === 0 ? model : { ...model, positions: new Map([...model.positions, ...changed]) };
  };
}

/** Why a node cannot take a new name, or undefined when it can. */
export function renameProblem(model: Model, id: NodeId, name: string): string | undefined {
  const parent = model.nodes.get(id)?.parent;
  if (parent === undefined) return "The root has no name.";
  return nodeNameProblem(name) ?? nameProblem("node", name, namesIn(model, parent));
}

export function renameNode(id: NodeId, name: string): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    if (node?.parent === undefined || renameProblem(model, id, name)) return model;
    const follow = (source: string) => {
      const wire = splitWire(source);
      return wire?.node === node.name ? `${name}.${wire.port}` : source;
    };
    const siblings = childrenOf(model, node.parent).map((each) => (each === node ? { ...each, name } : each));
    return withNodes(
      model,
      siblings.map((each) => withSources(each, follow)),
    );
  };
}

/** Undefined returns the attribute to its default. */
export function setAttribute(id: NodeId, attribute: string, value: unknown): Edit {
  return updateData(id, (data) => withInnerKey(data, "attributes", attribute, value));
}

/** Stores a literal in place of whatever feeds the input. Undefined leaves the input unwired. */
export function setInput(id: NodeId, port: string, value: unknown): Edit {
  return updateData(id, (data) => withInnerKey(data, "inputs", port, value));
}

export function setDisabled(id: NodeId, disabled: boolean): Edit {
  return updateData(id, (data) => withKey(data, "disabled", disabled || undefined));
}

/** Disables those of the nodes that can be, or enables them if all are disabled already. */
export function toggleDisabled(ids: Iterable<NodeId>): Edit {
  return (model) => {
    const isOff = ({ data }: GraphNode) => getKey(data, "disabled") === true;
    const nodes = [...ids]
      .flatMap((id) => model.nodes.get(id) ?? [])
      .filter((node) => definitionOf(node)?.canDisable || isOff(node));
    const disabled = !nodes.every(isOff);
    return nodes.reduce((result, { id }) => setDisabled(id, disabled)(result), model);
  };
}

/** A machine that has no entry among its states starts in `name`. */
export function withEntry(model: Model, container: GraphNode, name: string | undefined): GraphNode {
  if (!isMachine(container) || entryOf(model, container.id) !== undefined) return container;
  return withData(container, withKey(container.data, "entry", name));
}

function namesIn(model: Model, container: NodeId): string[] {
  return childrenOf(model, container).map(({ name }) => name);
}

function without<Value>(map: ReadonlyMap<NodeId, Value>, ids: ReadonlySet<NodeId>): Map<NodeId, Value> {
  return new Map([...map].filter(([id]) => !ids.has(id)));
}
