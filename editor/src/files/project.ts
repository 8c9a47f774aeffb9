import type { GraphDocument } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import { documentStore } from "../document/store.ts";
import { cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";

/** By `cleanPath`, from the graph's folder. */
export type ProjectFiles = ReadonlyMap<string, Bytes>;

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

/** The file at a path as a document writes it, or else one of that name in any folder. */
export function findFile(files: ProjectFiles, path: string): Bytes | undefined {
  const wanted = cleanPath(path);
  if (files.has(wanted)) return files.get(wanted);
  const namesakes = [...files].filter(([each]) => fileKey(each) === fileKey(path));
  const inPlace = namesakes.find(([each]) => each.normalize().toLowerCase() === wanted.normalize().toLowerCase());
  return (inPlace ?? namesakes[0])?.[1];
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

/** The paths that `clips[*].file` gives, in a document or its settings. */
export function clipFilePaths(document: unknown): string[] {
  const paths = Object.values(asObject(getKey(document, "clips"))).map((clip) => getKey(clip, "file"));
  return [...new Set(paths)].filter((path): path is string => typeof path === "string" && path !== "");
}

export function namedCharacter(document: unknown): string | undefined {
  const character = getKey(document, "character");
  return typeof character === "string" && character !== "" ? character : undefined;
}
