import { ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { revealNode } from "../canvas/view.ts";
import { currentModel, currentSource } from "../state/workspace.ts";

/** Leads to a node of the graph on show. A referenced graph's nodes lead to their Reference. */
export function revealPath(path: string): void {
  const [[id] = []] = [...currentSource().paths]
    .filter(([, each]) => `${path}/`.startsWith(`${each}/`))
    .sort(([, a], [, b]) => b.length - a.length);
  if (id !== undefined && id !== ROOT_ID && currentModel().nodes.has(id)) revealNode(id);
}
