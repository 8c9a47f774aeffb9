import { isMachine, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { lineageOf, type Model, type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";

/** Where the user is in the document. It is no part of the history. */
export interface Selection {
  /** The container that the canvas shows. */
  readonly container: NodeId;
  readonly nodes: ReadonlySet<NodeId>;
  /** By `wireKey`, or in a state machine by `transitionKey`. */
  readonly wires: ReadonlySet<string>;
}

export const NOTHING: Omit<Selection, "container"> = { nodes: new Set(), wires: new Set() };

/** An undo can take away what is selected, or the very container that is open. */
export function selectionAfterEdit(selection: Selection, before: Model, model: Model): Selection {
  if (model.nodes === before.nodes) return selection;
  const { container, nodes } = selection;
  const survivor = lineageOf(before, container).findLast(({ id }) => model.nodes.has(id))?.id ?? ROOT_ID;
  if (survivor !== container) return { ...NOTHING, container: survivor };
  const remaining = new Set([...nodes].filter((id) => model.nodes.has(id)));
  if (remaining.size < nodes.size) return { ...NOTHING, container, nodes: remaining };
  // A transition is known by its index, which may name another once the list is longer or shorter.
  const count = (of: Model) => (isMachine(of.nodes.get(container)) ? transitionsOf(of, container).length : 0);
  return count(model) === count(before) ? selection : { ...NOTHING, container, nodes };
}
