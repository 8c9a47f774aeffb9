import { asList, asObject, getKey, type JsonObject } from "../json.ts";
import { childrenOf, type GraphNode, type Model, type NodeId } from "../model.ts";
import { definitionOf } from "../nodes/node-data.ts";

/** A transition of the open document. Its place in its machine's list is what identifies it. */
export interface Transition {
  readonly machine: NodeId;
  readonly index: number;
  /** As the file has it: unchecked, and without defaults. */
  readonly data: JsonObject;
  readonly isFromAnyState: boolean;
  /** Undefined for any state, and where the file names a state that is not there. */
  readonly from: NodeId | undefined;
  readonly to: NodeId | undefined;
}

export function isMachine(node: GraphNode | undefined): boolean {
  return node !== undefined && definitionOf(node)?.container === "state-machine";
}

export function transitionsOf(model: Model, machine: NodeId): Transition[] {
  const states = new Map<unknown, NodeId>(childrenOf(model, machine).map(({ name, id }) => [name, id]));
  return asList(getKey(model.nodes.get(machine)?.data, "transitions")).map((item, index) => {
    const data = asObject(item);
    const isFromAnyState = data.from === undefined || data.from === "";
    return { machine, index, data, isFromAnyState, from: states.get(data.from), to: states.get(data.to) };
  });
}

export function entryOf(model: Model, machine: NodeId): NodeId | undefined {
  const entry = getKey(model.nodes.get(machine)?.data, "entry");
  return childrenOf(model, machine).find(({ name }) => name === entry)?.id;
}

/** Names a transition on the canvas, and among the selection's `wires`. */
export function transitionKey(index: number): string {
  return `transition ${index}`;
}
