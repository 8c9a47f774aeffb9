import { clipFilePaths, namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import { type Character, filesOfModel, modelAmong, readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { baseName, cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { findFile, MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import type { Rig } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { withdrawNotice } from "../../ui/notices.ts";
import { characterLibrary, loadedMannequin, loadMannequin } from "../page/characters.ts";
import { openFailureTitle, whileLoading } from "../page/loading.ts";
import type { DocumentStore } from "./document.ts";
import { changeFiles, type FileStore } from "./files.ts";

interface CharacterState {
  readonly character?: Character;
  /** The file that the document names, while the user has yet to supply it. */
  readonly missingFile?: string;
}

/** The character that a document names, so undo changes it like any other part of the document. */
export class ProjectCharacter {
  readonly store = createStore<CharacterState>(() => ({}));
  readonly #document: DocumentStore;
  readonly #files: FileStore;
  readonly #closed: AbortSignal;
  /** The project's files that are there for the character that is showing. */
  #paths: string[] = [];

  constructor(document: DocumentStore, files: FileStore, closed: AbortSignal) {
    this.#document = document;
    this.#files = files;
    this.#closed = closed;
  }

  get path(): string {
    return namedCharacter(this.#document.getState().model.settings) ?? this.#files.getState().standIn ?? MANNEQUIN_FILE;
  }

  get rig(): Rig | undefined {
    return this.store.getState().character?.rig;
  }

  /** Makes a character known by its name, and shows it if the graph names it. */
  supply(character: Character): void {
    characterLibrary.set(fileKey(character.fileName), character);
    this.showNamed();
  }

  /** Shows the character as the project's files have it now. */
  readFromFiles(): void {
    this.#paths = [];
    const [path, key, { files }] = [this.path, fileKey(this.path), this.#files.getState()];
    const bytes = findFile(files, path);
    // A project's own file comes before a namesake from another project, and so does the built-in one.
    if (bytes ? bytes !== characterLibrary.get(key)?.bytes : key === MANNEQUIN_FILE) characterLibrary.delete(key);
    if (!bytes || characterLibrary.has(key)) return this.showNamed();

    this.store.setState({ character: undefined, missingFile: baseName(path) });
    void whileLoading(baseName(path), async () => {
      const character = await readCharacter(modelAmong(files, path, bytes));
      const isWanted = !this.#closed.aborted && findFile(this.#files.getState().files, path) === bytes;
      if (!isWanted || characterLibrary.has(key)) return;
      withdrawNotice(openFailureTitle(baseName(path)));
      this.supply(character);
    });
  }

  showNamed(): void {
    const { path } = this;
    const own = characterLibrary.get(fileKey(path));
    const isBuiltIn = !own && fileKey(path) === MANNEQUIN_FILE;
    // A path with a slip in it must not cost the project its model.
    if (own || isBuiltIn) this.#keepFilesOf(own, path);
    this.store.setState({
      character: isBuiltIn ? loadedMannequin() : own,
      missingFile: own || isBuiltIn ? undefined : baseName(path),
    });
    if (!isBuiltIn || loadedMannequin()) return;
    void whileLoading(MANNEQUIN_FILE, async () => {
      await loadMannequin();
      if (!this.#closed.aborted) this.showNamed();
    });
  }

  /** Puts a character's files in the project, in place of the former character's. */
  #keepFilesOf(character: Character | undefined, path: string) {
    const files = character ? filesOfModel(character, path) : new Map<string, never>();
    const clipFiles = clipFilePaths(this.#document.getState().model.settings).map(cleanPath);
    changeFiles(this.#files, files, this.#paths.some((each) => clipFiles.includes(each)) ? [] : this.#paths);
    this.#paths = [...files.keys()];
  }
}
