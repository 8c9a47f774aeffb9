import { transitionKey } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { NOTHING, type Selection } from "./project/selection.ts";
import { currentModel, currentProject } from "./workspace.ts";

function selectOnly(chosen: Partial<Selection>) {
  currentProject().selection.setState({ ...NOTHING, ...chosen });
}

export function selectNodes(ids: Iterable<NodeId>): void {
  selectOnly({ nodes: new Set(ids) });
}

export function enterContainer(container: NodeId): void {
  selectOnly({ container });
}

/** Opens the machine, and selects one of its transitions alone. */
export function selectTransition(machine: NodeId, index: number): void {
  selectOnly({ container: machine, wires: new Set([transitionKey(index)]) });
}

export function selectWire(key: string): void {
  selectOnly({ wires: new Set([key]) });
}

/** Opens the node's container and selects the node. For the root, selects nothing. */
export function goToNode(id: NodeId): void {
  const container = currentModel().nodes.get(id)?.parent;
  selectOnly(container === undefined ? {} : { container, nodes: new Set([id]) });
}
