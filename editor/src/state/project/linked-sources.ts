import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { baseName, cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { graphAt, linksOf } from "@animgraph/pipeline/project/linked-graphs.ts";
import { findFile, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { Rig } from "@animgraph/runtime";
import { readBody } from "@animgraph/runtime/fit";
import { customNodes } from "../page/catalog.ts";
import { knownModel, readModelAt } from "../page/characters.ts";
import { whileLoading } from "../page/loading.ts";
import type { FindSources } from "../player/compile-document.ts";
import type { ProjectCharacter } from "./character.ts";
import type { DocumentStore } from "./document.ts";
import type { FileStore } from "./files.ts";

function gather<Value>(paths: readonly string[], find: (path: string) => Value | undefined): Record<string, Value> {
  const found = paths.map((path) => [path, find(path)] as const);
  return Object.fromEntries(found.flatMap(([path, value]) => (value === undefined ? [] : [[path, value]])));
}

/** Finds the graphs and clip files that a document names among a project's files. `onRead` hears when the late ones are in. */
export function linkSources(
  document: DocumentStore,
  attachments: FileStore,
  character: ProjectCharacter,
  onRead: () => void,
): FindSources {
  const awaited = new WeakSet<Bytes>();
  let reading = 0;

  function rigAt(files: ProjectFiles, path: string): Rig | undefined {
    const bytes = findFile(files, path);
    if (!bytes) return undefined;
    const rig = knownModel(bytes)?.rig;
    if (rig || awaited.has(bytes)) return rig;
    awaited.add(bytes);
    void whileLoading(baseName(path), async () => {
      reading++;
      try {
        const model = await readModelAt(files, path, bytes);
        // The fit checks need every body, and would read them all in one long task.
        await new Promise((resolve) => setTimeout(resolve));
        readBody(model.rig);
      } finally {
        if (--reading === 0) onRead();
      }
    });
    return undefined;
  }

  return (graph, rig) => {
    const [{ files }, { fileName }] = [attachments.getState(), document.getState()];
    const { graphs, clipFiles } = linksOf(graph, files);
    return {
      nodes: customNodes,
      graphs: gather(graphs, (path) => (cleanPath(path) === fileName ? graph : graphAt(files, path))),
      files: gather(clipFiles, (path) => (fileKey(path) === fileKey(character.path) ? rig : rigAt(files, path))),
    };
  };
}

/** Whether a file that the graph names has come, gone or changed. */
export function linkedFilesDiffer(model: Model, before: ProjectFiles, files: ProjectFiles): boolean {
  if (files === before) return false;
  const { graphs, clipFiles } = linksOf(toDocument(model), files);
  return [...graphs, ...clipFiles].some((path) => findFile(files, path) !== findFile(before, path));
}
