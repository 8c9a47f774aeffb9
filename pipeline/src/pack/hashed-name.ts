// A packed file's name holds a hash of its contents. So graphs that share a folder share their character and never
// overwrite each other's files, a cache never serves a stale one, and the graph's own file switches to all at once.
import { hashOf } from "@animgraph/runtime/authoring";
import { baseName } from "../files/paths.ts";

const LONGEST_STEM = 64;

const hashText = (bytes: Uint8Array) => (hashOf(bytes) >>> 0).toString(16).padStart(8, "0");

/** `Knight-1f0c93ab.glb` for `models/Knight.gltf`. It needs no escapes in a URL, on any server. */
export function hashedName(path: string, extension: string, bytes: Uint8Array): string {
  const stem = baseName(path).replace(/(\.animgraph)?\.\w+$/i, "");
  const plain = stem.normalize("NFD").replace(/\p{M}/gu, "").match(/\w+/g)?.join("-") ?? "file";
  return `${plain.slice(0, LONGEST_STEM)}-${hashText(bytes)}${extension}`;
}

/** The hash in a name that `hashedName` gave. A path with a folder has none. */
const hashIn = (name: string) => /^[\w-]+-([\da-f]{8})\.[a-z.]+$/.exec(name)?.[1];

export const isHashedName = (name: string): boolean => hashIn(name) !== undefined;

/** Whether a file is as packing wrote it. */
export function matchesName(name: string, bytes: Uint8Array): boolean {
  return hashIn(name) === hashText(bytes);
}
