import { limits, parseDocument } from "@animgraph/runtime/authoring";
import { filesOfModel } from "../character/character.ts";
import { loadCharacterFiles } from "../character/load-files.ts";
import { characterStore, whileLoading } from "../character/store.ts";
import { emptyDocument, UNTITLED } from "../document/store.ts";
import { openProject } from "../storage/open-project.ts";
import { notify } from "../ui/notices.ts";
import { addReferencedGraphs, leadingProject } from "./add-graph.ts";
import { hasPickers, isCancelled } from "./file-system.ts";
import { baseName } from "./paths.ts";
import { projectStore } from "./project.ts";
import { projectAmong } from "./project-zip.ts";
import { rememberComments } from "./save.ts";
import { checkSize, MOST_ZIP_BYTES, unzipFiles } from "./zip.ts";

/** Starts an empty graph for the character that is showing. */
export function newGraph(): void {
  const { character } = characterStore.getState();
  const isOwn = character && [...projectStore.getState().files.values()].includes(character.bytes);
  const document = { ...emptyDocument(), ...(character ? { character: character.fileName } : {}) };
  const files = isOwn ? filesOfModel(character, character.fileName) : new Map<string, never>();
  openProject({ document, fileName: UNTITLED, files }, { untouched: true });
}

/** Opens the graph or zip among these files, and hands the rest over as its models. Reports its own errors. */
export async function openFiles(files: readonly File[], handles?: Promise<FileSystemFileHandle[]>): Promise<void> {
  const projects = files.filter(({ name }) => /\.(json|zip)$/i.test(name));
  const others = files.filter((file) => !projects.includes(file));
  if (projects.length === 0) return others.length > 0 ? loadCharacterFiles(others) : undefined;
  const first = await leadingProject(projects);
  if (!first) {
    await addReferencedGraphs(projects);
    return others.length > 0 ? loadCharacterFiles(others) : undefined;
  }
  await whileLoading(first.name, async () => {
    const handle = (await handles)?.find(({ name }) => name === first.name);
    await (/\.zip$/i.test(first.name) ? openZip(first) : openGraph(first, handle));
    const leftOut = await addReferencedGraphs(projects.filter((file) => file !== first));
    if (leftOut.length > 0) {
      const lines = ["Open the other graphs one at a time."];
      notify({ severity: "warning", title: `Opened ${first.name} only`, lines });
    }
    if (others.length > 0) await loadCharacterFiles(others);
  });
}

async function openGraph(file: File, handle: FileSystemFileHandle | undefined) {
  checkSize("The graph", file.size, limits.graphBytes);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const document = parseDocument(bytes);
  const disk = handle && { handle, modifiedAt: file.lastModified };
  openProject({ document, fileName: file.name, files: new Map(), disk });
  rememberComments(bytes);
}

async function openZip(file: File) {
  checkSize("The zip", file.size, MOST_ZIP_BYTES);
  const entries = unzipFiles(new Uint8Array(await file.arrayBuffer()));
  const project = projectAmong(entries);
  if (project) return openProject(project);
  if (entries.size === 0) throw new Error("It is empty. Export the project again.");
  await loadCharacterFiles([...entries].map(([path, bytes]) => new File([bytes], baseName(path))));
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
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.accept = extensions.join(",");
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}
