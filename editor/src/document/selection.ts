import { createStore } from "zustand/vanilla";
import { lineageOf, type Model, type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "./store.ts";
import { isMachine, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";

/** Where the user is in the document. It is no part of the history. */
export interface Selection {
  /** The container that the canvas shows. */
  readonly container: NodeId;
  readonly nodes: ReadonlySet<NodeId>;
  /** By `wireKey`, or in a state machine by `transitionKey`. */
  readonly wires: ReadonlySet<string>;
}

const NONE: ReadonlySet<string> = new Set();

export const selectionStore = createStore<Selection>()(() => ({ container: ROOT_ID, nodes: NONE, wires: NONE }));

export function selectNodes(ids: Iterable<NodeId>): void {
  selectionStore.setState({ nodes: new Set(ids), wires: NONE });
}

export function selectWire(key: string): void {
  selectionStore.setState({ nodes: NONE, wires: new Set([key]) });
}

export function enterContainer(container: NodeId): void {
  selectionStore.setState({ container, nodes: NONE, wires: NONE });
}

/** Opens the node's container and selects the node. For the root, selects nothing. */
export function goToNode(id: NodeId): void {
  const container = documentStore.getState().model.nodes.get(id)?.parent;
  if (container === undefined) selectNodes([]);
  else selectionStore.setState({ container, nodes: new Set([id]), wires: NONE });
}

// An undo can take away what is selected, or the very container that is open.
documentStore.subscribe(({ model, openCount }, before) => {
  if (openCount !== before.openCount) return enterContainer(ROOT_ID);
  if (model.nodes === before.model.nodes) return;
  const { container, nodes } = selectionStore.getState();
  const survivor = lineageOf(before.model, container).findLast(({ id }) => model.nodes.has(id))?.id ?? ROOT_ID;
  const remaining = [...nodes].filter((id) => model.nodes.has(id));
  if (survivor !== container) enterContainer(survivor);
  else if (remaining.length < nodes.size) selectNodes(remaining);
  // A transition is known by its index, which may name another once the list is longer or shorter.
  const count = (of: Model) => (isMachine(of.nodes.get(container)) ? transitionsOf(of, container).length : 0);
  if (count(model) !== count(before.model)) selectionStore.setState({ wires: NONE });
});
