import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import { shallow } from "zustand/vanilla/shallow";
import { writeDocument } from "../../state/page/catalog.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { emptyDocument, modelOf } from "../../state/project/document.ts";
import type { Project } from "../../state/project/project.ts";
import { currentProject, eachProject, openProject } from "../../state/workspace.ts";
import { notify, withdrawNotice } from "../../ui/notices.ts";
import { deleteStored, readRecords, readStored } from "../storage/database.ts";
import { rememberedProject } from "../storage/last-project.ts";
import { lastId, openRecent, readProject } from "../storage/recent.ts";
import { readRecord } from "../storage/record.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { diskStore, servedGraph, serverStore } from "./disk-store.ts";
import { followDisk } from "./follow-disk.ts";
import { namedFiles, unsavedFiles } from "./named-files.ts";
import { readFiles, readGraph } from "./read-disk.ts";
import { listenForChanges } from "./server.ts";
import type { Session } from "./session.ts";

/** Keeps the search for newly named files out of a drag. */
const WAIT_MILLISECONDS = 150;
const RESTORED = "Your unsaved edits are back";

/** Opens the graph that `animgraph edit` serves, and keeps in step with the disk from then on. */
export async function startServed(session: Session): Promise<void> {
  eachProject((project) => [...followOpening(project, session), ...followNamedFiles(project)]);
  await whileLoading(session.fileName, async () => {
    await resumeOtherWork().catch(() => undefined);
    if (currentProject().origin.isPlaceholder) await openServed(session);
  });
  const stopListening = listenForChanges(() => void followDisk());
  serverStore.subscribe(({ hasStopped }) => hasStopped && stopListening());
}

function followOpening(project: Project, session: Session) {
  const title = `${session.fileName} is no longer open`;
  const [{ model }, served] = [project, servedGraph()];
  if (served) {
    withdrawNotice(title);
    if (writeDocument(toDocument(model)) === served.text) saveStateStore(project).setState({ modelInFile: model });
    void followDisk();
  } else if (!project.origin.isPlaceholder) {
    const action = { label: `Back to ${session.fileName}`, run: () => void openServed(session) };
    notify({ severity: "info", title, lines: ["Saving offers to write this graph in its place."], action });
  }
  const withdraw = () => withdrawNotice(RESTORED);
  return [withdraw, diskStore(project).subscribe(({ saving }) => saving && withdraw())];
}

function followNamedFiles(project: Project) {
  let named = namedFiles(project.toData());
  let timer: ReturnType<typeof setTimeout> | undefined;
  const look = () => {
    const before = named;
    named = namedFiles(project.toData());
    if (!shallow(named, before)) void followDisk();
  };
  return [
    () => clearTimeout(timer),
    project.document.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(look, WAIT_MILLISECONDS);
    }),
    project.files.subscribe(({ files }, before) => files !== before.files && void followDisk()),
  ];
}

/** A reload returns to a sample or a new graph that was being edited in the served one's place. */
async function resumeOtherWork() {
  const id = rememberedProject();
  if (id === undefined || getKey(performance.getEntriesByType("navigation")[0]?.toJSON(), "type") !== "reload") return;
  const read = readRecord((await readRecords()).get(id));
  if ("fault" in read || read.record.link || read.record.untouched) return;
  await openRecent({ id, fileName: read.record.fileName });
}

/** What this browser holds of the served graph from the last time. */
async function readLastCopy({ graph }: Session) {
  const id = await lastId((record) => getKey(getKey(record, "link"), "graph") === graph);
  if (id === undefined) return undefined;
  const stored = await readStored(id);
  const read = readProject(stored);
  if ("fault" in read || !read.project.served) return undefined;
  const { project, record } = read;
  const { served } = read.project;
  const hasEdits = writeDocument(project.document) !== served.text || (await unsavedFiles(project, served)).size > 0;
  return { id, revision: record.revision, project, place: stored.place, hasEdits };
}

function openServed(session: Session): Promise<void> {
  return whileLoading(session.fileName, async () => {
    // Autosave is the one to report a storage that does not work.
    const last = await readLastCopy(session).catch(() => undefined);
    if (!last?.hasEdits) {
      const wasOnDisk = await openFromDisk(session, last?.place);
      if (last && wasOnDisk) await deleteStored(last.id, last.revision).catch(() => undefined);
      return;
    }
    const { id, revision, project, place } = last;
    openProject(project, { stored: { id, revision } }, place);
    const run = () =>
      void whileLoading(session.fileName, async () => {
        await openFromDisk(session);
      });
    const lines = [`They are not in ${session.fileName} until you save.`];
    notify({ severity: "info", title: RESTORED, lines, action: { label: "Open the file as it is on disk", run } });
  });
}

/** Opens a new graph, and returns false, if the file is missing or broken. */
async function openFromDisk({ graph, fileName }: Session, place?: unknown): Promise<boolean> {
  const onDisk = await readGraph(fileName, null);
  const written = onDisk.document ?? { ...emptyDocument(), character: MANNEQUIN_FILE };
  const document = toDocument(modelOf(written));
  const known = new Map([[fileName, onDisk.document ? onDisk.version : null]]);
  const { read: files, versions } = await readFiles({ document, fileName, files: new Map() }, known, true);
  const served = { graph, versions, text: writeDocument(document) };
  openProject({ document, fileName, files, served }, { untouched: true }, place);
  return onDisk.document !== undefined;
}
