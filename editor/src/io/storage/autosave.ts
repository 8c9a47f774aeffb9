import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { type Place, placeIn } from "../../state/project/place.ts";
import type { Project } from "../../state/project/project.ts";
import { currentProject, eachProject } from "../../state/workspace.ts";
import { notify, withdrawNotice } from "../../ui/notices.ts";
import { diskCopyStore, noteDiskCopy } from "../export/disk-copy.ts";
import { downloadProject } from "../export/download-project.ts";
import { deleteStored } from "./database.ts";
import { hasDiskCopy, rememberDiskCopy, rememberProject } from "./last-project.ts";
import { requestPersistence } from "./persistence.ts";
import { saveStateStore } from "./save-state.ts";
import { WorkingCopy } from "./working-copy.ts";

/** The longest that a change waits. Later changes do not put the write off, so a long drag is stored as it goes. */
const WAIT_MILLISECONDS = 250;
const FAILURE_TITLE = "Your work is not being saved";

let open: WorkingCopy | undefined;
/** Projects that were closed before they were stored. They stay here, and are tried again, until they are. */
const closed = new Map<WorkingCopy, Place>();
let timer: ReturnType<typeof setTimeout> | undefined;
let writing = Promise.resolve();
let otherTabs: BroadcastChannel | undefined;

/** From now on, keeps the open project in the browser's storage. */
export function startAutosave(): void {
  eachProject(follow);

  otherTabs = new BroadcastChannel("animgraph.deleted");
  otherTabs.addEventListener("message", ({ data }) => {
    if (!open || data !== open.id) return;
    open.detach();
    void storeNow();
  });
  document.addEventListener("visibilitychange", () => timer !== undefined && void storeNow());
  window.addEventListener("beforeunload", (event) => {
    if (timer !== undefined) void storeNow();
    if (closed.size > 0 || (open && !open.untouched && !open.isStored)) event.preventDefault();
  });
}

function follow(project: Project) {
  const content = () => ({ ...project.files.getState(), model: project.model, fileName: project.fileName });
  const copy = new WorkingCopy(content(), project.origin);
  const { isPlaceholder, stored } = project.origin;
  if (stored && (copy.untouched || hasDiskCopy(stored))) noteDiskCopy(project);
  function storeSoon() {
    // The empty graph that shows while the editor starts must not take the last project's place.
    if (!(isPlaceholder && copy.untouched)) timer ??= setTimeout(() => void storeNow(), WAIT_MILLISECONDS);
  }
  function noteChange() {
    if (!copy.update(content())) return;
    showState();
    storeSoon();
  }
  open = copy;
  withdrawNotice(FAILURE_TITLE);
  if (!isPlaceholder) void storeNow();
  return [
    project.document.subscribe(noteChange),
    project.files.subscribe(noteChange),
    diskCopyStore(project).subscribe(() => void storeNow()),
    project.views.subscribe(storeSoon),
    project.selection.subscribe(({ container }, before) => container !== before.container && storeSoon()),
    () => putAway(copy, placeIn(project)),
  ];
}

/** A closed project stays among the recent ones, unless it holds no work. */
function putAway(copy: WorkingCopy, place: Place) {
  // It gets a message of its own if it fails again.
  copy.failed = false;
  if (!copy.untouched) closed.set(copy, place);
  // Nothing is lost if this fails, so that needs no message.
  else writing = writing.then(() => deleteStored(copy.id, copy.revision)).catch(() => undefined);
}

/** Writes all that is waiting. Reports its own errors. */
export function storeNow(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  showState();
  writing = writing.then(async () => {
    for (const [copy, place] of closed) {
      await store(copy, place);
      if (copy.isStored) closed.delete(copy);
    }
    const copy = open;
    if (copy) await store(copy, placeIn(currentProject()));
    if (copy && copy === open && copy.isStored) noteStored(copy);
    showState();
  });
  return writing;
}

function noteStored(copy: WorkingCopy) {
  rememberProject(copy.id);
  if (copy.untouched) return;
  void requestPersistence();
  if (copy.content.model === diskCopyStore().getState().model) rememberDiskCopy(copy);
}

/** Deletes a project that this tab does not have open. A tab that does stores it anew. */
export async function deleteProject(id: string): Promise<void> {
  await deleteStored(id);
  otherTabs?.postMessage(id);
  // There may be room now for what failed.
  await storeNow();
}

function showState() {
  if (!open) return;
  const { id, untouched, isStored, failed } = open;
  const storage = untouched ? "untouched" : isStored ? "stored" : failed ? "failed" : "pending";
  const shown = saveStateStore().getState();
  if (shown.storage !== storage || shown.id !== id) saveStateStore().setState({ storage, id });
}

async function store(copy: WorkingCopy, place: Place) {
  try {
    await copy.write(place);
    if (copy.failed && copy === open) withdrawNotice(FAILURE_TITLE);
    copy.failed = false;
  } catch (error) {
    if (copy.isStored || copy.untouched || copy.failed) return;
    copy.failed = true;
    reportFailure(copy, error);
  }
}

function reportFailure(copy: WorkingCopy, error: unknown) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull
    ? "The browser's storage is full. Make room under File, Recent Projects."
    : `The browser refused to store it: ${describeError(error).join(" ")}`;
  const time = new Date().toLocaleTimeString();
  notify({
    severity: "error",
    title: copy === open ? FAILURE_TITLE : `${copy.content.fileName} was closed at ${time} without being saved`,
    lines: [cause, "Export it before you leave the page."],
    outlivesGraph: true,
    action: { label: "Export it", run: () => void downloadProject(copy.project) },
  });
}
