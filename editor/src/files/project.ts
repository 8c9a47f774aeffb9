import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { documentStore } from "../document/store.ts";
import { cleanPath } from "@animgraph/pipeline/files/paths.ts";

export interface DiskFile {
  readonly handle: FileSystemFileHandle;
  /** Its `lastModified` when the editor last read or wrote it. */
  readonly modifiedAt: number;
}

/** Ties a project to the graph that `animgraph edit` serves. */
export interface DiskLink {
  /** The graph's whole path. */
  readonly graph: string;
  /** Each file's SHA-256 on disk when the editor last read or wrote it, the graph's too. Null if it was not there. */
  readonly versions: ReadonlyMap<string, string | null>;
  /** The graph at that time, as `writeDocument` gives it. */
  readonly text: string;
}

/** What a project holds beside its graph. */
export interface Attachments {
  /** The character with its buffers and textures, and clip files. The built-in mannequin is not among them. */
  readonly files: ProjectFiles;
  /** The character that the graph plays on while it names none. */
  readonly standIn?: string | undefined;
  /** Where Save writes the graph. */
  readonly disk?: DiskFile | undefined;
  readonly link?: DiskLink | undefined;
}

export interface Project extends Attachments {
  readonly fileName: string;
  readonly document: GraphDocument;
}

/** The open project's attachments. Whatever is put here is stored and zipped with the graph. */
export const projectStore = createStore<Attachments>(() => ({ files: new Map() }));

export function currentProject(): Project {
  const { model, fileName } = documentStore.getState();
  return { ...projectStore.getState(), fileName, document: toDocument(model) };
}

/** Removes and then adds files of the open project, in one change. */
export function putFiles(added: ProjectFiles, removed: Iterable<string> = []): void {
  const before = projectStore.getState().files;
  const files = new Map(before);
  for (const path of removed) files.delete(cleanPath(path));
  for (const [path, bytes] of added) files.set(cleanPath(path), bytes);
  const changed = files.size !== before.size || [...files].some(([path, bytes]) => before.get(path) !== bytes);
  if (changed) projectStore.setState({ files });
}
