import { compileLinked } from "../../load/compile-linked.ts";
import { controllers } from "../../nodes/controller-catalog.ts";
import { linkedFiles, resolvePath } from "../../format/linked-files.ts";
import { parseDocument } from "../../format/text/parse-document.ts";
import { readGltf } from "../../gltf/index.ts";
import type { NodeDefinition } from "../../graph/node/definition.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import type { Rig } from "../../rig/rig.ts";
import type { FileBytes } from "./file-transfer.ts";

/** One version of a game's graph, as it crosses the live link. */
export interface GraphFiles {
  readonly fileName: string;
  /** The graph's JSON. */
  readonly document: Uint8Array<ArrayBuffer>;
  /** The path of the character among `files`. */
  readonly character: string;
  /** Models, their buffers and textures, and referenced graphs, by their paths from the graph's folder. */
  readonly files: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  /** Stands for the JSON that the game loaded. An edit has that of the graph which it replaced. */
  readonly origin?: string;
}

/** Models that are read already, so that an edit bakes no clip again. */
export const knownRigs = /* @__PURE__ */ new WeakMap<FileBytes, Rig>();

/** Compiles a version in the same way on both sides of the link. Throws if it has errors or lacks a file. */
export async function compileGraphFiles(
  { document: bytes, character, files }: GraphFiles,
  rig: Rig,
  nodes: readonly NodeDefinition[] = [],
): Promise<Graph> {
  const document = parseDocument(bytes);
  const graphs = new Map<string, unknown>([["", document]]);
  const rigs = new Map([[character, rig]]);
  for (const [key, each] of graphs) {
    const linked = linkedFiles(each, key);
    // The compiler names a file that is missing.
    for (const path of linked.graphs)
      if (files.has(path) && !graphs.has(path)) graphs.set(path, parseDocument(files.get(path)!));
    for (const path of linked.clipFiles)
      if (files.has(path) && !rigs.has(path)) rigs.set(path, await rigAt(files, path));
  }
  return compileLinked(document, rig, {
    graphs: Object.fromEntries(graphs),
    files: Object.fromEntries(rigs),
    nodes: [...new Set([...controllers, ...nodes])],
  });
}

async function rigAt(files: GraphFiles["files"], path: string): Promise<Rig> {
  const bytes = files.get(path)!;
  const resolve = (buffer: string) => {
    const found = files.get(resolvePath(path, buffer));
    if (!found) throw new Error("It did not come over the live link.");
    return found;
  };
  if (!knownRigs.has(bytes)) knownRigs.set(bytes, await readGltf(bytes, resolve));
  return knownRigs.get(bytes)!;
}
