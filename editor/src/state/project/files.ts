import type { FileChanges } from "@animgraph/pipeline/document/history.ts";
import { cleanPath } from "@animgraph/pipeline/files/paths.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { StoreApi } from "zustand/vanilla";
import { shallow } from "zustand/vanilla/shallow";

export interface DiskFile {
  readonly handle: FileSystemFileHandle;
  /** Its `lastModified` when the editor last read or wrote it. */
  readonly modifiedAt: number;
}

/** Ties a project to the graph that `animgraph edit` serves. */
export interface ServedGraph {
  /** The graph's whole path. */
  readonly graph: string;
  /** Each file's SHA-256 on disk when the editor last read or wrote it, the graph's too. Null if it was not there. */
  readonly versions: ReadonlyMap<string, string | null>;
  /** The graph at that time, as `writeDocument` gives it. */
  readonly text: string;
}

/** What a project holds beside its graph. All of it is stored with the graph. */
export interface Attachments {
  /** The character with its buffers and textures, and clip files. The built-in mannequin is not among them. */
  readonly files: ProjectFiles;
  /** The character that the graph plays on while it names none. */
  readonly standIn?: string | undefined;
  /** Where Save writes the graph. */
  readonly disk?: DiskFile | undefined;
  readonly served?: ServedGraph | undefined;
}

export type FileStore = StoreApi<Attachments>;

/** Gives `before` itself if the changes make no difference. */
export function withChanges(before: ProjectFiles, changes: FileChanges): ProjectFiles {
  if (changes.size === 0) return before;
  const files = new Map(before);
  for (const [path, bytes] of changes) {
    if (bytes) files.set(cleanPath(path), bytes);
    else files.delete(cleanPath(path));
  }
  return shallow(files, before) ? before : files;
}
