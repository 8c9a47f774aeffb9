// The game's graph as the open project, and the way back to the user's own.
import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import { type Bytes, modelAmong, readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { baseName, cleanPath } from "@animgraph/pipeline/files/paths.ts";
import { findFile } from "@animgraph/pipeline/project/project-files.ts";
import type { GraphDocument, Rig } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import type { GraphFiles } from "@animgraph/runtime/debug";
import { writeDocument } from "../../state/page/catalog.ts";
import { placeIn } from "../../state/project/place.ts";
import { currentCharacter, currentProject, openProject, perProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { isSameFile } from "../export/replaced-files.ts";
import { servedGraph } from "../served/disk-store.ts";
import { storeNow } from "../storage/autosave.ts";
import { openRecent } from "../storage/recent.ts";
import { saveStateStore } from "../storage/save-state.ts";

/** The projects that came from a game: how the game had each, and how to leave it. */
const borrowed = perProject((): { from?: { readonly text: string; readonly goBack: () => void } } => ({}));

const byCleanPath = ({ files }: GraphFiles) => new Map([...files].map(([path, bytes]) => [cleanPath(path), bytes]));

/** Equal for two documents that play alike, wherever their nodes are drawn. */
export function playedText(document: GraphDocument): string {
  const { layout: _, ...played } = document;
  return writeDocument(played);
}

export function savedText(): string | undefined {
  const served = servedGraph();
  return served && playedText(parseDocument(served.text));
}

/** Whether the open project is the game's graph, or that graph with edits. */
function isOpen({ fileName, character, files }: GraphFiles, text: string): boolean {
  const open = currentProject().toData();
  const isAtHand = ([path, bytes]: [string, Bytes]) =>
    isSameFile(bytes, path === character ? currentCharacter()?.bytes : findFile(open.files, path));
  const texts = [playedText(open.document), savedText(), borrowed().from?.text];
  return open.fileName === baseName(fileName) && texts.includes(text) && [...files].every(isAtHand);
}

function wayBack(): () => void {
  const [project, place, { id, storage }] = [
    currentProject().toData(),
    placeIn(currentProject()),
    saveStateStore().getState(),
  ];
  if (storage === "stored" && id !== undefined) return () => void openRecent({ id, fileName: project.fileName });
  return () => void openProject(project, { untouched: storage === "untouched" }, place);
}

/** Opens the game's graph, unless it is open, and gives its character's rig. If it throws, nothing has changed. */
export async function showGameGraph(graph: GraphFiles, signal: AbortSignal): Promise<Rig> {
  const document = parseDocument(graph.document);
  const text = playedText(document);
  const shown = currentCharacter();
  if (shown && isOpen(graph, text)) return shown.rig;

  const files = byCleanPath(graph);
  const model = files.get(cleanPath(graph.character));
  if (!model) throw new Error(`The game did not send its character, ${graph.character}.`);
  const character = await readCharacter(modelAmong(files, graph.character, model));
  await storeNow();
  signal.throwIfAborted();
  const goBack = borrowed().from?.goBack ?? wayBack();
  const standIn = namedCharacter(document) ? undefined : graph.character;
  openProject({ document, fileName: baseName(graph.fileName), files, standIn }, { untouched: true });
  currentProject().character.supply(character);
  borrowed().from = { text, goBack };
  return character.rig;
}

/** A version that the game got elsewhere comes in as an edit, so Undo leads back to what was here. */
export function takeGameGraph(graph: GraphFiles): void {
  const [document, open] = [parseDocument(graph.document), currentProject().toData()];
  const isNew = ([path, bytes]: [string, Bytes]) =>
    path !== cleanPath(graph.character) && !isSameFile(bytes, findFile(open.files, path));
  // The user's own files are not the game's to replace.
  if (borrowed().from) currentProject().putFiles(new Map([...byCleanPath(graph)].filter(isNew)));
  if (playedText(document) === playedText(open.document)) return;
  currentProject().replaceDocument(document);
  notify({ severity: "info", title: `The game reloaded ${open.fileName}`, lines: ["Undo brings back what was here."] });
}

/** Goes back to the project that was open before a game's, if that took its place. */
export function leaveGameGraph(): void {
  const goBack = borrowed().from?.goBack;
  borrowed().from = undefined;
  if (!goBack) return;
  if (saveStateStore().getState().storage !== "untouched") {
    const title = `Your edits to ${currentProject().fileName} are kept`;
    notify({
      severity: "info",
      title,
      lines: ["They are under File, Recent Projects. Save them over the game's file."],
    });
  }
  goBack();
}
