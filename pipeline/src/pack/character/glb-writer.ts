import type { GLTF } from "@gltf-transform/core";
import type { Bytes } from "../../files/model-file.ts";

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const SPACE = 0x20;

export const aligned = (length: number): number => 4 * Math.ceil(length / 4);

/** Writes JSON as it is given. A library's document model would drop the extensions that it does not know. */
export class GlbWriter {
  private readonly parts: { readonly at: number; readonly bytes: Uint8Array }[] = [];
  length = 0;

  /** Appends pieces to the file's own buffer, one straight after another, and gives their range. */
  add(pieces: Uint8Array | readonly Uint8Array[]): { buffer: number; byteOffset: number; byteLength: number } {
    const byteOffset = (this.length = aligned(this.length));
    for (const bytes of [pieces].flat()) this.parts.push({ at: (this.length += bytes.length) - bytes.length, bytes });
    return { buffer: 0, byteOffset, byteLength: this.length - byteOffset };
  }

  write(json: GLTF.IGLTF): Bytes {
    const text = new TextEncoder().encode(JSON.stringify(json));
    const textEnd = 20 + aligned(text.length);
    const file = new Uint8Array(textEnd + (this.length > 0 ? 8 + aligned(this.length) : 0));
    const view = new DataView(file.buffer);
    const setWords = (at: number, words: number[]) =>
      words.forEach((word, n) => view.setUint32(at + 4 * n, word, true));
    setWords(0, [GLB_MAGIC, 2, file.length, aligned(text.length), JSON_CHUNK]);
    file.fill(SPACE, 20, textEnd).set(text, 20);
    if (this.length > 0) setWords(textEnd, [aligned(this.length), BINARY_CHUNK]);
    for (const { at, bytes } of this.parts) file.set(bytes, textEnd + 8 + at);
    return file;
  }
}
