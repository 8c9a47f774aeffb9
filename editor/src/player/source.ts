import type { Rig } from "@animgraph/runtime";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";

/** What a graph was compiled from. */
export interface Source {
  readonly model: Model;
  readonly rig: Rig | undefined;
  readonly openCount: number;
  readonly paths: ReadonlyMap<NodeId, string>;
}

/** The old path of each node that was renamed or moved, by its new one. */
export function movedNodes(before: Source["paths"], after: Source["paths"]): Map<string, string> {
  const moved = new Map<string, string>();
  for (const [id, path] of after) {
    const oldPath = before.get(id);
    if (oldPath !== undefined && oldPath !== path) moved.set(path, oldPath);
  }
  return moved;
}
