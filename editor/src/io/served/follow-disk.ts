import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { shallow } from "zustand/vanilla/shallow";
import { writeDocument } from "../../state/page/catalog.ts";
import { ask } from "../../state/page/dialogs.ts";
import type { ServedGraph } from "../../state/project/files.ts";
import type { Project } from "../../state/project/project.ts";
import { currentFiles, currentProject, perProject } from "../../state/workspace.ts";
import { notify, withdrawNotice } from "../../ui/notices.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { describeFiles } from "./describe-files.ts";
import { diskStore, inOrder, isGraphEdited, reportStopped, servedGraph, serverStore } from "./disk-store.ts";
import { describeNewExports } from "./new-exports.ts";
import { unsavedFiles } from "./named-files.ts";
import { type FilesOnDisk, type GraphOnDisk, isFromNamesake, readFiles, readGraph } from "./read-disk.ts";
import { ServerStopped } from "./server.ts";

/** What the user has been told on each topic, so that a second look at the same thing stays quiet. */
const told = perProject(() => new Map<string, string>());

function isNews(topic: string, facts: unknown): boolean {
  const before = told().get(topic);
  return told().set(topic, JSON.stringify(facts)).get(topic) !== before;
}

/** Brings in what is new on disk, or asks first if there are unsaved edits. Reports its own errors. */
export function followDisk({ mayReplaceEdits = false } = {}): Promise<void> {
  return inOrder(async () => {
    while (!serverStore.getState().hasStopped && !(await tryToFollow(mayReplaceEdits)));
  }).catch((error: unknown) => {
    if (error instanceof ServerStopped) reportStopped();
    else notify({ severity: "error", title: "Could not read the project from disk", lines: describeError(error) });
  });
}

/** Has `followDisk` repeat its messages and its question. */
export function forgetWhatWasTold(): void {
  told().clear();
}

/** False if the user changed the project meanwhile in a way that the reading would undo. */
async function tryToFollow(mayReplaceEdits: boolean): Promise<boolean> {
  const served = servedGraph();
  if (!served) return true;
  const project = currentProject();
  const [data, { model, fileName }] = [project.toData(), project];
  const unsaved = await unsavedFiles(data, served);
  const takeNewer = mayReplaceEdits || (!isGraphEdited() && unsaved.size === 0);
  const graph = await readGraph(fileName, served.versions.get(fileName) ?? null);
  const incoming = takeNewer ? graph.document : undefined;
  const found = await readFiles({ ...data, document: incoming ?? data.document }, served.versions, takeNewer);
  const news = await describeNewExports(data.files, found.read);

  const isOvertaken = currentFiles() !== data.files || (takeNewer && project.model !== model);
  if (isOvertaken || project.isClosed || servedGraph() !== served) return false;

  if (graph.document && !incoming) found.passedOver.set(fileName, graph.version);
  else if (!graph.faults) found.versions.set(fileName, graph.version);
  take(project, served, incoming, found, unsaved);
  report(fileName, served, graph, found, news);
  const hasUnsavedFiles = (await unsavedFiles(project.toData(), { ...served, versions: found.versions })).size > 0;
  const ahead = graph.faults ? "broken" : found.passedOver.size > 0 ? "changed" : undefined;
  diskStore(project).setState({ hasUnsavedFiles, ahead });
  return true;
}

/** A graph from disk comes in as an edit, and so does a file that replaces an unsaved one, so Undo leads back to what was there. */
function take(
  project: Project,
  served: ServedGraph,
  incoming: GraphDocument | undefined,
  { read, versions }: FilesOnDisk,
  unsaved: ProjectFiles,
) {
  let { text } = served;
  // A namesake only held the place. As an undo step it would be replaced again at once, and Undo could never get past.
  const dropped = new Set([...unsaved].flatMap(([path, bytes]) => (isFromNamesake(path, bytes) ? [] : path)));
  const overUnsaved = new Map([...read].filter(([path]) => dropped.has(path)));
  project.putFiles(new Map([...read].filter(([path]) => !dropped.has(path))));
  if (incoming) {
    project.replaceDocument(incoming, overUnsaved);
    saveStateStore(project).setState({ modelInFile: project.model });
    text = writeDocument(toDocument(project.model));
  } else project.addFiles(overUnsaved);
  if (incoming || !shallow(versions, served.versions))
    project.files.setState({ served: { ...served, versions, text } });
}

function report(
  fileName: string,
  served: ServedGraph,
  graph: GraphOnDisk,
  { versions, passedOver, refusals }: FilesOnDisk,
  news: readonly string[],
) {
  const broken = `${fileName} on disk cannot be opened`;
  if (isNews("broken", graph.faults && graph)) {
    const advice = "Fix it in a text editor, and it loads here by itself. Saving asks before it replaces the file.";
    if (graph.faults) notify({ severity: "error", title: broken, lines: [...graph.faults, advice] });
    else withdrawNotice(broken);
  }

  const refused = "Some of the graph's files cannot be read";
  if (isNews("refused", refusals)) {
    if (refusals.length > 0) notify({ severity: "error", title: refused, lines: refusals });
    else withdrawNotice(refused);
  }

  const moved = [...served.versions].filter(([path, version]) => version !== null && versions.get(path) !== version);
  const gone = moved.map(([path]) => path).filter((path) => versions.get(path) === null);
  const reloaded = moved.map(([path]) => path).filter((path) => !gone.includes(path));
  if (reloaded.length > 0)
    notify({ severity: "info", title: `Reloaded ${describeFiles(reloaded)} from disk`, lines: news });
  if (gone.length > 0) {
    const lines = ["The editor keeps its copy, and saving writes that back."];
    notify({ severity: "warning", title: `${describeFiles(gone)} went missing from disk`, lines });
  }

  if (!isNews("changed", [...passedOver]) || passedOver.size === 0) return;
  ask({
    title: `${describeFiles([...passedOver.keys()])} changed on disk`,
    description: passedOver.has(fileName)
      ? "You have unsaved edits here. Reloading replaces them with the graph on disk, and Undo brings them back."
      : "You have unsaved edits here. Reloading leaves those of the graph as they are.",
    cancel: passedOver.has(fileName) ? "Keep my edits" : "Not now",
    answers: [{ label: "Reload", run: () => void followDisk({ mayReplaceEdits: true }) }],
  });
}
