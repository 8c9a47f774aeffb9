import { checkLength, type FileBytes, isBytes, ownCopy } from "./basics/bytes.ts";
import { limits } from "../format/limits.ts";
import type { Need } from "./files.ts";
import { Unreadable } from "./basics/load-error.ts";
import { hasDisk } from "./basics/node-modules.ts";
import type { LoadOptions } from "./options.ts";
import { readWeb } from "./read-web.ts";

export interface Contents {
  /** Nothing outside the loader has these, so they never change. */
  readonly bytes: FileBytes;
  /** Changes when the file does. Without one, only reading the file again can tell. */
  readonly tag?: string | null | undefined;
}

/** Hears how many bytes have come, and how many were announced, or 0. */
export type OnBytes = (loaded: number, total: number) => void;

const disk = () => import("./read-disk.ts");
const isOnDisk = (url: URL) => url.protocol === "file:" && hasDisk();

export async function readFile(
  { url, role }: Need,
  { read, fetch: request = fetch }: LoadOptions,
  signal: AbortSignal,
  onBytes: OnBytes,
): Promise<Contents> {
  const mostBytes = role === "graph" ? limits.graphBytes : limits.modelBytes;
  if (!read) {
    return isOnDisk(url)
      ? (await disk()).readDisk(url, mostBytes, signal)
      : readWeb(url, mostBytes, signal, request, onBytes);
  }
  const bytes = await read(url, signal);
  if (!isBytes(bytes)) throw new Unreadable("`read` gave no bytes for it. Return a Uint8Array or an ArrayBuffer.");
  checkLength(bytes.byteLength, mostBytes);
  return { bytes: ownCopy(bytes) };
}

/** Asks the disk or the server whether a file still has a tag. Where it cannot say, the answer is no. */
export async function hasTag(
  { url }: Need,
  tag: Contents["tag"],
  { fetch: request = fetch }: LoadOptions,
  signal: AbortSignal,
): Promise<boolean> {
  try {
    if (!tag) return false;
    if (isOnDisk(url)) return (await (await disk()).tagOnDisk(url)) === tag;
    const { ok, headers } = await request(url.href, { method: "HEAD", signal });
    return ok && headers.get("etag") === tag;
  } catch {
    return false;
  }
}
