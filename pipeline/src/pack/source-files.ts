import type { GraphDocument, Rig } from "@animgraph/runtime";
import { limits, linkedFiles, parseDocument, resolvePath } from "@animgraph/runtime/authoring";
import { type Resolver, readGltf, readGltfWithBounds } from "@animgraph/runtime/gltf";
import { inFile } from "./pack-error.ts";

/** Gives the file at a path from the graph's folder, or throws an error that says why it cannot. */
export type ReadFile = (path: string) => Uint8Array | Promise<Uint8Array>;

/** The files that a graph is packed from. Each is read once. */
export class SourceFiles {
  /** By path, all that have been read. */
  readonly contents = new Map<string, Uint8Array>();
  private readonly read: ReadFile;

  constructor(read: ReadFile) {
    this.read = read;
  }

  async bytes(path: string): Promise<Uint8Array> {
    if (!this.contents.has(path)) this.contents.set(path, await inFile(path, "missing-file", () => this.read(path)));
    return this.contents.get(path)!;
  }

  document(path: string): Promise<GraphDocument> {
    return inFile(path, "not-json", async () => parseDocument(await this.bytes(path)));
  }

  /** Reads the buffers and textures of the model at a path. */
  resolver(model: string): Resolver {
    return (path) => this.bytes(resolvePath(model, path));
  }

  /** With its bounds, so that the error holds over the skin. */
  character(path: string): Promise<Rig> {
    return inFile(path, "bad-model", async () => readGltfWithBounds(await this.bytes(path), this.resolver(path)));
  }

  /** The graphs and clip files that a document needs, through its references too. */
  async linked(root: GraphDocument): Promise<{ graphs: Record<string, GraphDocument>; files: Record<string, Rig> }> {
    const graphs = new Map([["", root]]);
    const rigs = new Map<string, Rig>();
    for (const [file, each] of graphs) {
      const linked = linkedFiles(each, file);
      // Past the limit, the compiler refuses the graph.
      for (const path of linked.graphs)
        if (!graphs.has(path) && graphs.size <= limits.nodes) graphs.set(path, await this.document(path));
      for (const path of linked.clipFiles.filter((path) => !rigs.has(path)))
        rigs.set(
          path,
          await inFile(path, "bad-model", async () => readGltf(await this.bytes(path), this.resolver(path))),
        );
    }
    graphs.delete("");
    return { graphs: Object.fromEntries(graphs), files: Object.fromEntries(rigs) };
  }
}
