import { createStore } from "zustand/vanilla";
import { setCharacter } from "../document/edits/settings.ts";
import { documentStore, edit } from "../document/store.ts";
import { notify } from "../ui/notices.ts";
import { loadMannequin, MANNEQUIN_FILE } from "./built-in.ts";
import { baseName, type Bytes, type Character, fileKey, isModelFileName, readCharacter } from "./character.ts";

export interface CharacterState {
  /** The character that the document names. */
  readonly character?: Character;
  /** The file that the document names, while the user has yet to supply it. */
  readonly missingFile?: string;
  readonly loading: boolean;
}

/** Follows the document's `character`, so undo and opening a file change it like any other part of the document. */
export const characterStore = createStore<CharacterState>(() => ({ loading: false }));

/** Every character loaded since the page opened, by `fileKey`. */
const library = new Map<string, Character>();
/** A document that names no character plays on the one that was showing when it was opened. */
let standInFile = MANNEQUIN_FILE;
let pendingLoads = 0;

documentStore.subscribe((state, previous) => {
  const opened = state.openCount !== previous.openCount;
  if (opened) standInFile = characterStore.getState().character?.fileName ?? MANNEQUIN_FILE;
  if (opened || state.model.settings.character !== previous.model.settings.character) showNamedCharacter();
});

/** Makes the model among these files the character. The others are its buffers and textures. Reports its own errors. */
export async function loadCharacterFiles(files: File[]): Promise<void> {
  const models = files.filter((file) => isModelFileName(file.name));
  const model = models.find((file) => fileKey(file.name) === fileKey(namedFile())) ?? models[0];
  if (!model) {
    const names = files.map((file) => file.name).join(", ");
    notify({
      severity: "error",
      title: `Could not open ${names}`,
      lines: ["A character is a .glb file, or a .gltf file dropped together with its buffers and textures."],
    });
    return;
  }
  await whileLoading(model.name, async () => {
    const resources = new Map<string, Bytes>();
    for (const file of files) if (!models.includes(file)) resources.set(fileKey(file.name), await readBytes(file));
    adopt(await readCharacter({ fileName: model.name, bytes: await readBytes(model), resources }));
    if (models.length > 1) {
      const lines = ["A graph has one character, so the other models were left out."];
      notify({ severity: "warning", title: `Opened ${model.name} only`, lines });
    }
  });
}

/** Keeps `loading` true while a file loads, and tells the user if it fails. */
export async function whileLoading(fileName: string, load: () => Promise<void>): Promise<void> {
  pendingLoads++;
  characterStore.setState({ loading: true });
  try {
    await load();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    notify({ severity: "error", title: `Could not open ${fileName}`, lines: cause.split("\n") });
  } finally {
    characterStore.setState({ loading: --pendingLoads > 0 });
  }
}

function adopt(character: Character) {
  const key = fileKey(character.fileName);
  library.set(key, character);
  const path = documentCharacter();
  // A document that already names this file keeps its path, folders included.
  if (path !== undefined && fileKey(path) === key) showNamedCharacter();
  else edit(setCharacter(character.fileName));
}

function documentCharacter(): string | undefined {
  const { character } = documentStore.getState().model.settings;
  return typeof character === "string" && character !== "" ? character : undefined;
}

function namedFile(): string {
  return documentCharacter() ?? standInFile;
}

function showNamedCharacter() {
  const key = fileKey(namedFile());
  const character = library.get(key);
  const isBuiltIn = key === MANNEQUIN_FILE;
  characterStore.setState({ character, missingFile: character || isBuiltIn ? undefined : baseName(namedFile()) });
  if (character || !isBuiltIn) return;
  void whileLoading(MANNEQUIN_FILE, async () => {
    const mannequin = await loadMannequin();
    if (!library.has(key)) library.set(key, mannequin);
    showNamedCharacter();
  });
}

async function readBytes(file: File): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}
