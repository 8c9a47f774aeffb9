import { limits, parseDocument } from "@animgraph/runtime/authoring";
import { whileLoading } from "../character/store.ts";
import { notify } from "../ui/notices.ts";
import { linksOf } from "./linked-graphs.ts";
import { cleanPath, fileKey } from "./paths.ts";
import { currentProject, projectStore, putFiles } from "./project.ts";
import { offerReplacedFiles } from "./replaced-files.ts";
import { checkSize } from "./zip.ts";

/** Throws, and adds nothing, if the file is no graph. */
async function addGraph(file: File, paths: readonly string[]) {
  checkSize("The graph", file.size, limits.graphBytes);
  const bytes = new Uint8Array(await file.arrayBuffer());
  parseDocument(bytes);
  const added = new Map(paths.map((path) => [cleanPath(path), bytes]));
  offerReplacedFiles(projectStore.getState().files, added);
  putFiles(added);
}

/** The paths by which the open graph refers to a file of this name, directly or through others. */
export function pathsReferringTo(fileName: string): string[] {
  const { document, files } = currentProject();
  return linksOf(document, files).graphs.filter((path) => fileKey(path) === fileKey(fileName));
}

/** Adds the graphs that the open one refers to, and returns the other files. Reports its own errors. */
export async function addReferencedGraphs(files: readonly File[]): Promise<readonly File[]> {
  const file = files.find(({ name }) => pathsReferringTo(name).length > 0);
  if (!file) return files;
  await whileLoading(file.name, async () => {
    await addGraph(file, pathsReferringTo(file.name));
    notify({ severity: "info", title: `${file.name} was added to the project as a referenced graph` });
  });
  // It may refer to more of them in turn.
  return addReferencedGraphs(files.filter((each) => each !== file));
}

/** Asks for a graph file, adds it to the project, and gives its path. One that `present` names keeps that path. */
export function chooseGraphFile(present: string, onAdded: (path: string) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const path = fileKey(present) === fileKey(file.name) ? present : file.name;
    void whileLoading(file.name, async () => {
      await addGraph(file, [path]);
      onAdded(path);
    });
  });
  input.click();
}
