import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { checkSize } from "@animgraph/pipeline/files/check-size.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { readDrop } from "@animgraph/pipeline/import/read-drop.ts";
import { SourceReader } from "@animgraph/pipeline/import/read-sources.ts";
import { describeSources, readBytes, type Source, toSources } from "@animgraph/pipeline/import/sources.ts";
import { hasComments, limits, parseDocument } from "@animgraph/runtime/authoring";
import { showAssigning } from "../../state/opened.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { openProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { hasPickers, isCancelled } from "../disk/file-system.ts";
import { adoptModels } from "../models/adopt-models.ts";
import { inTurn, runJob } from "../reading/job.ts";
import { pickFiles } from "../reading/pick-files.ts";
import { isTestFileName, openTest } from "../recorded-tests/recorded-test.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { addReferencedGraphs, leadingProject, peekGraph } from "./add-graph.ts";
import { checkEditable } from "../reading/editable.ts";

type Handles = Promise<FileSystemFileHandle[]>;

export function openFiles(files: readonly File[], handles?: Handles): Promise<void> {
  return openSources(describeSources(toSources(files)), toSources(files), handles);
}

/**
 * Opens the graph among these files, folders and zips, if any, and adds their models to the project. Nothing changes
 * until all is read. Reports its own errors.
 */
export function openSources(name: string, dropped: Source[] | Promise<Source[]>, handles?: Handles): Promise<void> {
  const open = async () => {
    const drop = await runJob(`Reading ${name}`, async (job) => readDrop(await dropped, new SourceReader(job)));
    // Before anything is taken: a packed graph's model has no animations, and must not replace the character.
    if (drop.project) checkEditable(drop.project.document, drop.project.fileName);
    for (const file of drop.graphs) checkEditable(await peekGraph(file), file.name);
    if (drop.project) openProject(drop.project);
    const gesture = {};
    const tests = drop.graphs.filter((file) => isTestFileName(file.name));
    const { leftOut, opened, failed } = await openGraphs(
      drop.graphs.filter((file) => !tests.includes(file)),
      handles,
      gesture,
    );
    const own = opened ?? drop.project?.fileName;
    const foreign = own === undefined && !failed ? drop.foreignGraphs[0] : undefined;
    if (foreign) await openImported(foreign);
    const leader = own ?? foreign?.path;
    const foreignLeftOut = drop.foreignGraphs.length - (foreign ? 1 : 0);
    if (leader !== undefined && leftOut + drop.projectsLeftOut + foreignLeftOut > 0) {
      notify({ severity: "warning", title: `Opened ${leader} only`, lines: ["Open the other graphs one at a time."] });
    }
    // Models that came with a graph are not meant for the project that stayed open.
    if (drop.models.length > 0 && !failed) adoptModels(drop.models, gesture);
    if (foreign) showAssigning();
    if (tests[0] && !failed) await openTest(tests[0]);
    if (tests[0] && tests.length > 1)
      notify({ severity: "warning", title: `Ran ${tests[0].name} only`, lines: ["To run many, use animgraph test."] });
  };
  return whileLoading(name, () => inTurn(open));
}

/** Opens the leading one of some loose graph files, and adds those that are referred to. */
async function openGraphs(graphs: readonly File[], handles: Handles | undefined, gesture: Gesture) {
  const first = graphs.length > 0 ? await leadingProject(graphs) : undefined;
  let opened: string | undefined;
  if (first) {
    const handle = (await handles)?.find(({ name }) => name === first.name);
    await whileLoading(first.name, async () => {
      await openGraph(first, handle);
      opened = first.name;
    });
    if (opened === undefined) return { leftOut: 0, opened, failed: /\.animgraph\.json$/i.test(first.name) };
  }
  const leftOut = await addReferencedGraphs(
    graphs.filter((file) => file !== first),
    gesture,
  );
  return { leftOut: leftOut.length, opened, failed: false };
}

async function openGraph(file: File, handle: FileSystemFileHandle | undefined) {
  checkSize("The graph", file.size, limits.graphBytes);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const document = parseDocument(bytes);
  const disk = handle && { handle, modifiedAt: file.lastModified };
  openProject({ document, fileName: file.name, files: new Map(), disk });
  saveStateStore().setState({ hasComments: hasComments(bytes) });
}

/** Opens an O3DE graph as a new project. It is tied to no file, so Save can never write over the original. */
async function openImported(source: Source): Promise<void> {
  checkSize("The graph", source.blob.size, limits.graphBytes);
  const [bytes, { importO3deGraph }] = await Promise.all([
    readBytes(source),
    import("@animgraph/pipeline/o3de/import-graph.ts"),
  ]);
  const { document } = importO3deGraph(bytes);
  openProject({ document, fileName: `${baseName(source.path)}.json`, files: new Map() });
}

/** Shows the browser's file chooser, and opens what the user picks. */
export async function chooseFiles(extensions: readonly string[]): Promise<void> {
  if (hasPickers()) {
    try {
      const types = [{ description: "Graphs and models", accept: { "application/octet-stream": extensions } }];
      const handles = (await window.showOpenFilePicker?.({ types, multiple: true })) ?? [];
      return await openFiles(await Promise.all(handles.map((handle) => handle.getFile())), Promise.resolve(handles));
    } catch (error) {
      // Where a policy forbids the picker, the plain chooser still works.
      if (isCancelled(error)) return;
    }
  }
  return openPicked(await pickFiles(extensions));
}

export async function chooseFolder(): Promise<void> {
  return openPicked(await pickFiles("folder"));
}

async function openPicked(files: readonly File[]) {
  if (files.length > 0) await openFiles(files);
}
