import { findFile, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { Rig } from "@animgraph/runtime";
import { type Bytes, modelAmong, readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { characterPath, whileLoading } from "../../character/store.ts";
import { customNodes } from "../../document/catalog.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { documentStore } from "../../document/store.ts";
import { createSignal } from "../../player/signal.ts";
import { graphAt, linksOf } from "@animgraph/pipeline/project/linked-graphs.ts";
import { baseName, cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { projectStore } from "../project.ts";

/** Undefined for a file that is being read, or could not be. */
const rigs = new WeakMap<Bytes, Rig | undefined>();
const rigRead = createSignal();

/** Spares reading a file again when a clip comes to name it. */
export function rememberRig(bytes: Bytes, rig: Rig): void {
  rigs.set(bytes, rig);
}

function rigAt(files: ProjectFiles, path: string): Rig | undefined {
  const bytes = findFile(files, path);
  if (bytes && !rigs.has(bytes)) {
    rigs.set(bytes, undefined);
    void whileLoading(baseName(path), async () => {
      rigs.set(bytes, (await readCharacter(modelAmong(files, path, bytes))).rig);
      rigRead.emit();
    });
  }
  return bytes && rigs.get(bytes);
}

function gather<Value>(paths: readonly string[], find: (path: string) => Value | undefined): Record<string, Value> {
  const found = paths.map((path) => [path, find(path)] as const);
  return Object.fromEntries(found.flatMap(([path, value]) => (value === undefined ? [] : [[path, value]])));
}

/** What `compile` needs beside a document. Graphs and clip files that are not at hand are left out. */
export function linkedSources(document: unknown, character: Rig | undefined) {
  const { files } = projectStore.getState();
  const { fileName } = documentStore.getState();
  const { graphs, clipFiles } = linksOf(document, files);
  return {
    nodes: customNodes,
    graphs: gather(graphs, (path) => (cleanPath(path) === fileName ? document : graphAt(files, path))),
    files: gather(clipFiles, (path) => (fileKey(path) === fileKey(characterPath()) ? character : rigAt(files, path))),
  };
}

/** Calls back when a file that the open graph names has come, gone or changed, or has been read. */
export function onLinkedSourcesChange(listener: () => void): void {
  rigRead.listen(listener);
  projectStore.subscribe(({ files }, before) => {
    if (files === before.files) return;
    // Opening a project sets its files and its graph in turn.
    queueMicrotask(() => {
      const { graphs, clipFiles } = linksOf(toDocument(documentStore.getState().model), files);
      if ([...graphs, ...clipFiles].some((path) => findFile(files, path) !== findFile(before.files, path))) listener();
    });
  });
}
