import { hasComments } from "@animgraph/runtime/authoring";
import { writeDocument } from "../document/catalog.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { documentStore } from "../document/store.ts";
import { storeNow } from "../storage/autosave.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { notify } from "../ui/popups/notices.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { ask, type Question } from "./dialog-store.ts";
import { downloadGraph } from "./export/download-project.ts";
import { hasPickers, isCancelled } from "./file-system.ts";
import { currentProject, projectStore } from "./project.ts";

const GRAPH_TYPES = [{ description: "AnimGraph graph", accept: { "application/json": [".json"] } }];

/** Saves wait for each other, or the second would take the first for another program's change. */
let saving = Promise.resolve();

/** The `openCount` of a graph whose file had comments, until the user has heard that saving leaves them out. */
let commentedOpening: number | undefined;

/** Call it with the file of the graph that has just been opened. */
export function rememberComments(bytes: Uint8Array): void {
  commentedOpening = hasComments(bytes) ? documentStore.getState().openCount : undefined;
}

function askAboutComments(fileName: string, answers: Question["answers"]) {
  ask({
    title: `${fileName} has comments`,
    description: "The editor writes plain JSON, so saving over that file loses them. Use another name to keep them.",
    answers,
  });
}

/** Writes the graph to the file it came from. Without one, it is `saveAs`. */
export function save(): void {
  if (!projectStore.getState().disk) return saveAs();
  attempt(async (write) => {
    const { disk } = projectStore.getState();
    if (!disk) return;
    const { handle, modifiedAt } = disk;
    // After a reload, this is what has the browser ask for permission again.
    await handle.requestPermission?.({ mode: "readwrite" });
    const file = await handle.getFile();
    const answers = [
      { label: "Overwrite", run: () => attempt((overwrite) => overwrite(handle)) },
      { label: "Save As…", run: saveElsewhere },
    ];
    if (file.lastModified === modifiedAt) {
      // The file itself is asked, since a reload forgets what it held.
      const isCommented = hasComments(new Uint8Array(await file.arrayBuffer()));
      return isCommented ? askAboutComments(handle.name, answers) : write(handle);
    }
    ask({
      title: `${handle.name} has changed on disk`,
      description: "Another program or tab wrote to it after you opened it. Overwriting it loses those changes.",
      answers,
    });
  });
}

/** Asks where to write the graph, or downloads it where the browser cannot ask. */
export function saveAs(): void {
  const { openCount, fileName } = documentStore.getState();
  // The browser's picker empties the file that is chosen, so the warning cannot wait for the choice.
  if (commentedOpening === openCount) askAboutComments(fileName, [{ label: "Save anyway", run: saveElsewhere }]);
  else saveElsewhere();
}

function saveElsewhere() {
  if (!hasPickers()) {
    commentedOpening = undefined;
    return downloadGraph(currentProject());
  }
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
    commentedOpening = undefined;
    projectStore.setState({ disk: { handle, modifiedAt }, link: undefined });
    documentStore.setState({ fileName: handle.name });
    // Or a reload just now would take this write for another program's.
    await storeNow();
    if (isStillOpen()) saveStateStore.setState({ modelInFile: model });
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
