import type { NodeDefinition } from "@animgraph/runtime";
import { catalog, nodeFields, nodeNameProblem, splitWire } from "@animgraph/runtime/authoring";
import { anyStateId } from "../any-state.ts";
import { getKey, withInnerKey, withKey } from "../json.ts";
import { boxesIn } from "../layout/boxes.ts";
import { transitionList, withoutStates, withTransitionList } from "../machine/transition-lists.ts";
import { entryOf, isMachine } from "../machine/transitions.ts";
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
import { definitionOf, placementProblem, resultsOf } from "../nodes/node-data.ts";
import { referencesIn } from "../nodes/references.ts";
import { updateData, withData, withNodes, withSources } from "../nodes/update-nodes.ts";
import { followPaths, nodeAtPath, withReferences } from "../references/node-references.ts";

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
      { id, name, parent: container, children, data: { type: definition.type }, customNodes: parent.customNodes },
    ]);
    const placed = withMarkerPlaced(moveNodes([[id, position]])(added), container);
    const result = definition.container === "blend-tree" && [...catalog.values()].find((each) => each.isResult);
    if (!result) return placed;
    return addNode({ id: `${id}-result`, container: id, definition: result, position: { x: 0, y: 0 } })(placed);
  };
}

/** Removes nodes of one container, with their contents, wires and transitions. A tree's last result node stays. */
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
      { ...container, children: left.map(({ id }) => id), data: dataWithout(container, names, left) },
      ...left.map((node) => withSources(node, keep)),
    ]);
    return { ...model, nodes: without(nodes, gone), positions: without(model.positions, gone) };
  };
}

/** A machine that loses its entry starts in a state that the entry led to, or else in its first. */
function dataWithout(container: GraphNode, gone: ReadonlySet<unknown>, left: readonly GraphNode[]): unknown {
  if (!isMachine(container)) return container.data;
  const [entry, list] = [getKey(container.data, "entry"), transitionList(container.data)];
  const data = withTransitionList(container.data, withoutStates(list, gone));
  if (!gone.has(entry)) return data;
  const next = new Set(list.filter((item) => getKey(item, "from") === entry).map((item) => getKey(item, "to")));
  const playing = left.filter((node) => !definitionOf(node)?.junction);
  return withKey(data, "entry", (playing.find(({ name }) => next.has(name)) ?? playing[0] ?? left[0])?.name);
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
  return (
    nodeNameProblem(name) ?? nameProblem("node", name, namesIn(model, parent)) ?? hidingProblem(model, parent, name)
  );
}

/** A condition looks inside its machine first, so a state could take over a path that starts from the root. */
function hidingProblem(model: Model, machine: NodeId, name: string): string | undefined {
  const paths = referencesIn({ transitions: nodeFields.transitions }, model.nodes.get(machine)?.data, "node");
  const hidden = paths.find((path) => path.split("/")[0] === name && nodeAtPath(model, machine, path) !== undefined);
  return hidden && `A condition here watches "${hidden}" outside this machine. Choose another name.`;
}

export function renameNode(id: NodeId, name: string): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    const parent = model.nodes.get(node?.parent ?? "");
    if (!node || !parent || renameProblem(model, id, name)) return model;
    const follow = (source: string) => {
      const wire = splitWire(source);
      return wire?.node === node.name ? `${name}.${wire.port}` : source;
    };
    const siblings = childrenOf(model, parent.id).map((each) => (each === node ? { ...each, name } : each));
    const renamed = withNodes(model, [
      ...siblings.map((each) => withSources(each, follow)),
      withReferences(parent, "state", (state) => (state === node.name ? name : state)),
    ]);
    return followPaths(model, renamed);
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

function withDisabled(data: unknown, disabled: boolean): unknown {
  return withKey(data, "disabled", disabled || undefined);
}

export function setDisabled(id: NodeId, disabled: boolean): Edit {
  return updateData(id, (data) => withDisabled(data, disabled));
}

/** Disables those of the nodes that can be, or enables them if all are disabled already. */
export function toggleDisabled(ids: Iterable<NodeId>): Edit {
  return (model) => {
    const isOff = ({ data }: GraphNode) => getKey(data, "disabled") === true;
    const nodes = [...ids]
      .flatMap((id) => model.nodes.get(id) ?? [])
      .filter((node) => definitionOf(node)?.canDisable || isOff(node));
    const disabled = !nodes.every(isOff);
    return withNodes(
      model,
      nodes.map((node) => withData(node, withDisabled(node.data, disabled))),
    );
  };
}

/** A machine that has no entry among its states starts in `name`. */
export function withEntry(model: Model, container: GraphNode, name: string | undefined): GraphNode {
  if (!isMachine(container) || entryOf(model, container.id) !== undefined) return container;
  return withData(container, withKey(container.data, "entry", name));
}

/** Stores where a machine's Any State marker is drawn, or it would be laid out afresh when the file is opened. */
export function withMarkerPlaced(model: Model, container: NodeId): Model {
  const id = anyStateId(container);
  if (!isMachine(model.nodes.get(container)) || model.positions.has(id)) return model;
  const box = boxesIn(model, container).get(id);
  return box ? moveNodes([[id, box]])(model) : model;
}

function namesIn(model: Model, container: NodeId): string[] {
  return childrenOf(model, container).map(({ name }) => name);
}

function without<Value>(map: ReadonlyMap<NodeId, Value>, ids: ReadonlySet<NodeId>): Map<NodeId, Value> {
  return new Map([...map].filter(([id]) => !ids.has(id)));
}
