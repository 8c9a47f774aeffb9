import type { Graph } from "@animgraph/runtime";
import { revealNode } from "../canvas/view.ts";
import { ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { player } from "../player/index.ts";

/** Leads to a node of a graph that has played. A referenced graph's nodes lead to their Reference. */
export function revealPath(graph: Graph | undefined, path: string): void {
  const [[id] = []] = [...(player.sourceOf(graph)?.paths ?? [])]
    .filter(([, each]) => `${path}/`.startsWith(`${each}/`))
    .sort(([, a], [, b]) => b.length - a.length);
  if (id !== undefined && id !== ROOT_ID && documentStore.getState().model.nodes.has(id)) revealNode(id);
}
