import type { GraphDocument, NodeDefinition } from "@animgraph/runtime";
import { catalog as builtIn, writeDocument as writeWith } from "@animgraph/runtime/authoring";

const types = new Map(builtIn);
const custom: NodeDefinition[] = [];

/** Every kind of node that the editor knows, the user's own included. */
export const catalog: ReadonlyMap<string, NodeDefinition> = types;
export const customNodes: readonly NodeDefinition[] = custom;

/** Call it before the first render: nothing follows the catalog. */
export function addCustomNodes(nodes: readonly NodeDefinition[]): void {
  custom.push(...nodes);
  for (const node of nodes) types.set(node.type, node);
}

export function writeDocument(document: GraphDocument): string {
  return writeWith(document, { nodes: custom });
}
