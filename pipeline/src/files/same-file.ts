import type { Bytes } from "./model-file.ts";

export function isSameFile(a: Bytes | undefined, b: Bytes | undefined): boolean {
  return a === b || (a !== undefined && a.length === b?.length && a.every((byte, at) => byte === b[at]));
}
