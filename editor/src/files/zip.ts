import { limits } from "@animgraph/runtime/authoring";
import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import type { Bytes } from "../character/character.ts";
import { cleanPath } from "./paths.ts";

const MEGABYTE = 2 ** 20;
/** Room for a character and as much again in clips. */
export const MOST_ZIP_BYTES = 2 * limits.modelBytes;
const MOST_ENTRIES = 10_000;

/** Models and textures shrink little, and deflating them would stall the page, so only text is deflated. */
export function zipFiles(files: ReadonlyMap<string, Bytes>): Blob {
  const entries = [...files].map(([path, bytes]) => {
    const entry: [Bytes, { level: 0 | 6 }] = [bytes, { level: /\.(json|js)$/i.test(path) ? 6 : 0 }];
    return [path, entry] as const;
  });
  return new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
}

/** A zip's files by `cleanPath`. The sizes it declares are checked first, and no file is unpacked past its own. */
export function unzipFiles(zip: Bytes): Map<string, Bytes> {
  const listed: UnzipFileInfo[] = [];
  unpack(zip, (entry) => {
    if (listed.length <= MOST_ENTRIES) listed.push(entry);
    return false;
  });
  if (listed.length > MOST_ENTRIES) {
    throw new Error(
      `It holds more than ${MOST_ENTRIES.toLocaleString("en")} files. Zip the graph and its assets alone.`,
    );
  }
  let total = 0;
  for (const { name, size, originalSize } of listed) {
    const unpacked = Math.max(size, originalSize);
    checkSize(name, unpacked, /\.json$/i.test(name) ? limits.graphBytes : limits.modelBytes);
    total += unpacked;
  }
  checkSize("The zip", total, MOST_ZIP_BYTES);
  const files = unpack(zip, ({ name }) => !name.endsWith("/") && !name.startsWith("__MACOSX/"));
  return new Map(Object.entries(files).map(([path, bytes]) => [cleanPath(path), bytes]));
}

export function checkSize(name: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const [size, most] = [bytes, limit].map((each) => `${Math.ceil(each / MEGABYTE).toLocaleString("en")} MB`);
  throw new Error(`${name} takes ${size}, which is past the limit of ${most}. Shrink it, or split it up.`);
}

function unpack(zip: Bytes, filter: (entry: UnzipFileInfo) => boolean) {
  try {
    return unzipSync(zip, { filter });
  } catch (cause) {
    throw new Error("It is not a zip, or it is damaged or cut short. Export or copy it again.", { cause });
  }
}
