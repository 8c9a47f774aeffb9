import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { ReadFile } from "@animgraph/pipeline/pack/source-files.ts";
import { checkSize } from "@animgraph/pipeline/files/check-size.ts";
import { findOnDisk, limits } from "@animgraph/runtime/authoring";

/** Where a path that a graph gives leads. */
export const pathOnDisk = (graph: string, path: string): string => resolve(dirname(graph), path.replaceAll("\\", "/"));

/** Reads the files of the graph at a path, for `packGame`. */
export function readBeside(graph: string): ReadFile {
  return async (path) => {
    if (/^https?:\/\//i.test(path))
      throw new Error("Packing makes no requests. Download the file, and name it by its path.");
    const file = await findOnDisk(pathOnDisk(graph, path));
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) throw new Error("There is no such file. Put it there, or correct the path that names it.");
    checkSize("The file", stats.size, limits.modelBytes);
    return readFile(file);
  };
}
