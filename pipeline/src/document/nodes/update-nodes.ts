import { getKey, type JsonObject, sameJson, withInnerKey, withKey } from "../json.ts";
import { childrenOf, type Edit, type GraphNode, type Model, type NodeId, ROOT_ID } from "../model.ts";
import { storedInputs } from "./node-data.ts";

/** Replaces or adds nodes. Returns the same model if it holds them all already. */
export function withNodes(model: Model, changed: readonly GraphNode[]): Model {
  if (changed.every((node) => model.nodes.get(node.id) === node)) return model;
  const nodes = new Map(model.nodes);
  for (const node of changed) nodes.set(node.id, node);
  return { ...model, nodes };
}

export function withData(node: GraphNode, data: unknown): GraphNode {
  return sameJson(node.data, data) ? node : { ...node, data };
}

export function updateData(id: NodeId, change: (data: unknown) => unknown): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    return node ? withNodes(model, [withData(node, change(node.data))]) : model;
  };
}

/** How a file writes an input with these wires. */
export function inputOf(sources: readonly unknown[]): unknown {
  return sources.length > 1 ? sources : sources[0];
}

/** Maps the `"node.port"` of each wire into a node. A wire that is mapped to undefined is removed. */
export function withSources(node: GraphNode, replace: (source: string, port: string) => string | undefined): GraphNode {
  let data = node.data;
  for (const port of Object.keys(storedInputs(node))) {
    const input = getKey(storedInputs(node), port);
    const before: readonly unknown[] = Array.isArray(input) ? input : [input];
    const after = before.map((item) => (typeof item === "string" ? replace(item, port) : item));
    if (sameJson(before, after)) continue;
    data = withInnerKey(data, "inputs", port, inputOf(after.filter((item) => item !== undefined)));
  }
  return withData(node, data);
}

/** Takes back a changed `toPlayableDocument` that still has the same nodes. They keep their ids and places. */
export function withPlayableDocument(model: Model, { root, ...settings }: JsonObject): Model {
  function read(node: GraphNode, value: unknown): GraphNode[] {
    const below = childrenOf(model, node.id).flatMap((child) =>
      read(child, getKey(getKey(value, "nodes"), child.name)),
    );
    return [withData(node, node.children ? withKey(value, "nodes", undefined) : value), ...below];
  }

  const top = model.nodes.get(ROOT_ID);
  return withNodes({ ...model, settings }, top ? read(top, root) : []);
}
