import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { checkSize } from "@animgraph/pipeline/files/check-size.ts";
import { cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { linksOf, parseGraph } from "@animgraph/pipeline/project/linked-graphs.ts";
import { limits, linkedFiles, parseDocument } from "@animgraph/runtime/authoring";
import { whileLoading } from "../../state/page/loading.ts";
import { currentProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { checkEditable } from "../reading/editable.ts";
import { pickFiles } from "../reading/pick-files.ts";

/** Throws, and adds nothing, if the file is no graph. */
async function addGraph(file: File, paths: readonly string[], gesture: Gesture) {
  checkSize("The graph", file.size, limits.graphBytes);
  const bytes = new Uint8Array(await file.arrayBuffer());
  checkEditable(parseDocument(bytes), file.name);
  if (paths.map(cleanPath).includes(currentProject().fileName))
    throw new Error("The open graph has that name, and cannot refer to itself. Rename one of the two.");
  currentProject().addFiles(new Map(paths.map((path) => [path, bytes])), gesture);
}

/** The paths by which the open graph refers to a file of this name, directly or through others. */
function pathsReferringTo(name: string): string[] {
  const { document, files, fileName } = currentProject().toData();
  const { graphs } = linksOf(document, files);
  return graphs.filter((path) => fileKey(path) === fileKey(name) && cleanPath(path) !== fileName);
}

/** What a file holds, if it is a graph. Opening the file says what is wrong with one that is not. */
export async function peekGraph(file: File): Promise<unknown> {
  const bytes = file.size > limits.graphBytes ? undefined : await file.arrayBuffer().catch(() => undefined);
  return bytes && parseGraph(new Uint8Array(bytes));
}

const graphsNamedBy = async (file: File) => linkedFiles(await peekGraph(file)).graphs;

/** Which of some graphs to open: one that no other refers to. Undefined if all belong to the open project. */
export async function leadingProject(files: readonly File[]): Promise<File | undefined> {
  const strangers = files.filter(({ name }) => pathsReferringTo(name).length === 0);
  if (files.length === 1) return strangers[0];
  const named = new Set((await Promise.all(files.map(graphsNamedBy))).flat().map(fileKey));
  const unnamed = strangers.find(({ name }) => !named.has(fileKey(name)));
  return unnamed ?? (strangers.length < files.length ? undefined : files[0]);
}

/** Adds the graphs that the open one refers to, and returns the other files. Reports its own errors. */
export async function addReferencedGraphs(files: readonly File[], gesture: Gesture): Promise<readonly File[]> {
  const file = files.find(({ name }) => pathsReferringTo(name).length > 0);
  if (!file) return files;
  await whileLoading(file.name, async () => {
    await addGraph(file, pathsReferringTo(file.name), gesture);
    notify({ severity: "info", title: `${file.name} was added to the project as a referenced graph` });
  });
  // It may refer to more of them in turn.
  return addReferencedGraphs(
    files.filter((each) => each !== file),
    gesture,
  );
}

/** Asks for a graph file, adds it to the project, and gives its path. One that `present` names keeps that path. */
export function chooseGraphFile(present: string, onAdded: (path: string, gesture: Gesture) => void): void {
  void pickFiles([".json"], { multiple: false }).then(([file]) => {
    if (!file) return;
    const path = fileKey(present) === fileKey(file.name) ? present : file.name;
    void whileLoading(file.name, async () => {
      const gesture = {};
      await addGraph(file, [path], gesture);
      onAdded(path, gesture);
    });
  });
}
