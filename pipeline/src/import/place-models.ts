import { baseName, fileKey } from "../files/paths.ts";
import type { ReadModel } from "./read-model.ts";
import type { Source } from "./sources.ts";

/** How many folders all these paths start with. */
function sharedDepth(paths: readonly string[]): number {
  const [first = [], ...others] = paths.map((path) => path.split("/").slice(0, -1));
  const differs = first.findIndex((folder, at) => others.some((other) => other[at] !== folder));
  return differs < 0 ? first.length : differs;
}

/**
 * Gives models their paths in the project: without the folders that the whole drop is in, and each with a file name
 * of its own, because the editor knows a model by that. Namesakes, such as `scene.gltf`, take their folders' names.
 */
export function placeModels(models: readonly ReadModel[], sources: readonly Source[]): ReadModel[] {
  const depth = sharedDepth(sources.map(({ path }) => path));
  const counts = new Map<string, number>();
  for (const { path } of models) counts.set(fileKey(path), (counts.get(fileKey(path)) ?? 0) + 1);
  const taken = new Set([...counts].flatMap(([key, count]) => (count === 1 ? [key] : [])));
  return models.map((model) => {
    const folders = model.path.split("/").slice(0, -1);
    let fileName = baseName(model.path);
    if (counts.get(fileKey(fileName)) !== 1) {
      const dot = fileName.lastIndexOf(".");
      const [stem, extension] = [[...folders.slice(-1), fileName.slice(0, dot)].join("-"), fileName.slice(dot)];
      fileName = stem + extension;
      for (let number = 2; taken.has(fileKey(fileName)); number++) fileName = `${stem}-${number}${extension}`;
      taken.add(fileKey(fileName));
    }
    return {
      ...model,
      path: [...folders.slice(depth), fileName].join("/"),
      character: { ...model.character, fileName },
    };
  });
}
