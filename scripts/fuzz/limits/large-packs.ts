// Packed clips of an exact size. `packClips` writes none past a limit, so one real clip is repeated.
import type { GraphDocument } from "@animgraph/runtime";
import { packClips } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { hashOf } from "../../../runtime/src/graph/instance/hash.ts";
import { type ClipEntry, HEADER_BYTES } from "../../../runtime/src/packed/pack-format.ts";
import { CHARACTER, type Files, GRAPH, graphText, machine, motion, numbered, times } from "./files.ts";
import { keys } from "./large-models.ts";

const CLIPS_FILE = "hero.clips";
/** Where the header has the file's length, its checksum and the length of its index. */
const [LENGTH, CHECKSUM, INDEX_LENGTH] = [8, 12, 20];

/** Clips of 1,024 frames in which 64 joints turn. If `bytes` is more than they take, an unplayed clip fills the rest. */
export async function packOf(clips: number, bytes?: number): Promise<Files> {
  const source = keys(65 * 16 * 1024);
  const [model, document] = [source[CHARACTER] as Uint8Array, JSON.parse(source[GRAPH] as string) as GraphDocument];
  const one = Buffer.from(packClips(document, await readGltf(model), { clipsFile: CLIPS_FILE }).bytes);
  const indexEnd = HEADER_BYTES + one.readUInt32LE(INDEX_LENGTH);
  const [[, ...entry]] = JSON.parse(one.subarray(HEADER_BYTES, indexEnd).toString()) as [ClipEntry];

  const parts = times(clips, () => one.subarray(indexEnd));
  const indexLength = 100 * (clips + 1);
  const used = HEADER_BYTES + indexLength + clips * (one.length - indexEnd);
  const length = bytes ?? used;
  const index = [...times(clips, (at) => [`clip${at}`, ...entry]), ["filler", 1, [0, length - used, 0]]];
  const text = Buffer.from(JSON.stringify(index).padEnd(indexLength));
  const file = Buffer.concat([one.subarray(0, HEADER_BYTES), text, ...parts], length);
  file.writeUInt32LE(length, LENGTH);
  file.writeUInt32LE(indexLength, INDEX_LENGTH);
  file.writeInt32LE(hashOf(file.subarray(CHECKSUM + 4)), CHECKSUM);

  const root = machine(numbered(clips, (at) => motion(`clip${at}`)));
  return { [CHARACTER]: model, [CLIPS_FILE]: file, [GRAPH]: graphText(root, { packedClips: CLIPS_FILE }) };
}
