import { clipFilePaths, namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import { findFile, MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import { createStore } from "zustand/vanilla";
import { documentStore } from "../document/store.ts";
import { baseName, cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { projectStore, putFiles } from "../files/project.ts";
import { Cancelled, describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { notify, withdrawNotice } from "../ui/popups/notices.ts";
import { loadMannequin } from "./built-in.ts";
import { type Character, filesOfModel, modelAmong, readCharacter } from "@animgraph/pipeline/files/model-file.ts";

export interface CharacterState {
  /** The character that the document names. */
  readonly character?: Character;
  /** The file that the document names, while the user has yet to supply it. */
  readonly missingFile?: string;
  readonly loading: boolean;
}

/** Follows the document's `character`, so undo and opening a file change it like any other part of the document. */
export const characterStore = createStore<CharacterState>(() => ({ loading: false }));

/** Every character that the user supplied since the page opened, by `fileKey`. Undo finds former ones here. */
const library = new Map<string, Character>();
let mannequin: Character | undefined;
/** The project's files that are there for the character that is showing. */
let characterPaths: string[] = [];
let pendingLoads = 0;

documentStore.subscribe((state, previous) => {
  if (state.openCount !== previous.openCount) showProjectCharacter();
  else if (state.model.settings.character !== previous.model.settings.character) showNamedCharacter();
});

/** The path of the character that the graph plays on. */
export function characterPath(): string {
  return namedCharacter(documentStore.getState().model.settings) ?? projectStore.getState().standIn ?? MANNEQUIN_FILE;
}

/** The user's character of this name, if there has been one. */
export function knownCharacter(path: string): Character | undefined {
  return library.get(fileKey(path));
}

/** Makes a character known by its name, and shows it if the graph names it. */
export function supplyCharacter(character: Character): void {
  library.set(fileKey(character.fileName), character);
  showNamedCharacter();
}

const failureTitle = (fileName: string) => `Could not open ${fileName}`;

/** Keeps `loading` true while a file loads, and tells the user if it fails. */
export async function whileLoading(fileName: string, load: () => Promise<void>): Promise<void> {
  pendingLoads++;
  characterStore.setState({ loading: true });
  try {
    await load();
  } catch (error) {
    if (error instanceof Cancelled) return;
    notify({ severity: "error", title: failureTitle(fileName), lines: describeError(error) });
  } finally {
    characterStore.setState({ loading: --pendingLoads > 0 });
  }
}

/** Shows the character as the project's files have it now. */
export function showProjectCharacter(): void {
  characterPaths = [];
  if (!projectStore.getState().standIn && !namedCharacter(documentStore.getState().model.settings)) {
    projectStore.setState({ standIn: characterStore.getState().character?.fileName });
  }
  const [path, { files }, { openCount }] = [characterPath(), projectStore.getState(), documentStore.getState()];
  const bytes = findFile(files, path);
  // A project's own file comes before a namesake from another project, and so does the built-in one.
  if (bytes ? bytes !== knownCharacter(path)?.bytes : fileKey(path) === MANNEQUIN_FILE) library.delete(fileKey(path));
  if (!bytes || knownCharacter(path)) return showNamedCharacter();

  characterStore.setState({ character: undefined, missingFile: baseName(path) });
  void whileLoading(baseName(path), async () => {
    const character = await readCharacter(modelAmong(files, path, bytes));
    const isWanted =
      documentStore.getState().openCount === openCount && findFile(projectStore.getState().files, path) === bytes;
    if (!isWanted || knownCharacter(path)) return;
    withdrawNotice(failureTitle(baseName(path)));
    supplyCharacter(character);
  });
}

function showNamedCharacter() {
  const path = characterPath();
  const own = knownCharacter(path);
  const isBuiltIn = !own && fileKey(path) === MANNEQUIN_FILE;
  // A path with a slip in it must not cost the project its model.
  if (own || isBuiltIn) keepFilesOf(own, path);
  characterStore.setState({
    character: isBuiltIn ? mannequin : own,
    missingFile: own || isBuiltIn ? undefined : baseName(path),
  });
  if (!isBuiltIn || mannequin) return;
  void whileLoading(MANNEQUIN_FILE, async () => {
    mannequin = await loadMannequin();
    showNamedCharacter();
  });
}

/** Puts a character's files in the project, in place of the former character's. */
function keepFilesOf(character: Character | undefined, path: string) {
  const files = character ? filesOfModel(character, path) : new Map<string, never>();
  const clipFiles = clipFilePaths(documentStore.getState().model.settings).map(cleanPath);
  putFiles(files, characterPaths.some((each) => clipFiles.includes(each)) ? [] : characterPaths);
  characterPaths = [...files.keys()];
}
