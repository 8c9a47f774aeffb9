// The game's graph as the open project, and the way back to the user's own.
import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import { type Bytes, type Character, modelAmong, readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { baseName, cleanPath } from "@animgraph/pipeline/files/paths.ts";
import { isSameFile } from "@animgraph/pipeline/files/same-file.ts";
import { findFile } from "@animgraph/pipeline/project/project-files.ts";
import { parseDocument } from "@animgraph/runtime/authoring";
import type { GraphFiles } from "@animgraph/runtime/debug";
import { currentCharacter, currentFiles, currentProject, openProject, perProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { checkEditable } from "../reading/editable.ts";
import { servedGraph } from "../served/disk-store.ts";
import { storeNow } from "../storage/autosave.ts";
import { descendsFrom, gameVersions, playedText, savedText } from "./game-versions.ts";
import { type ParkedProject, parkProject } from "./parked-project.ts";

/** For a project that came from a game, the user's own, whose place it has taken. */
const borrowed = perProject((): { from?: ParkedProject | undefined } => ({}));

/** The game's graph as the user last left it with edits, to carry on with at the next attach. */
let left: ParkedProject | undefined;

const byCleanPath = ({ files }: GraphFiles) => new Map([...files].map(([path, bytes]) => [cleanPath(path), bytes]));

/** Names a game's graph file and character without holding on to the model. */
const gameKey = ({ fileName, character, files }: GraphFiles) =>
  JSON.stringify([fileName, character, files.get(character)?.length]);

/** Whether a project has the game's files, or was attached to this file and character before any edits. */
function isAlike({ data, character, versions: { attachedTo } }: ParkedProject, graph: GraphFiles): boolean {
  if (attachedTo === gameKey(graph)) return true;
  const isAtHand = ([path, bytes]: [string, Bytes]) =>
    path === graph.character
      ? isSameFile(bytes, character)
      : attachedTo !== undefined || isSameFile(bytes, findFile(data.files, path));
  return data.fileName === baseName(graph.fileName) && [...graph.files].every(isAtHand);
}

async function characterOf(graph: GraphFiles): Promise<Character> {
  const [files, shown] = [byCleanPath(graph), currentCharacter()];
  const model = files.get(cleanPath(graph.character));
  if (!model) throw new Error(`The game did not send its character, ${graph.character}.`);
  return shown && isSameFile(model, shown.bytes) ? shown : readCharacter(modelAmong(files, graph.character, model));
}

/** Shows the game's graph, with the user's edits to it, and gives the game's character. If it throws, nothing is lost. */
export async function showGameGraph(graph: GraphFiles, signal: AbortSignal): Promise<Character> {
  const document = parseDocument(graph.document);
  checkEditable(document, baseName(graph.fileName));
  const text = playedText(document);
  const character = await characterOf(graph);
  signal.throwIfAborted();
  const open = parkProject();
  const isAlikeOpen = isAlike(open, graph);
  const isOurs = isAlikeOpen && (text === savedText() || descendsFrom(graph, open.history, open.versions));
  const hasChanged = isAlikeOpen && !isOurs && open.versions.base !== undefined && !servedGraph();
  if (hasChanged) takeGameGraph(graph);
  else if (!isOurs) await borrowGameGraph(graph, character, signal);
  const versions = gameVersions();
  versions.origin = graph.origin;
  if (text !== versions.sent) versions.base = text;
  versions.attachedTo = gameKey(graph);
  const shown = currentCharacter();
  return shown && isSameFile(shown.bytes, character.bytes) ? shown : character;
}

async function borrowGameGraph(graph: GraphFiles, character: Character, signal: AbortSignal): Promise<void> {
  const [document, files] = [parseDocument(graph.document), byCleanPath(graph)];
  await storeNow();
  signal.throwIfAborted();
  const former = parkProject();
  const own = borrowed().from ?? former;
  const resumed = left && isAlike(left, graph) && descendsFrom(graph, left.history, left.versions) ? left : undefined;
  if (resumed) left = undefined;
  if (own !== former) sayEditsAreKept(former);
  if (!(await resumed?.reopen())) {
    const standIn = namedCharacter(document) ? undefined : graph.character;
    openProject({ document, fileName: baseName(graph.fileName), files, standIn }, { untouched: true });
  }
  const { path } = currentProject().character;
  const opened = findFile(currentFiles(), path);
  // A project that comes back from storage has its own copy of the model.
  if (opened && isSameFile(opened, character.bytes))
    currentProject().character.supply({ ...character, fileName: baseName(path), bytes: opened });
  borrowed().from = own;
  if (own === former && !own.isUntouched && own.data.fileName === currentProject().fileName) offerOwnVersion(own);
}

function offerOwnVersion({ data }: ParkedProject) {
  const project = currentProject();
  notify({
    severity: "info",
    title: `The game has another version of ${data.fileName}`,
    lines: ["The editor shows the game's version. Yours comes back when you detach."],
    action: { label: "Play mine in the game", run: () => project.isClosed || project.replaceDocument(data.document) },
  });
}

function sayEditsAreKept({ data, isUntouched }: ParkedProject) {
  if (isUntouched) return;
  const lines = ["They are under File, Recent Projects. Save them over the game's file."];
  notify({ severity: "info", title: `Your edits to ${data.fileName} are kept`, lines, outlivesGraph: true });
}

/** A version that the game got elsewhere comes in as an edit, so Undo leads back to what was here. */
export function takeGameGraph(graph: GraphFiles): void {
  const [document, open] = [parseDocument(graph.document), currentProject().toData()];
  const isNew = ([path, bytes]: [string, Bytes]) =>
    path !== cleanPath(graph.character) && !isSameFile(bytes, findFile(open.files, path));
  // The user's own files are not the game's to replace.
  if (borrowed().from) currentProject().putFiles(new Map([...byCleanPath(graph)].filter(isNew)));
  const text = playedText(document);
  Object.assign(gameVersions(), { origin: graph.origin, base: text, sent: undefined });
  if (text === playedText(open.document)) return;
  currentProject().replaceDocument(document);
  notify({ severity: "info", title: `The game reloaded ${open.fileName}`, lines: ["Undo brings back what was here."] });
}

/** Goes back to the project that was open before a game's, if that took its place. */
export async function leaveGameGraph(): Promise<void> {
  const [project, own] = [currentProject(), borrowed().from];
  if (!own) return;
  await storeNow();
  if (project.isClosed) return;
  borrowed().from = undefined;
  const leaving = parkProject();
  if (!leaving.isUntouched) left = leaving;
  sayEditsAreKept(leaving);
  await own.reopen();
}
