// A file goes by a key of its size and checksum, in pieces, and only to a side that lacks it.
import { hashOf } from "../../graph/instance/hash.ts";
import { fromBase64, toBase64 } from "../recording/base64.ts";
import { linkLimits } from "./protocol.ts";

export type FileBytes = Uint8Array<ArrayBuffer>;

const keys = /* @__PURE__ */ new WeakMap<FileBytes, string>();

export function keyOf(bytes: FileBytes): string {
  if (!keys.has(bytes)) keys.set(bytes, `${bytes.length}:${hashOf(bytes) >>> 0}`);
  return keys.get(bytes)!;
}

export const sizeOf = (key: string): number => Number.parseInt(key, 10);

export function listFiles(files: ReadonlyMap<string, FileBytes>): { path: string; key: string }[] {
  return [...files].map(([path, bytes]) => ({ path, key: keyOf(bytes) }));
}

export function pieceOf(bytes: FileBytes, offset: number): string {
  return toBase64(bytes.subarray(offset, offset + linkLimits.piece));
}

export class IncomingFile {
  readonly key: string;
  /** How many bytes have come. */
  offset = 0;
  private readonly bytes: FileBytes;

  constructor(key: string) {
    this.key = key;
    this.bytes = new Uint8Array(sizeOf(key));
  }

  /** Gives the file with its last piece. Throws for a piece that does not belong. */
  add(data: string): FileBytes | undefined {
    const { bytes, offset } = this;
    const piece = fromBase64(data);
    if (piece?.length === Math.min(linkLimits.piece, bytes.length - offset)) {
      bytes.set(piece, offset);
      this.offset += piece.length;
      if (this.offset < bytes.length) return undefined;
      if (keyOf(bytes) === this.key) return bytes;
    }
    throw new Error("A file was damaged on its way over the live link. Attach again.");
  }
}
