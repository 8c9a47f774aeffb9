import { AnimGraphError } from "@animgraph/runtime";
import { linkedFiles, parseDocument } from "@animgraph/runtime/authoring";
import type { Bytes } from "../files/model-file.ts";
import { findFile, type ProjectFiles } from "./project-files.ts";

/** More than the node limit could ever let play. A graph that names itself by a folder would have no end of paths. */
const MOST_GRAPHS = 1000;

const parsed = new WeakMap<Bytes, unknown>();

export function parseGraph(bytes: Bytes): unknown {
  try {
    return parseDocument(bytes);
  } catch (error) {
    if (!(error instanceof AnimGraphError)) throw error;
    // The compiler then says at the Reference that this is no graph.
    return null;
  }
}

/** The parsed graph at a path, or undefined without the file. The same file gives the same object. */
export function graphAt(files: ProjectFiles, path: string): unknown {
  const bytes = findFile(files, path);
  if (bytes && !parsed.has(bytes)) parsed.set(bytes, parseGraph(bytes));
  return bytes && parsed.get(bytes);
}

export interface Links {
  readonly graphs: readonly string[];
  readonly clipFiles: readonly string[];
}

/** The files that a document needs, through its references too, whether or not the project has them. */
export function linksOf(document: unknown, files: ProjectFiles): Links {
  const own = linkedFiles(document);
  const [graphs, clipFiles] = [new Set(own.graphs), new Set(own.clipFiles)];
  for (const path of graphs) {
    const linked = linkedFiles(graphAt(files, path), path);
    for (const each of linked.clipFiles) clipFiles.add(each);
    if (graphs.size < MOST_GRAPHS) for (const each of linked.graphs) graphs.add(each);
  }
  return { graphs: [...graphs], clipFiles: [...clipFiles] };
}
