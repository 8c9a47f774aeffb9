import { writeDocument } from "@animgraph/runtime/authoring";
import { toDocument } from "../document/convert.ts";
import { documentStore } from "../document/store.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { notify } from "../ui/notices.ts";
import { describeError } from "./describe-error.ts";
import { ask } from "./dialog-store.ts";
import { downloadGraph } from "./download-project.ts";
import { hasPickers, isCancelled } from "./file-system.ts";
import { currentProject, projectStore } from "./project.ts";

const GRAPH_TYPES = [{ description: "AnimGraph graph", accept: { "application/json": [".json"] } }];

/** Saves wait for each other, or the second would take the first for another program's change. */
let saving = Promise.resolve();

/** Writes the graph to the file it came from. Without one, it is `saveAs`. */
export function save(): void {
  if (!projectStore.getState().disk) return saveAs();
  attempt(async (write) => {
    const { disk } = projectStore.getState();
    if (!disk) return;
    const { handle, modifiedAt } = disk;
    // After a reload, this is what has the browser ask for permission again.
    await handle.requestPermission?.({ mode: "readwrite" });
    if ((await handle.getFile()).lastModified === modifiedAt) return write(handle);
    ask({
      title: `${handle.name} has changed on disk`,
      description: "Another program or tab wrote to it after you opened it. Overwriting it loses those changes.",
      answers: [
        { label: "Overwrite", run: () => attempt((overwrite) => overwrite(handle)) },
        { label: "Save As…", run: saveAs },
      ],
    });
  });
}

/** Asks where to write the graph, or downloads it where the browser cannot ask. */
export function saveAs(): void {
  if (!hasPickers()) return downloadGraph(currentProject());
  attempt(async (write) => {
    const suggestedName = documentStore.getState().fileName;
    const handle = await window.showSaveFilePicker?.({ suggestedName, types: GRAPH_TYPES });
    if (handle) await write(handle);
  });
}

/** Hands `steps` a way to write the graph as it is now, and reports what goes wrong. */
function attempt(steps: (write: (handle: FileSystemFileHandle) => Promise<void>) => Promise<void>) {
  const { model, openCount } = documentStore.getState();
  const project = currentProject();
  const isStillOpen = () => documentStore.getState().openCount === openCount;

  async function write(handle: FileSystemFileHandle) {
    const stream = await handle.createWritable();
    await stream.write(writeDocument(toDocument(model)));
    await stream.close();
    const modifiedAt = (await handle.getFile()).lastModified;
    if (!isStillOpen()) return;
    projectStore.setState({ disk: { handle, modifiedAt } });
    documentStore.setState({ fileName: handle.name });
    saveStateStore.setState({ modelInFile: model });
  }

  saving = saving
    .then(() => (isStillOpen() ? steps(write) : undefined))
    .catch((error: unknown) => {
      if (isCancelled(error)) return;
      notify({
        severity: "error",
        title: `Could not save ${project.fileName}`,
        lines: [...describeError(error), "Choose another place with File, Save As, or download it."],
        action: { label: "Download it", run: () => downloadGraph(isStillOpen() ? currentProject() : project) },
      });
    });
}
