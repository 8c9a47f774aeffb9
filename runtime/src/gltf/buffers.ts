import type { GLTF } from "@gltf-transform/core";
import { messageOf, quote, refuse } from "../format/diagnostics.ts";
import { checkFileSize, entry, EXPORT_AGAIN, isCount, refuseModel, refuseTruncated } from "./container.ts";
import type { Compression } from "./meshopt.ts";
import type { Resolver } from "./resolver.ts";
import { uriToPath } from "./uris.ts";

export interface ModelData {
  readonly json: GLTF.IGLTF;
  readonly embedded: Uint8Array | undefined;
  readonly resolve: Resolver | undefined;
  /** The file outlives the rig and never changes, so floats need not be copied out of it. */
  readonly inPlace: boolean;
  /** The buffers that have been asked for, so that none is fetched twice. */
  readonly buffers: Map<number, Promise<Uint8Array>>;
}

/** Fetches the code that most models do not need. */
export const uncommon = () => import("./uncommon.ts");

async function loadBuffer({ json, embedded, resolve }: ModelData, index: number): Promise<Uint8Array> {
  const { uri, byteLength } = entry(json.buffers, index, "buffer");
  checkFileSize(byteLength);
  // Only the first buffer can be a .glb's own.
  let bytes = index === 0 ? embedded : undefined;
  let name = "The model's buffer";
  if (uri !== undefined && /^data:/i.test(uri)) bytes = (await uncommon()).decodeDataUri(uri);
  else if (uri !== undefined) {
    const path = uriToPath(uri);
    name = `The model's buffer ${quote(path)}`;
    if (!resolve) refuseModel(`${name} is a file of its own. Pass readGltf a \`resolve\` function, or use a .glb.`);
    try {
      const file = await resolve(path);
      bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    } catch (error) {
      refuse(
        "missing-file",
        `${name} could not be read (${messageOf(error)}). Keep it beside the .gltf, or use a .glb.`,
      );
    }
  }
  if (!bytes) refuseModel(`${name} is missing. ${EXPORT_AGAIN}`);
  if (bytes.length < byteLength) refuseTruncated(name, bytes.length, byteLength);
  return bytes;
}

export function compressionOf({ extensions }: GLTF.IBufferView): Compression | undefined {
  return (extensions?.KHR_meshopt_compression ?? extensions?.EXT_meshopt_compression) as Compression | undefined;
}

/** Whether a view's bytes lie inside their buffer, and are as many as it says once they are decompressed. */
export function isViewSound(json: GLTF.IGLTF, view: GLTF.IBufferView): boolean {
  const compression = compressionOf(view);
  const { buffer, byteOffset = 0, byteLength } = compression ?? view;
  if (![byteOffset, byteLength, view.byteLength].every(isCount)) return false;
  if (!(byteOffset + byteLength <= entry(json.buffers, buffer, "buffer").byteLength)) return false;
  if (!compression) return true;
  const { count, byteStride } = compression;
  return isCount(count) && isCount(byteStride) && count * byteStride === view.byteLength;
}

/** Part of a buffer, as it is stored. */
export async function loadRange(
  model: ModelData,
  { buffer, byteOffset = 0, byteLength }: Pick<GLTF.IBufferView, "buffer" | "byteOffset" | "byteLength">,
): Promise<Uint8Array> {
  if (!model.buffers.has(buffer)) model.buffers.set(buffer, loadBuffer(model, buffer));
  return (await model.buffers.get(buffer)!).subarray(byteOffset, byteOffset + byteLength);
}

/** A sound view's bytes. A compressed view's fallback buffer, which may not exist, is never asked for. */
export async function loadView(model: ModelData, index: number): Promise<Uint8Array> {
  const view = model.json.bufferViews![index]!;
  const compression = compressionOf(view);
  const stored = await loadRange(model, compression ?? view);
  if (!compression) return stored;
  const refuseData = (fault: string) =>
    refuseModel(`The meshopt data of buffer view ${index} ${fault}. ${EXPORT_AGAIN}`);
  return (await import("./meshopt.ts")).decompress(stored, compression, refuseData, quote);
}
