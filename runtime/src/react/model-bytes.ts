import type { LoadedModel } from "../three/gltf-nodes.ts";

/** A buffer view, or the extension of one that says where its compressed bytes are. */
interface Span {
  buffer?: number;
  byteOffset?: number;
  readonly extensions?: Readonly<Record<string, Span>>;
}

interface Parser {
  readonly json: { buffers?: { uri?: string; byteLength: number }[]; bufferViews?: Span[] };
  getDependency(type: "buffer", index: number): Promise<ArrayBuffer | undefined>;
}

const [MAGIC, VERSION, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 2, 0x4e4f534a, 0x004e4942];
const [FILE_HEADER, CHUNK_HEADER] = [12, 8];

const padded = (length: number) => 4 * Math.ceil(length / 4);

/** Writes the file that a loader has read as one .glb, from the loader's own copies, so that nothing is fetched again. */
export async function bytesOf(model: LoadedModel): Promise<Uint8Array<ArrayBuffer>> {
  const parser = model.parser as unknown as Parser;
  const json = JSON.parse(JSON.stringify(parser.json)) as Parser["json"];
  const { buffers = [], bufferViews = [] } = json;
  // A later buffer with no address is meshopt's fallback, which has no bytes.
  const contents = await Promise.all(
    buffers.map(async ({ uri }, index) => (uri || index === 0 ? parser.getDependency("buffer", index) : undefined)),
  );
  let length = 0;
  const starts = contents.map(
    (content) => (length += padded(content?.byteLength ?? 0)) - padded(content?.byteLength ?? 0),
  );
  for (const span of bufferViews.flatMap((view) => [view, ...Object.values(view.extensions ?? {})])) {
    if (span.buffer === undefined || !contents[span.buffer]) continue;
    span.byteOffset = (span.byteOffset ?? 0) + starts[span.buffer]!;
    span.buffer = 0;
  }
  if (length > 0)
    json.buffers = buffers.map(({ byteLength }, index) => ({ byteLength: index === 0 ? length : byteLength }));

  const text = new TextEncoder().encode(JSON.stringify(json));
  const textAt = FILE_HEADER + CHUNK_HEADER;
  const binaryAt = textAt + padded(text.length) + CHUNK_HEADER;
  const bytes = new Uint8Array(binaryAt + length);
  const words = new Uint32Array(bytes.buffer);
  words.set([MAGIC, VERSION, bytes.length, padded(text.length), JSON_CHUNK]);
  bytes.fill(" ".charCodeAt(0), textAt, binaryAt).set(text, textAt);
  words.set([length, BINARY_CHUNK], (binaryAt - CHUNK_HEADER) / 4);
  for (const [index, content] of contents.entries())
    if (content) bytes.set(new Uint8Array(content), binaryAt + starts[index]!);
  return bytes;
}
