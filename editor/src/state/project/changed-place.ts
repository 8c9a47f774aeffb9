// Where on the canvas a step of the history shows.
import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import { transitionList } from "@animgraph/pipeline/document/machine/transition-lists.ts";
import { transitionKey } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { GraphNode, Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import { NOTHING, type Selection } from "./selection.ts";

/** The keys of a state machine that are drawn inside it, and not on its node. */
const INNER_KEYS = ["transitions", "entry"];

function differing<Key, Value>(a: ReadonlyMap<Key, Value>, b: ReadonlyMap<Key, Value>): Key[] {
  return a === b ? [] : [...new Set([...a.keys(), ...b.keys()])].filter((key) => a.get(key) !== b.get(key));
}

function changedKeys(was: GraphNode, is: GraphNode): string[] {
  return Object.keys({ ...asObject(was.data), ...asObject(is.data) }).filter(
    (key) => getKey(was.data, key) !== getKey(is.data, key),
  );
}

/** The containers that look different, each with its nodes that do. */
function changesByContainer(before: Model, after: Model): Map<NodeId, Set<NodeId>> {
  const changes = new Map<NodeId, Set<NodeId>>();
  const add = (container: NodeId | undefined, node?: NodeId) => {
    if (container === undefined || !after.nodes.has(container)) return;
    const nodes = changes.get(container) ?? new Set();
    if (node !== undefined && after.nodes.get(node)?.parent === container) nodes.add(node);
    changes.set(container, nodes);
  };
  for (const id of differing(before.nodes, after.nodes)) {
    const [was, is] = [before.nodes.get(id), after.nodes.get(id)];
    const keys = was && is ? changedKeys(was, is) : [];
    if (keys.some((key) => INNER_KEYS.includes(key))) add(id);
    if (was?.name !== is?.name || was?.parent !== is?.parent || keys.some((key) => !INNER_KEYS.includes(key)))
      for (const node of [was, is]) add(node?.parent, id);
  }
  for (const id of differing(before.positions, after.positions)) add(after.nodes.get(id)?.parent, id);
  for (const id of differing(before.notes, after.notes)) add((after.notes.get(id) ?? before.notes.get(id))?.container);
  return changes;
}

function changedTransition(before: Model, after: Model, machine: NodeId): string[] {
  const listIn = ({ nodes }: Model) => transitionList(nodes.get(machine)?.data);
  const [was, is] = [listIn(before), listIn(after)];
  const index = is.findIndex((transition) => !was.includes(transition));
  return index < 0 ? [] : [transitionKey(index)];
}

/**
 * The selection that shows what Undo or Redo changed. Undefined if that can be seen from the `open` container.
 *
 * @param editedIn The container that was open when the edit was made.
 */
export function selectionShowing(before: Model, after: Model, open: NodeId, editedIn: NodeId): Selection | undefined {
  const changes = changesByContainer(before, after);
  if (changes.has(open)) return undefined;
  // Renaming a parameter or a clip reaches into many containers, and shows in its own panel.
  const [elsewhere] = after.settings === before.settings ? changes.keys() : [];
  const container = changes.has(editedIn) ? editedIn : elsewhere;
  if (container === undefined) return undefined;
  const nodes = changes.get(container) ?? NOTHING.nodes;
  return { container, nodes, wires: new Set(nodes.size > 0 ? [] : changedTransition(before, after, container)) };
}
