import type { GraphDocument } from "@animgraph/runtime";
import { type Bytes, filesOfModel, type ModelFile } from "../files/model-file.ts";
import { baseName, cleanPath, fileKey, pathBeside } from "../files/paths.ts";

/** The character that ships with the editor. */
export const MANNEQUIN_FILE = "mannequin.glb";

/** By `cleanPath`, from the graph's folder. */
export type ProjectFiles = ReadonlyMap<string, Bytes>;

/** A graph with its files, as a folder or a zip holds them. */
export interface ProjectContents {
  readonly fileName: string;
  readonly document: GraphDocument;
  readonly files: ProjectFiles;
  /** The character that the graph plays on while it names none. */
  readonly standIn?: string | undefined;
}

/** The file at a path as a document writes it, or else one of that name in any folder. */
export function findFile(files: ProjectFiles, path: string): Bytes | undefined {
  const wanted = cleanPath(path);
  if (files.has(wanted)) return files.get(wanted);
  const namesakes = [...files].filter(([each]) => fileKey(each) === fileKey(path));
  const inPlace = namesakes.find(([each]) => each.normalize().toLowerCase() === wanted.normalize().toLowerCase());
  return (inPlace ?? namesakes[0])?.[1];
}

/** A new export of the same file takes its place. Any other goes beside it, where it overwrites nothing. */
export function replacementPath(former: string, model: ModelFile, files: ProjectFiles, characterPath: string): string {
  const name = baseName(model.fileName);
  const isCharacters = fileKey(name) === fileKey(characterPath);
  if (fileKey(name) === fileKey(former) && !isCharacters) return former;
  const keys = new Set([...files.keys(), characterPath].map(fileKey));
  const isFree = (path: string) =>
    !keys.has(fileKey(path)) && [...filesOfModel(model, path).keys()].every((each) => !files.has(each));
  let path = pathBeside(former, name);
  // A buffer above the model's folder can clash at every number. What it overwrites is then offered back.
  for (let number = 2; !isFree(path) && number <= keys.size + 2; number++) {
    // Its buffers and textures keep their names, so they need a folder.
    const folder = model.resources.size > 0 ? `${number}/` : "";
    path = pathBeside(former, folder + name.replace(/(\.\w+)?$/, ` ${number}$1`));
  }
  return path;
}
