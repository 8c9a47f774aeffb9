import { limits } from "@animgraph/runtime/authoring";
import { checkSize } from "../files/check-size.ts";
import type { Bytes } from "../files/model-file.ts";
import { baseName } from "../files/paths.ts";

/** A file that the user handed over, not read yet. The path starts at the folder or zip it came in, if any. */
export interface Source {
  readonly path: string;
  readonly blob: Blob;
}

export function toSources(files: Iterable<File>): Source[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

export function isO3deFileName(path: string): boolean {
  return /\.animgraph$/i.test(path);
}

export function isZipFileName(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** What systems and tools leave in a folder. macOS's `._hero.glb` would otherwise be taken for a model. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX(\/|$)|node_modules(\/|$))/.test(path);
}

export async function readBytes({ path, blob }: Source): Promise<Bytes> {
  checkSize(baseName(path), blob.size, /\.json$/i.test(path) ? limits.graphBytes : limits.modelBytes);
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (cause) {
    throw new Error(`${baseName(path)} was moved or is locked. Drop it again.`, { cause });
  }
}

/** What the user would call a drop: the names of the files and folders at its top. */
export function describeSources(sources: readonly Source[]): string {
  const names = [...new Set(sources.map(({ path }) => path.split("/")[0]))];
  return names.length > 3 ? `${names.length} files` : names.join(", ");
}
