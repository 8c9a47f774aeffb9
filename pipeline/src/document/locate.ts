import type { Diagnostic } from "@animgraph/runtime";
import { childrenOf, type Model, type NodeId, ROOT_ID } from "./model.ts";

/** A diagnostic, with the node that it is about. */
export interface Problem extends Diagnostic {
  /** The root, for a problem in the graph's own settings. */
  readonly node: NodeId;
  /** The rest of the path, from that node or from the top of the document. */
  readonly place: Diagnostic["path"];
}

export function locateProblems(model: Model, diagnostics: readonly Diagnostic[]): Problem[] {
  const names = new Map<NodeId, Map<unknown, NodeId>>();
  function childNamed(container: NodeId, name: unknown): NodeId | undefined {
    if (!names.has(container)) names.set(container, new Map(childrenOf(model, container).map((n) => [n.name, n.id])));
    return names.get(container)?.get(name);
  }

  return diagnostics.map((diagnostic) => {
    let node = ROOT_ID;
    let place = diagnostic.path;
    if (place[0] !== "root") return { ...diagnostic, node, place };
    place = place.slice(1);
    while (place[0] === "nodes") {
      const child = childNamed(node, place[1]);
      if (child === undefined) break;
      node = child;
      place = place.slice(2);
    }
    return { ...diagnostic, node, place };
  });
}
