import { limits } from "@animgraph/runtime/authoring";
import { type Model, type NodeId, ROOT_ID } from "./model.ts";

function levelsIn(model: Model, id: NodeId): number {
  const children = model.nodes.get(id)?.children;
  return children ? 1 + children.reduce((most, child) => Math.max(most, levelsIn(model, child)), 0) : 0;
}

/** Why no file could hold this graph, and so neither could the browser's storage. Undefined when one can. */
export function pastLimit(model: Model): string | undefined {
  if (model.nodes.size - 1 > limits.nodes)
    return `A graph holds at most ${limits.nodes.toLocaleString("en")} nodes. Split it into several.`;
  if (levelsIn(model, ROOT_ID) > limits.levels)
    return `Containers nest at most ${limits.levels} levels deep. Flatten some.`;
  return undefined;
}
