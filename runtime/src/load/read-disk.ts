import { checkLength, gather } from "./basics/bytes.ts";
import { findOnDisk } from "./find-on-disk.ts";
import { Unreadable } from "./basics/load-error.ts";
import { nodeModule, type Stats } from "./basics/node-modules.ts";
import type { Contents } from "./read-file.ts";

// As each part that is fetched on demand does.
export * from "./parts/core.ts";

const reasons: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file. Check the path.",
  ENOTDIR: "There is no such file. Check the path.",
  EISDIR: "This is a folder. Name a file in it.",
  EACCES: "Reading it is not permitted. Check its permissions.",
};

/** The coarsest file systems count time in steps of two seconds, so a second save within one may not show. */
const SETTLING_MS = 2000;

function tagOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | undefined {
  return Date.now() - ctimeMs > SETTLING_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : undefined;
}

const pathOf = (url: URL) => findOnDisk(nodeModule("url").fileURLToPath(url.href));

export async function tagOnDisk(url: URL): Promise<string | undefined> {
  return tagOf(await nodeModule("fs").promises.stat(await pathOf(url)));
}

export async function readDisk(url: URL, mostBytes: number, signal: AbortSignal): Promise<Contents> {
  const fs = nodeModule("fs");
  const path = await pathOf(url);
  try {
    const stats = await fs.promises.stat(path);
    // A pipe or a device does not tell its size.
    if (!stats.isFile()) return { bytes: await gather(fs.createReadStream(path, { signal }), mostBytes) };
    checkLength(stats.size, mostBytes);
    // The tag is taken before the bytes, so a save between the two shows as a change.
    const tag = tagOf(stats);
    const { buffer, byteOffset, length } = await fs.promises.readFile(path, { signal });
    // A Buffer's own `slice` makes no copy.
    return { bytes: new Uint8Array(buffer, byteOffset, length), tag };
  } catch (error) {
    const reason = reasons[(error as { code?: string }).code ?? ""];
    throw reason === undefined ? error : new Unreadable(reason);
  }
}
