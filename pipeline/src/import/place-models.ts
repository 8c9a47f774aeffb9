import { baseName, fileKey } from "../files/paths.ts";
import type { ReadModel } from "./read-model.ts";
import type { Source } from "./sources.ts";

/** How many folders all these paths start with. */
function sharedDepth(paths: readonly string[]): number {
  const [first = [], ...others] = paths.map((path) => path.split("/").slice(0, -1));
  const differs = first.findIndex((folder, at) => others.some((other) => other[at] !== folder));
  return differs < 0 ? first.length : differs;
}

/** A file name of its own for each path. Namesakes, such as `scene.gltf`, take their folders' names. */
export function uniqueFileNames(paths: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const path of paths) counts.set(fileKey(path), (counts.get(fileKey(path)) ?? 0) + 1);
  const taken = new Set([...counts].flatMap(([key, count]) => (count === 1 ? [key] : [])));
  return paths.map((path) => {
    const own = baseName(path);
    if (counts.get(fileKey(own)) === 1) return own;
    const dot = own.lastIndexOf(".");
    const folder = path
      .split("/")
      .slice(-2, -1)
      .filter((name) => name !== "..");
    const [stem, extension] = [[...folder, own.slice(0, dot)].join("-"), own.slice(dot)];
    let fileName = stem + extension;
    for (let number = 2; taken.has(fileKey(fileName)); number++) fileName = `${stem}-${number}${extension}`;
    taken.add(fileKey(fileName));
    return fileName;
  });
}

/**
 * Gives models their paths in the project: without the folders that the whole drop is in, and each with a file name
 * of its own, because the editor knows a model by that.
 */
export function placeModels(models: readonly ReadModel[], sources: readonly Source[]): ReadModel[] {
  const depth = sharedDepth(sources.map(({ path }) => path));
  const names = uniqueFileNames(models.map(({ path }) => path));
  return models.map((model, at) => ({
    ...model,
    path: [...model.path.split("/").slice(depth, -1), names[at]].join("/"),
    character: { ...model.character, fileName: names[at]! },
  }));
}
