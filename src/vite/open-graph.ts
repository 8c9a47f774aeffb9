import { fileURLToPath } from "node:url";
import { resourcePaths } from "@animgraph/pipeline/files/model-file.ts";
import { inFile, PackError } from "@animgraph/pipeline/pack/pack-error.ts";
import { resolvePath } from "@animgraph/runtime/authoring";
import { LoadError, loadGraph } from "@animgraph/runtime/load";
import { type ExportedNode, findNodes } from "../cli/custom-nodes/load-nodes.ts";
import { listDiagnostics } from "../cli/failure.ts";
import { pathOnDisk, readBeside } from "../cli/read-beside.ts";
import { writeTypes } from "./write-types.ts";

/** What all of a game's graphs share. */
export interface Project {
  /** The name that the game imports the runtime by. */
  readonly runtime: string;
  /** The paths of its custom nodes' modules. */
  readonly nodes: readonly string[];
}

export interface OpenGraph {
  /** By path on disk, the graph and every file that it needs. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly nodes: readonly ExportedNode[];
  /** One to a line. */
  readonly warnings: string;
}

/**
 * Reads and compiles a graph, and brings its types up to date.
 *
 * @param watch Hears of each file before it is read, so also of one that is missing or broken.
 */
export async function openGraph(file: string, project: Project, watch: (path: string) => void): Promise<OpenGraph> {
  const files = new Map<string, Uint8Array>();
  async function read(path: string): Promise<Uint8Array> {
    watch(pathOnDisk(file, path));
    const bytes = await readBeside(file)(path);
    files.set(pathOnDisk(file, path), bytes);
    return bytes;
  }

  for (const module of project.nodes) watch(module);
  const nodes = await findNodes(project.nodes);
  const { graph, character, warnings } = await loadGraph(file, {
    nodes: nodes.map(({ definition }) => definition),
    read: async (url) => {
      if (url.protocol === "data:") return (await fetch(url)).arrayBuffer();
      return read(url.protocol === "file:" ? fileURLToPath(url) : url.href);
    },
  });
  try {
    // The engine will ask for the character's textures, which the runtime does not read.
    for (const resource of resourcePaths(character.bytes).values()) {
      const path = resolvePath(character.url.startsWith("file:") ? fileURLToPath(character.url) : file, resource);
      if (!files.has(pathOnDisk(file, path))) await inFile(path, "missing-file", () => read(path));
    }
    await writeTypes(file, graph, project.runtime);
  } finally {
    graph.dispose();
  }
  return { files, nodes, warnings: listDiagnostics(file, warnings) };
}

/** Names the file and the place, in the words of the command line. */
export function describeFailure(failure: unknown, graph: string): string {
  if (!(failure instanceof LoadError || failure instanceof PackError)) return (failure as Error).message;
  const file = /^https?:/i.test(failure.file) ? failure.file : pathOnDisk(graph, failure.file);
  return listDiagnostics(file, failure.diagnostics);
}
