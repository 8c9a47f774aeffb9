import { type Change, changeNodeValues, type Replace, renaming, type Target } from "@animgraph/runtime/authoring";
import { isMachine } from "../machine/transitions.ts";
import { childrenOf, type GraphNode, lineageOf, type Model, type NodeId, ROOT_ID } from "../model.ts";
import { definitionOf } from "../nodes/node-data.ts";
import { withData, withNodes } from "../nodes/update-nodes.ts";

export function withChangedValues(node: GraphNode, change: Change): GraphNode {
  const definition = definitionOf(node);
  return definition ? withData(node, changeNodeValues(node.data, definition.attributes, change)) : node;
}

export function withReferences(node: GraphNode, to: Target, replace: Replace): GraphNode {
  return withChangedValues(node, renaming(to, replace));
}

/** Puts `value` wherever any node names `name`. Undefined takes the name out. */
export function replaceEverywhere(model: Model, to: Target, name: string, value: unknown): Model {
  const replace = (used: string) => (used === name ? value : used);
  return withNodes(
    model,
    [...model.nodes.values()].map((node) => withReferences(node, to, replace)),
  );
}

function descend(model: Model, from: NodeId, path: string): NodeId | undefined {
  let at: NodeId | undefined = from;
  for (const part of path.split("/")) at = at && childrenOf(model, at).find(({ name }) => name === part)?.id;
  return at;
}

/** The node that a machine's condition means by a path: one inside the machine, or else one from the root. */
export function nodeAtPath(model: Model, machine: NodeId, path: string): NodeId | undefined {
  return descend(model, machine, path) ?? descend(model, ROOT_ID, path);
}

/** How a machine's condition names a node. */
function pathFrom(model: Model, machine: NodeId, node: NodeId): string {
  const lineage = lineageOf(model, node);
  const start = lineage.slice(0, -1).findIndex(({ id }) => id === machine);
  return lineage
    .slice(Math.max(start, 0) + 1)
    .map(({ name }) => name)
    .join("/");
}

/** Turns a path that one machine held before an edit into the path by which another finds the same node after it. */
export function pathFollower(before: Model, was: NodeId, after: Model, is: NodeId): Replace {
  return (path) => {
    const node = nodeAtPath(before, was, path);
    const stays = node === undefined || !after.nodes.has(node) || nodeAtPath(after, is, path) === node;
    return stays ? path : pathFrom(after, is, node);
  };
}

/** Keeps conditions on their nodes through an edit that renamed or moved some. It looks at all machines by default. */
export function followPaths(before: Model, after: Model, among: Iterable<NodeId> = after.nodes.keys()): Model {
  const machines = [...among].flatMap((id) => after.nodes.get(id) ?? []).filter(isMachine);
  return withNodes(
    after,
    machines.map((machine) => withReferences(machine, "node", pathFollower(before, machine.id, after, machine.id))),
  );
}
