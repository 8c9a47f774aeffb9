import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR";
}

/** Where a path leads once links are followed, whether or not a file is there yet. Undefined for a link to nothing. */
export async function followLinks(path: string): Promise<string | undefined> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ELOOP") return undefined;
    if (!isMissing(error)) throw error;
  }
  // Anything but a link was made by another program just now.
  if (dirname(path) === path || (await lstat(path).catch(() => undefined))?.isSymbolicLink()) return undefined;
  const folder = await followLinks(dirname(path));
  return folder && join(folder, basename(path));
}
