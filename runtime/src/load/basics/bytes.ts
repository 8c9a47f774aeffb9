import { refuse } from "../../format/diagnostics.ts";
import { describeBytes } from "../../format/limits.ts";

export type Bytes = Uint8Array | ArrayBuffer;
export type FileBytes = Uint8Array<ArrayBuffer>;

export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

export function checkLength(length: number, mostBytes: number): void {
  if (length <= mostBytes) return;
  refuse("limit-exceeded", `The file is past the limit of ${describeBytes(mostBytes)}. Split it into several.`);
}

/** A copy that the game cannot change or transfer. */
export function ownCopy(bytes: Bytes): FileBytes {
  if (!ArrayBuffer.isView(bytes)) return new Uint8Array(bytes).slice();
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
}

/** Joins a stream of unknown length, and gives up as soon as it is too long. */
export async function gather(
  stream: AsyncIterable<Uint8Array>,
  mostBytes: number,
  onLength?: (length: number) => void,
): Promise<FileBytes> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    checkLength((length += chunk.length), mostBytes);
    chunks.push(chunk);
    onLength?.(length);
  }
  const bytes = new Uint8Array(length);
  for (const chunk of chunks.reverse()) bytes.set(chunk, (length -= chunk.length));
  return bytes;
}
