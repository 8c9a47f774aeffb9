import { checkSize } from "@animgraph/pipeline/files/check-size.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { readBytes, type Source } from "@animgraph/pipeline/import/sources.ts";
import { limits } from "@animgraph/runtime/authoring";
import { openProject } from "../../state/workspace.ts";

/** Opens an O3DE graph as a new project. It is tied to no file, so Save can never write over the original. */
export async function openImported(source: Source): Promise<void> {
  checkSize("The graph", source.blob.size, limits.graphBytes);
  const [bytes, { importO3deGraph }] = await Promise.all([
    readBytes(source),
    import("@animgraph/pipeline/o3de/import-graph.ts"),
  ]);
  const { document } = importO3deGraph(bytes);
  openProject({ document, fileName: `${baseName(source.path)}.json`, files: new Map() });
}
