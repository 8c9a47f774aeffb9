import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import { hasComments } from "@animgraph/runtime/authoring";
import { writeDocument } from "../../state/page/catalog.ts";
import { loadMannequin } from "../../state/page/characters.ts";
import { ask, type Question } from "../../state/page/dialogs.ts";
import type { ServedGraph } from "../../state/project/files.ts";
import type { Project, ProjectData } from "../../state/project/project.ts";
import { currentProject } from "../../state/workspace.ts";
import { notify, withdrawNotice } from "../../ui/notices.ts";
import { save, saveAs } from "../disk/save.ts";
import { storeNow } from "../storage/autosave.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { describeFiles } from "./describe-files.ts";
import { diskStore, downloadAction, inOrder, reportStopped, servedGraph } from "./disk-store.ts";
import { followDisk } from "./follow-disk.ts";
import { namedFiles, unsavedFiles } from "./named-files.ts";
import {
  type DiskEntry,
  fetchEntries,
  fetchFile,
  ServerStopped,
  type Version,
  versionOf,
  writeFile,
} from "./server.ts";
import { session } from "./session.ts";

interface Write extends DiskEntry {
  readonly bytes: Bytes;
}

/** The versions on disk that the user has agreed to lose. */
type Consent = ReadonlyMap<string, Version>;

/** Writes the graph, and the files that it names, through `animgraph edit`. */
export function saveServed(): void {
  if (!session || (!servedGraph() && currentProject().files.getState().disk)) return save();
  if (servedGraph()) return attempt(new Map());
  const { graph, fileName } = session;
  const adopt = () => {
    currentProject().files.setState({ served: { graph, versions: new Map(), text: "" } });
    currentProject().document.setState({ fileName });
    attempt("any graph");
  };
  ask({
    title: `Save this graph as ${fileName}?`,
    description: `It did not come from ${graph}, so saving there replaces what that file holds.`,
    answers: [
      { label: "Save elsewhere…", run: saveAs },
      { label: "Replace the file", run: adopt },
    ],
  });
}

function attempt(consent: Consent | "any graph") {
  const project = currentProject();
  const title = `Could not save ${project.fileName}`;
  const saving = inOrder(async () => {
    const served = servedGraph();
    if (!served || project.isClosed) return;
    diskStore(project).setState({ saving: "under way" });
    await write(project, served, consent);
    diskStore(project).setState({ saving: undefined });
    withdrawNotice(title);
  });
  saving.catch((error: unknown) => {
    diskStore(project).setState({ saving: "failed" });
    if (error instanceof ServerStopped) return reportStopped();
    const lines = [...describeError(error), "The graph on disk is as it was, and your edits are still here."];
    notify({
      severity: "error",
      title,
      lines,
      action: { label: "Try again", run: saveServed },
      otherAction: downloadAction,
    });
  });
  void followDisk();
}

async function write(project: Project, served: ServedGraph, consent: Consent | "any graph") {
  const [data, { model }] = [project.toData(), project];
  const text = writeDocument(data.document);
  const writes = await planWrites(data, served, text);
  const agreed = consent === "any graph" ? versionsIn(writes.filter(({ path }) => path === data.fileName)) : consent;
  const doubt = await findDoubt(writes, data.fileName, served, agreed);
  if (doubt) {
    const run = () => attempt(new Map([...agreed, ...versionsIn(doubt.about)]));
    return ask({ ...doubt, answers: [{ label: "Overwrite", run }] });
  }

  const update = (change: (now: ServedGraph) => Partial<ServedGraph>) => {
    const now = servedGraph(project.files.getState());
    if (now) project.files.setState({ served: { ...now, ...change(now) } });
  };
  for (const { path, bytes, version } of writes) {
    const written = await versionOf(bytes);
    if (written !== version) await writeFile(path, bytes, version);
    update(({ versions }) => ({ versions: new Map(versions).set(path, written) }));
  }
  update(() => ({ text }));
  // Or a reload just now would bring back older edits, and take this write for another program's.
  await storeNow();
  saveStateStore(project).setState({ modelInFile: model });
  diskStore(project).setState({ hasUnsavedFiles: false });
}

function versionsIn(writes: readonly Write[]): Consent {
  return new Map(writes.map(({ path, version }) => [path, version]));
}

/** The graph comes last, so a game that reloads it finds its files, and a failure leaves it as it was. */
async function planWrites(project: ProjectData, served: ServedGraph, text: string): Promise<Write[]> {
  const { fileName, files } = project;
  const unsaved = await unsavedFiles(project, served);
  const builtIn = namedFiles(project).filter((path) => fileKey(path) === MANNEQUIN_FILE && !files.has(cleanPath(path)));
  const writes: Write[] = [];
  for (const entry of await fetchEntries([...unsaved.keys(), ...builtIn, fileName])) {
    const { path, version, refusal } = entry;
    const add = (bytes: Bytes) => writes.push({ ...entry, bytes });
    const own = unsaved.get(path);
    if (builtIn.includes(path)) {
      if (version === null && refusal === undefined) add((await loadMannequin()).bytes);
    } else if (refusal !== undefined) throw new Error(refusal);
    else if (own) add(own);
    // A file that already says the same keeps its own spelling and comments.
    else if (text !== served.text || version === null || version !== served.versions.get(path))
      add(new TextEncoder().encode(text));
  }
  return writes;
}

/** The first thing that saving would destroy without the user's knowing. */
async function findDoubt(
  writes: readonly Write[],
  fileName: string,
  served: ServedGraph,
  agreed: Consent,
): Promise<(Pick<Question, "title" | "description"> & { about: Write[] }) | undefined> {
  const losses: Write[] = [];
  for (const each of writes) {
    const harmless = [null, agreed.get(each.path), await versionOf(each.bytes)];
    if (!harmless.includes(each.version)) losses.push(each);
  }
  const graph = losses.find(({ path }) => path === fileName);
  if (graph && diskStore().getState().ahead === "broken") {
    const description =
      "The editor could not open it, so nothing of it is in this graph. Overwriting it loses what it holds.";
    return { title: `${fileName} is broken on disk`, description, about: [graph] };
  }
  if (graph && graph.version !== served.versions.get(fileName)) {
    const description = "It holds changes that this editor has not loaded. Overwriting it loses them.";
    return { title: `${fileName} is newer on disk`, description, about: [graph] };
  }
  if (graph && hasComments(await fetchFile(fileName))) {
    const description = "The editor writes plain JSON, so saving over that file loses them.";
    return { title: `${fileName} has comments`, description, about: [graph] };
  }
  const files = losses.filter((each) => each !== graph);
  if (files.length === 0) return undefined;
  return {
    title: `Overwrite ${describeFiles(files.map(({ path }) => path))}?`,
    description:
      "What you dropped on the page differs from what the disk has under that name. To keep both, rename yours and drop it again.",
    about: files,
  };
}
