import { type Bytes, type Character, modelAmong, readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { fileKey } from "@animgraph/pipeline/files/paths.ts";
import { MANNEQUIN_FILE, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";

/** Fetches a file of `public/samples`. */
export async function fetchSampleFile(fileName: string): Promise<Bytes> {
  const response = await fetch(`${import.meta.env.BASE_URL}samples/${fileName}`);
  if (!response.ok) throw new Error(`The server answered ${response.status}. Reload the page to try again.`);
  return new Uint8Array(await response.arrayBuffer());
}

let mannequin: Character | undefined;

export async function loadMannequin(): Promise<Character> {
  mannequin ??= await readCharacter({
    fileName: MANNEQUIN_FILE,
    bytes: await fetchSampleFile(MANNEQUIN_FILE),
    resources: new Map(),
  });
  return mannequin;
}

/** Undefined until `loadMannequin` has finished. */
export function loadedMannequin(): Character | undefined {
  return mannequin;
}

/** By their bytes, so that each lasts as long as a project or its history holds the file. */
const models = new WeakMap<Bytes, Character>();

export const knownModel = (bytes: Bytes): Character | undefined => models.get(bytes);

export function rememberModel(model: Character): void {
  models.set(model.bytes, model);
}

/** Reads one of a project's files, unless it is known. */
export async function readModelAt(files: ProjectFiles, path: string, bytes: Bytes): Promise<Character> {
  const read = models.get(bytes) ?? (await readCharacter(modelAmong(files, path, bytes)));
  // It may have been supplied meanwhile.
  const model = models.get(bytes) ?? read;
  rememberModel(model);
  return model;
}

const MOST_RECENT = 3;
let recent: readonly Character[] = [];

/** Keeps a character for a graph that names it and is opened without it. None can stand for the built-in one. */
export function noteShown(character: Character): void {
  const key = fileKey(character.fileName);
  if (key === MANNEQUIN_FILE) return;
  recent = [character, ...recent.filter(({ fileName }) => fileKey(fileName) !== key)].slice(0, MOST_RECENT);
}

export function recentCharacter(path: string): Character | undefined {
  return recent.find(({ fileName }) => fileKey(fileName) === fileKey(path));
}
