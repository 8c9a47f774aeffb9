import { getKey } from "@animgraph/pipeline/document/json.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { AnimGraphError, type GraphDocument } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import type { DiskFile, ServedGraph } from "../../state/project/files.ts";
import type { ProjectData } from "../../state/project/project.ts";

export const STORAGE_VERSION = 1;

/** A project as it is stored. Every later release must read this: add optional keys only, or raise the version. */
export interface ProjectRecord {
  readonly version: typeof STORAGE_VERSION;
  /** Grows with each write, which is how a tab sees that another has written. */
  readonly revision: number;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly fileName: string;
  /** The text of a graph file. */
  readonly graph: string;
  /** The paths of its files, whose bytes are stored apart. */
  readonly paths: readonly string[];
  readonly standIn?: string | undefined;
  readonly disk?: DiskFile | undefined;
  /** The project's `served`. */
  readonly link?: ServedGraph | undefined;
  /** A sample or a new graph with no edit, which is dropped when it is closed. */
  readonly untouched?: boolean;
}

export function toRecord(project: ProjectData, revision: number, untouched: boolean): ProjectRecord {
  const { fileName, document, files, standIn, disk, served: link } = project;
  const [graph, paths] = [JSON.stringify(document), [...files.keys()]];
  return {
    version: STORAGE_VERSION,
    revision,
    savedAt: Date.now(),
    fileName,
    graph,
    paths,
    standIn,
    disk,
    link,
    untouched,
  };
}

/** What can be said of any record, however damaged. */
export function labelOf(record: unknown): { fileName: string; savedAt: number } {
  const [fileName, savedAt] = [getKey(record, "fileName"), getKey(record, "savedAt")];
  return {
    fileName: typeof fileName === "string" ? fileName : "Unnamed project",
    savedAt: typeof savedAt === "number" && Number.isFinite(new Date(savedAt).getTime()) ? savedAt : 0,
  };
}

export interface Fault {
  readonly kind: "damaged" | "newer";
  readonly lines: readonly string[];
}

export const damaged = (...details: string[]): { fault: Fault } => ({
  fault: { kind: "damaged", lines: ["What the browser stored is damaged.", ...details] },
});

export function readRecord(value: unknown): { record: ProjectRecord; document: GraphDocument } | { fault: Fault } {
  const version = getKey(value, "version");
  if (typeof version === "number" && version > STORAGE_VERSION) {
    const lines = [`A newer AnimGraph stored it, as version ${version}. Update the editor to open it.`];
    return { fault: { kind: "newer", lines } };
  }
  if (!isRecord(value)) return damaged();
  try {
    return { record: value, document: parseDocument(value.graph) };
  } catch (error) {
    const isNewer = error instanceof AnimGraphError && error.diagnostics.some(({ code }) => code === "newer-version");
    return isNewer ? { fault: { kind: "newer", lines: describeError(error) } } : damaged(...describeError(error));
  }
}

function isRecord(value: unknown): value is ProjectRecord {
  const holds = (key: string, ...types: string[]) => types.includes(typeof getKey(value, key));
  const paths = getKey(value, "paths");
  return (
    getKey(value, "version") === STORAGE_VERSION &&
    Number.isInteger(getKey(value, "revision")) &&
    holds("fileName", "string") &&
    holds("graph", "string") &&
    holds("standIn", "string", "undefined") &&
    Array.isArray(paths) &&
    paths.every((path) => typeof path === "string")
  );
}
