import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import type { Diagnostic, Graph, GraphDocument, NodeDefinition, Rig } from "@animgraph/runtime";
import { checkStructure, compileTolerant, type DeferredClips } from "@animgraph/runtime/authoring";
import type { Names } from "./renames.ts";

/** Gives what `compile` needs beside a document. Graphs and clip files that are not at hand are left out. */
export type FindSources = (
  document: unknown,
  character: Rig | undefined,
) => { nodes: readonly NodeDefinition[]; graphs: Record<string, unknown>; files: Record<string, Rig> };

/** A graph, and what it was compiled from. */
export interface Compiled {
  readonly graph: Graph;
  readonly model: Model;
  readonly rig: Rig | undefined;
  readonly paths: NodePaths;
  readonly names: Names;
}

/** What is wrong with a document. */
export interface Checked {
  readonly model: Model;
  readonly diagnostics: readonly Diagnostic[];
}

export type NodePaths = ReadonlyMap<NodeId, string>;

const EMPTY_RIG: Rig = { joints: [], morphs: [], animations: [], skins: [], hasMesh: false, humanoid: {} };

/** Compiles whatever is open. Without a character, it keeps quiet about the names that only a character can answer. */
export function compileDocument(
  document: GraphDocument,
  rig: Rig | undefined,
  findSources: FindSources,
  deferred?: DeferredClips,
): { graph: Graph; diagnostics: readonly Diagnostic[] } {
  const sources = { ...findSources(document, rig), deferred };
  if (rig) return compileTolerant(document, rig, sources);
  return { graph: compileTolerant(document, EMPTY_RIG, sources).graph, diagnostics: checkStructure(document, sources) };
}

/** The old path of each node that was renamed or moved, by its new one. */
export function movedNodes(before: NodePaths, after: NodePaths): Map<string, string> {
  const moved = new Map<string, string>();
  for (const [id, path] of after) {
    const oldPath = before.get(id);
    if (oldPath !== undefined && oldPath !== path) moved.set(path, oldPath);
  }
  return moved;
}
