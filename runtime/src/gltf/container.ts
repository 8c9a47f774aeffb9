import type { GLTF } from "@gltf-transform/core";
import { quote, refuse } from "../format/diagnostics.ts";
import { isObject } from "../format/document.ts";
import { describeBytes, limits } from "../format/limits.ts";

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
/** V8's longest string, which is just short of the limit on a file. */
const LONGEST_TEXT = 2 ** 29 - 24;

export const EXPORT_AGAIN = "Export the model again.";

export function refuseModel(message: string): never {
  return refuse("bad-model", message);
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

/** The entry that an index in the file refers to. */
export function entry<Item>(items: readonly Item[] | undefined, index: unknown, kind: string): Item {
  const item = isCount(index) ? items?.[index] : undefined;
  return item ?? refuseModel(`The model refers to ${kind} ${quote(index)}, which it does not have. ${EXPORT_AGAIN}`);
}

export function refuseTruncated(what: string, has: number, needs: number): never {
  const sizes = `${has.toLocaleString("en")} of its ${needs.toLocaleString("en")} bytes`;
  return refuseModel(`${what} is truncated: it has ${sizes}. Copy, download or export it again.`);
}

export function checkFileSize(bytes: number): void {
  if (bytes <= limits.modelBytes) return;
  const sizes = `${describeBytes(bytes)} is past the limit of ${describeBytes(limits.modelBytes)}`;
  refuse("limit-exceeded", `A model of ${sizes}. Shrink its textures, or move clips into other files.`);
}

/** Files that are often mistaken for a model, by how they start. */
const impostors: readonly [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, "This is a Git LFS pointer, not the model itself. Run `git lfs pull`."],
  [/^\s*</, "This is a web page, not a model. Download the raw file."],
  [/^Kaydara FBX|^; FBX/, "This is an FBX file. Convert it to .glb."],
  [/^PK/, "This is a zip archive. Unpack it and use the model inside."],
];

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  if (bytes.length > LONGEST_TEXT) {
    const most = describeBytes(LONGEST_TEXT);
    refuse("limit-exceeded", `The model's JSON reaches the limit of ${most}. Export it as a .glb.`);
  }
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    refuseModel("The model's JSON is damaged or truncated. Copy, download or export it again.");
  }
  if (!isObject(json) || !isObject(json.asset)) {
    refuseModel('This JSON has no "asset", so it is not a glTF model. Use a .glb or .gltf file.');
  }
  const [version, minVersion] = [json.asset.version, json.asset.minVersion].map((each) =>
    typeof each === "string" ? each : quote(each),
  );
  if (!version!.startsWith("2."))
    refuseModel(`This is glTF ${version}, and only glTF 2 can be read. Export it as glTF 2.0.`);
  if (Number(minVersion) > 2) {
    refuseModel(`This model needs glTF ${minVersion}, and only 2.0 can be read. Export it as glTF 2.0.`);
  }
  return json as unknown as GLTF.IGLTF;
}

function readChunks(bytes: Uint8Array): Map<number, Uint8Array> {
  if (bytes.length < GLB_HEADER_BYTES) refuseTruncated("The model's header", bytes.length, GLB_HEADER_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) refuseModel(`This is binary glTF ${version}, and only glTF 2 can be read. Export it as glTF 2.0.`);
  if (length > bytes.length) refuseTruncated("The model", bytes.length, length);
  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2; ) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    if (end > length) refuseTruncated("The model", length, end);
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(start, end));
    at = end;
  }
  return chunks;
}

/** Splits a .glb or .gltf into its JSON and its embedded buffer, and says what else a file is when it is neither. */
export function openContainer(bytes: Uint8Array): { json: GLTF.IGLTF; embedded: Uint8Array | undefined } {
  checkFileSize(bytes.length);
  if (bytes.length === 0) refuseModel("The model's file is empty. Copy, download or export it again.");
  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  if (/^\s*\{/.test(start)) return { json: parseJson(bytes), embedded: undefined };
  if (!start.startsWith("glTF".slice(0, bytes.length))) {
    const known = impostors.find(([pattern]) => pattern.test(start));
    refuseModel(known?.[1] ?? "This is not a glTF model. Use a .glb or .gltf file.");
  }
  const chunks = readChunks(bytes);
  const json = chunks.get(JSON_CHUNK) ?? refuseModel(`The model has no JSON chunk. ${EXPORT_AGAIN}`);
  return { json: parseJson(json), embedded: chunks.get(BINARY_CHUNK) };
}
