import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { type Bytes, filesOfModel, modelAmong } from "@animgraph/pipeline/files/model-file.ts";
import { isSameFile } from "@animgraph/pipeline/files/same-file.ts";
import { linksOf } from "@animgraph/pipeline/project/linked-graphs.ts";
import { findFile } from "@animgraph/pipeline/project/project-files.ts";
import { parseDocument } from "@animgraph/runtime/authoring";
import type { GameConnection, GraphFiles } from "@animgraph/runtime/debug";
import { shallow } from "zustand/vanilla/shallow";
import { writeDocument } from "../../state/page/catalog.ts";
import { movedNodes } from "../../state/player/compile-document.ts";
import type { ProjectData } from "../../state/project/project.ts";
import { currentCharacter, currentFiles, currentModel, currentPlayer, currentProject } from "../../state/workspace.ts";
import { gameVersions, playedText } from "./game-versions.ts";

function linkedFilesOf({ document, files }: ProjectData): Map<string, Bytes> {
  const { graphs, clipFiles } = linksOf(document, files);
  const linked = new Map<string, Bytes>();
  for (const path of [...graphs, ...clipFiles]) {
    const bytes = findFile(files, path);
    if (!bytes) continue;
    if (clipFiles.includes(path))
      for (const [each, part] of filesOfModel(modelAmong(files, path, bytes), path)) linked.set(each, part);
    linked.set(path, bytes);
  }
  return linked;
}

/** Keeps a game playing the open graph. */
export class OutgoingEdits {
  /** Why the latest edit is not in the game. */
  unsent: string | undefined;
  readonly #character: Bytes | undefined;
  #played!: { readonly text: string; readonly files: GraphFiles["files"] };
  #paths: ReadonlyMap<NodeId, string> = new Map();
  #seen: readonly unknown[] = [];

  constructor(played: GraphFiles) {
    this.#character = played.files.get(played.character);
    this.note(played, true);
  }

  /** Takes note of what the game plays. With `replace`, the open graph is sent if it differs, even with no new edit. */
  note({ document, files }: GraphFiles, replace: boolean): void {
    this.#played = { text: playedText(parseDocument(document)), files };
    // Where the two differ, only their paths can match the nodes.
    const isOpen = this.#played.text === playedText(currentProject().toData().document);
    this.#paths = isOpen ? nodePaths(currentModel()) : new Map();
    if (replace) this.#seen = [];
  }

  /** Sends the open graph if it has changed and can play, and gives the game's number for it. */
  async send(connection: GameConnection): Promise<number | undefined> {
    const [model, { diagnostics }] = [currentModel(), currentPlayer().checked.getState()];
    const seen = [model.nodes, model.settings, currentFiles(), diagnostics];
    if (shallow(seen, this.#seen)) return undefined;
    this.#seen = seen;
    this.unsent = undefined;
    if (!this.#character || !isSameFile(this.#character, currentCharacter()?.bytes))
      this.unsent = "a running game cannot change its character. Undo that, or save and restart the game.";
    else if (diagnostics.some(({ severity }) => severity === "error"))
      this.unsent = "the graph has errors. Fix those under Problems; the game plays the last good graph.";
    if (this.unsent) return undefined;

    const project = currentProject().toData();
    const [text, files, paths] = [playedText(project.document), linkedFilesOf(project), nodePaths(model)];
    const hasNewFile = [...files].some(([path, bytes]) => !isSameFile(bytes, this.#played.files.get(path)));
    if (text === this.#played.text && !hasNewFile) return undefined;
    const versions = gameVersions();
    try {
      const document = new TextEncoder().encode(writeDocument(project.document));
      const version = await connection.sendEdit({ document, files }, movedNodes(this.#paths, paths));
      [this.#played, this.#paths] = [{ text, files }, paths];
      versions.sent = text;
      return version;
    } catch (error) {
      this.unsent = `the game refused them. ${(error as Error).message}`;
      return undefined;
    }
  }
}
