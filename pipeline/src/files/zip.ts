import { limits } from "@animgraph/runtime/authoring";
import { strFromU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { checkFileCount, checkSize, PastLimit } from "./check-size.ts";
import type { Bytes } from "./model-file.ts";
import { cleanPath } from "./paths.ts";

/** Room for a character and as much again in clips. */
export const MOST_ZIP_BYTES = 2 * limits.modelBytes;

/** Debian's `unzip` reads the names of FAT entries in a DOS code page, even those marked as UTF-8. */
const UNIX_FILE = { os: 3, attrs: 0o100644 * 2 ** 16 };

/** Models and textures shrink little, and deflating them would stall the page, so only text is deflated. */
export function zipFiles(files: ReadonlyMap<string, Bytes>): Blob {
  const entries = [...files].map(([path, bytes]) => {
    const entry: [Bytes, { level: 0 | 6 }] = [bytes, { level: /\.(json|js)$/i.test(path) ? 6 : 0 }];
    return [path, entry] as const;
  });
  return new Blob([zipSync(Object.fromEntries(entries), UNIX_FILE)], { type: "application/zip" });
}

/**
 * A zip's files by `cleanPath`. The sizes it declares are checked first, and no file is unpacked past its own.
 * `room` is what other zips of the same drop have left of the limit.
 */
export function unzipFiles(zip: Bytes, room = MOST_ZIP_BYTES): Map<string, Bytes> {
  const listed: UnzipFileInfo[] = [];
  unpack(zip, (entry) => {
    checkFileCount(listed.push(entry));
    return false;
  });
  let total = 0;
  for (const { name, size, originalSize } of listed) {
    // Deflating never adds this much, so the file is larger than it says, and would be cut off.
    if (size > 2 * originalSize + 1024) throw new Error(`It is damaged: ${name} is larger than it says. Zip it again.`);
    const unpacked = Math.max(size, originalSize);
    checkSize(name, unpacked, /\.json$/i.test(name) ? limits.graphBytes : limits.modelBytes);
    total += unpacked;
  }
  checkSize("Unpacked, the zip", total, MOST_ZIP_BYTES);
  checkSize("With the other zips, it", total + MOST_ZIP_BYTES - room, MOST_ZIP_BYTES);
  const files = unpack(zip, ({ name }) => !name.endsWith("/") && !name.startsWith("__MACOSX/"));
  return new Map(Object.entries(files).map(([path, bytes]) => [cleanPath(path), bytes]));
}

/** macOS writes UTF-8 names without marking them so. Any other name is read as Latin-1. */
function decodeUnmarkedName(name: Uint8Array): string {
  const text = strFromU8(name);
  return text.includes("\uFFFD") ? strFromU8(name, true) : text;
}

function unpack(zip: Bytes, filter: (entry: UnzipFileInfo) => boolean) {
  try {
    return unzipSync(zip, { filter, filenameDecoder: decodeUnmarkedName });
  } catch (cause) {
    if (cause instanceof PastLimit) throw cause;
    throw new Error("It is not a zip, or it is damaged or cut short. Export or copy it again.", { cause });
  }
}
