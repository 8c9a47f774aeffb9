import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import { checkEditable } from "../reading/editable.ts";
import { namedFiles, namedModels, type ProjectParts } from "./named-files.ts";
import { fetchEntries, fetchFile, type Version, versionOf } from "./server.ts";

export interface GraphOnDisk {
  readonly version: Version;
  readonly document?: GraphDocument;
  /** Why it cannot be opened. */
  readonly faults?: readonly string[];
}

/** Reads the graph, unless it is at the version that the editor has. */
export async function readGraph(fileName: string, known: Version): Promise<GraphOnDisk> {
  const [entry] = await fetchEntries([fileName]);
  const { version, refusal } = entry ?? { version: null };
  if (refusal !== undefined) return { version, faults: [refusal] };
  if (version === null || version === known) return { version };
  const bytes = await fetchFile(fileName);
  try {
    const document = parseDocument(bytes);
    checkEditable(document, fileName);
    return { version: await versionOf(bytes), document };
  } catch (error) {
    return { version, faults: describeError(error) };
  }
}

export interface FilesOnDisk {
  /** What to put in the project. */
  readonly read: Map<string, Bytes>;
  readonly versions: Map<string, Version>;
  /** Newer on disk than in the editor, and left so. */
  readonly passedOver: Map<string, Version>;
  readonly refusals: string[];
}

/** Where bytes were read from. The editor fills a new path from a namesake, which the disk's own file should beat. */
const origins = new WeakMap<Bytes, string>();

export const isFromNamesake = (path: string, bytes: Bytes) => (origins.get(bytes) ?? path) !== path;

/** Reads the files that a project names and lacks, and with `takeNewer` also those that have changed on disk. */
export async function readFiles(
  project: ProjectParts,
  known: ReadonlyMap<string, Version>,
  takeNewer: boolean,
): Promise<FilesOnDisk> {
  const found: FilesOnDisk = { read: new Map(), versions: new Map(known), passedOver: new Map(), refusals: [] };
  const files = new Map(project.files);
  const asked = new Set<string>();
  const take = (path: string, bytes: Bytes) => {
    origins.set(bytes, path);
    found.read.set(path, bytes);
    files.set(path, bytes);
  };

  // Each file that is read may name more.
  const unasked = () => namedFiles({ ...project, files }).filter((path) => !asked.has(path));
  for (let paths = unasked(); paths.length > 0; paths = unasked()) {
    for (const path of paths) asked.add(path);
    for (const { path, version, refusal } of await fetchEntries(paths)) {
      if (refusal !== undefined) found.refusals.push(refusal);
      const own = files.get(path);
      const differs = version !== null && version !== (own && (await versionOf(own)));
      const isNewer = differs && known.has(path) && version !== known.get(path);
      const isLacking = differs && (!own || isFromNamesake(path, own));
      if (isLacking || (isNewer && takeNewer)) {
        const bytes = await fetchFile(path);
        take(path, bytes);
        found.versions.set(path, await versionOf(bytes));
      } else if (isNewer) found.passedOver.set(path, version);
      else found.versions.set(path, version);
    }
  }

  // What is made of a model is cached by its bytes, so one with a new buffer or texture needs a new view of them.
  for (const [path, resources] of namedModels({ ...project, files })) {
    const bytes = files.get(path);
    if (bytes && !found.read.has(path) && resources.some((each) => found.read.has(each))) take(path, bytes.subarray());
  }
  return found;
}
