import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import type { Bytes, Character } from "@animgraph/pipeline/files/model-file.ts";
import { baseName, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { findFile, MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import type { Rig } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { shallow } from "zustand/vanilla/shallow";
import { withdrawNotice } from "../../ui/notices.ts";
import {
  knownModel,
  loadedMannequin,
  loadMannequin,
  noteShown,
  readModelAt,
  rememberModel,
} from "../page/characters.ts";
import { openFailureTitle, whileLoading } from "../page/loading.ts";
import type { DocumentStore } from "./document.ts";
import type { FileStore } from "./files.ts";

interface CharacterState {
  readonly character?: Character | undefined;
  /** The file that the document names, while the user has yet to supply it. */
  readonly missingFile?: string | undefined;
}

export function characterPath(document: unknown, standIn: string | undefined): string {
  return namedCharacter(document) ?? standIn ?? MANNEQUIN_FILE;
}

/** The character that a document names, as the project's files have it. Undo changes it by changing those. */
export class ProjectCharacter {
  readonly store = createStore<CharacterState>(() => ({}));
  readonly #document: DocumentStore;
  readonly #files: FileStore;
  readonly #closed: AbortSignal;
  /** Files that were asked for, so that a bad one is reported once. */
  readonly #awaited = new WeakSet<Bytes>();

  constructor(document: DocumentStore, files: FileStore, closed: AbortSignal) {
    this.#document = document;
    this.#files = files;
    this.#closed = closed;
  }

  get path(): string {
    return characterPath(this.#document.getState().model.settings, this.#files.getState().standIn);
  }

  get rig(): Rig | undefined {
    return this.store.getState().character?.rig;
  }

  /** Spares waiting for one of the project's files that the caller has read already. */
  supply(character: Character): void {
    rememberModel(character);
    this.refresh();
  }

  /** Shows the character as the document and the files have it now. */
  refresh(): void {
    if (this.#closed.aborted) return;
    const [path, { files }] = [this.path, this.#files.getState()];
    const bytes = findFile(files, path);
    const isBuiltIn = !bytes && fileKey(path) === MANNEQUIN_FILE;
    const character = bytes ? knownModel(bytes) : isBuiltIn ? loadedMannequin() : undefined;
    const state = { character, missingFile: character || isBuiltIn ? undefined : baseName(path) };
    if (!shallow<CharacterState>(state, this.store.getState())) this.store.setState(state);

    if (character) noteShown(character);
    else if (isBuiltIn) this.#refreshAfter(MANNEQUIN_FILE, loadMannequin);
    else if (bytes && !this.#awaited.has(bytes)) {
      this.#awaited.add(bytes);
      this.#refreshAfter(baseName(path), () => readModelAt(files, path, bytes));
    }
  }

  #refreshAfter(fileName: string, read: () => Promise<Character>) {
    void whileLoading(fileName, async () => {
      await read();
      withdrawNotice(openFailureTitle(fileName));
      this.refresh();
    });
  }
}
