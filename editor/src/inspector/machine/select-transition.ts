import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { selectionStore } from "../../document/selection.ts";
import { transitionKey } from "@animgraph/pipeline/document/machine/transitions.ts";

/** Opens the machine, and selects one of its transitions alone. */
export function selectTransition(machine: NodeId, index: number): void {
  selectionStore.setState({ container: machine, nodes: new Set(), wires: new Set([transitionKey(index)]) });
}
