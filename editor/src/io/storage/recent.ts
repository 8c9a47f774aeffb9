import { getKey } from "@animgraph/pipeline/document/json.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { baseName, stemOf } from "@animgraph/pipeline/files/paths.ts";
import { zipFiles } from "@animgraph/pipeline/files/zip.ts";
import { strToU8 } from "fflate";
import { whileLoading } from "../../state/page/loading.ts";
import type { ProjectData } from "../../state/project/project.ts";
import { currentProject, openProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { downloadProject } from "../export/download-project.ts";
import { download } from "../export/download.ts";
import { openSample } from "../samples/open-sample.ts";
import { storeNow } from "./autosave.ts";
import { readRecords, readStored, type Stored } from "./database.ts";
import { rememberedProject } from "./last-project.ts";
import { damaged, type Fault, labelOf, type ProjectRecord, readRecord } from "./record.ts";

export interface RecentProject {
  readonly id: string;
  readonly fileName: string;
  readonly savedAt: number;
  readonly paths: readonly string[];
  readonly fault?: Fault;
}

/** The stored projects that hold work, newest first. */
export async function listRecent(): Promise<RecentProject[]> {
  await storeNow();
  const projects = [...(await readRecords())].flatMap(([id, value]): RecentProject[] => {
    const read = readRecord(value);
    if ("fault" in read) return [{ id, ...labelOf(value), paths: [], fault: read.fault }];
    return read.record.untouched ? [] : [{ id, ...labelOf(value), paths: read.record.paths }];
  });
  return projects.sort((a, b) => b.savedAt - a.savedAt);
}

export function openRecent({ id, fileName }: Pick<RecentProject, "id" | "fileName">): Promise<void> {
  return whileLoading(fileName, async () => {
    await storeNow();
    openStored(id, await readStored(id));
  });
}

/** Opens the project that was open last, or else the first sample. */
export function openLastProject(): Promise<void> {
  // A file that the user drops meanwhile comes first.
  const isWanted = () => currentProject().origin.isPlaceholder;
  return whileLoading("the last project", async () => {
    try {
      const id = await lastId();
      const stored = id === undefined ? undefined : await readStored(id);
      if (id !== undefined && stored && isWanted()) openStored(id, stored);
    } catch (error) {
      const lines = [...describeError(error), "Keep your work with File, Save or Export."];
      notify({ severity: "warning", title: "The browser's storage cannot be read", lines });
    }
    if (isWanted()) await openSample();
  });
}

/** Downloads a project as a zip. Of one that cannot be opened, that holds whatever is stored, as it is. */
export async function downloadRecent(id: string): Promise<void> {
  const stored = await readStored(id);
  const read = readProject(stored);
  if ("fault" in read) downloadRemains(stored);
  else await downloadProject(read.project);
}

/** The project that was open last, among those whose records pass a test. */
export async function lastId(suits: (record: unknown) => boolean = () => true): Promise<string | undefined> {
  const records = new Map([...(await readRecords())].filter(([, record]) => suits(record)));
  const remembered = rememberedProject();
  if (remembered !== undefined && records.has(remembered)) return remembered;
  return [...records].sort(([, a], [, b]) => labelOf(b).savedAt - labelOf(a).savedAt)[0]?.[0];
}

export function readProject({
  record: value,
  files,
}: Stored): { project: ProjectData; record: ProjectRecord } | { fault: Fault } {
  const read = readRecord(value);
  if ("fault" in read) return read;
  const { record, document } = read;
  const lost = record.paths.filter((path) => !files.has(path));
  if (lost.length > 0) return damaged(`It has lost ${lost.join(", ")}.`);
  const disk = record.disk?.handle ? record.disk : undefined;
  const served = record.link?.versions instanceof Map ? record.link : undefined;
  return { record, project: { document, files, fileName: record.fileName, standIn: record.standIn, disk, served } };
}

function openStored(id: string, stored: Stored) {
  if (stored.record === undefined) throw new Error("It was deleted in another tab.");
  const read = readProject(stored);
  if ("project" in read) {
    const { revision, untouched } = read.record;
    openProject(read.project, { stored: { id, revision }, untouched }, stored.place);
    return;
  }
  notify({
    severity: "error",
    title: `${labelOf(stored.record).fileName} was set aside`,
    lines: [...read.fault.lines, "It stays as it is under File, Recent Projects."],
    outlivesGraph: true,
    action: { label: "Download it", run: () => downloadRemains(stored) },
  });
}

function downloadRemains({ record, files }: Stored) {
  const stem = stemOf(baseName(labelOf(record).fileName));
  const graph = getKey(record, "graph");
  const entries = new Map([...files].map(([path, bytes]) => [path.replaceAll("../", ""), bytes]));
  if (typeof graph === "string") entries.set(`${stem}.animgraph.json`, strToU8(graph));
  entries.set("stored-record.txt", strToU8(JSON.stringify(record ?? null, undefined, 2)));
  download(`${stem}.zip`, zipFiles(entries));
}
