// Where each model is, as a graph file names it.
import { dirname, join, relative, resolve } from "node:path";
import type { ModelAt } from "@animgraph/pipeline/character/adopt-models.ts";
import { uniqueFileNames } from "@animgraph/pipeline/import/place-models.ts";
import type { OutFile } from "../write-out.ts";
import type { DiskModel } from "./read-models.ts";

export function pathFromGraph(graph: string, file: string): string {
  return relative(resolve(dirname(graph)), resolve(file.replaceAll("\\", "/"))).replaceAll("\\", "/");
}

/** A glTF file stays where it is. A converted one goes beside the graph, under a name of its own. */
export function placeModels(graph: string, read: readonly DiskModel[]): { models: ModelAt[]; converted: OutFile[] } {
  const names = uniqueFileNames(read.map(({ path }) => path));
  const converted: OutFile[] = [];
  const models = read.map(({ path, source, character }, at) => {
    const isConverted = path !== source;
    if (isConverted) converted.push({ path: join(dirname(graph), names[at]!), contents: character.bytes });
    return { path: isConverted ? names[at]! : pathFromGraph(graph, path), character, rig: character.rig };
  });
  return { models, converted };
}
