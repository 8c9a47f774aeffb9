import { type Bytes, type Character, readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";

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

/** Every character that the user supplied since the page opened, by `fileKey`. Undo finds former ones here. */
export const characterLibrary = new Map<string, Character>();
