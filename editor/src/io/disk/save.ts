import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { hasComments } from "@animgraph/runtime/authoring";
import { writeDocument } from "../../state/page/catalog.ts";
import { ask, type Question } from "../../state/page/dialogs.ts";
import { currentProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { noteDiskCopy } from "../export/disk-copy.ts";
import { downloadGraph } from "../export/download-project.ts";
import { createQueue } from "../reading/queue.ts";
import { storeNow } from "../storage/autosave.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { hasPickers, isCancelled } from "./file-system.ts";

const GRAPH_TYPES = [{ description: "AnimGraph graph", accept: { "application/json": [".json"] } }];

/** Saves wait for each other, or the second would take the first for another program's change. */
const inOrder = createQueue();

function askAboutComments(fileName: string, answers: Question["answers"]) {
  ask({
    title: `${fileName} has comments`,
    description: "The editor writes plain JSON, so saving over that file loses them. Use another name to keep them.",
    answers,
  });
}

/** Writes the graph to the file it came from. Without one, it is `saveAs`. */
export function save(): void {
  if (!currentProject().files.getState().disk) return saveAs();
  attempt(async (write) => {
    const { disk } = currentProject().files.getState();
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
  // The browser's picker empties the file that is chosen, so the warning cannot wait for the choice.
  if (saveStateStore().getState().hasComments)
    askAboutComments(currentProject().fileName, [{ label: "Save anyway", run: saveElsewhere }]);
  else saveElsewhere();
}

function saveElsewhere() {
  if (!hasPickers()) {
    saveStateStore().setState({ hasComments: false });
    noteDiskCopy(currentProject());
    return downloadGraph(currentProject().toData());
  }
  attempt(async (write) => {
    const suggestedName = currentProject().fileName;
    const handle = await window.showSaveFilePicker?.({ suggestedName, types: GRAPH_TYPES });
    if (handle) await write(handle);
  });
}

/** Hands `steps` a way to write the graph as it is now, and reports what goes wrong. */
function attempt(steps: (write: (handle: FileSystemFileHandle) => Promise<void>) => Promise<void>) {
  const project = currentProject();
  const [{ model }, data] = [project, project.toData()];

  async function write(handle: FileSystemFileHandle) {
    const stream = await handle.createWritable();
    await stream.write(writeDocument(data.document));
    await stream.close();
    const modifiedAt = (await handle.getFile()).lastModified;
    if (project.isClosed) return;
    saveStateStore(project).setState({ hasComments: false });
    project.files.setState({ disk: { handle, modifiedAt }, served: undefined });
    project.document.setState({ fileName: handle.name });
    noteDiskCopy(project, model);
    // Or a reload just now would take this write for another program's.
    await storeNow();
    saveStateStore(project).setState({ modelInFile: model });
  }

  inOrder(async () => (project.isClosed ? undefined : steps(write))).catch((error: unknown) => {
    if (isCancelled(error)) return;
    notify({
      severity: "error",
      title: `Could not save ${data.fileName}`,
      lines: [...describeError(error), "Choose another place with File, Save As, or download it."],
      action: { label: "Download it", run: () => downloadGraph(project.toData()) },
    });
  });
}
