import { Accessor, BufferUtils, type GLTF, Logger, MathUtils, WebIO } from "@gltf-transform/core";
import { quote, refuse } from "../format/diagnostics.ts";
import { describeBytes, limits } from "../format/limits.ts";
import { checkFileSize, EXPORT_AGAIN, refuseModel, refuseTruncated } from "./container.ts";

/** Fetches a buffer that a .gltf names. The path is relative to the model, with its percent escapes decoded. */
export type Resolver = (path: string) => Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;

export interface ModelData {
  readonly json: GLTF.IGLTF;
  readonly embedded: Uint8Array | undefined;
  readonly resolve: Resolver | undefined;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

/** The entry that an index in the file refers to. */
export function entry<Item>(items: readonly Item[] | undefined, index: unknown, kind: string): Item {
  const item = isCount(index) ? items?.[index] : undefined;
  return item ?? refuseModel(`The model refers to ${kind} ${quote(index)}, which it does not have. ${EXPORT_AGAIN}`);
}

function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters write a plain file name, percent signs and all.
    return uri;
  }
}

async function loadBuffer({ json, embedded, resolve }: ModelData, index: number): Promise<Uint8Array> {
  const { uri, byteLength } = entry(json.buffers, index, "buffer");
  checkFileSize(byteLength);
  let bytes = embedded;
  let name = "The model's buffer";
  if (uri?.startsWith("data:")) bytes = BufferUtils.createBufferFromDataURI(uri);
  else if (uri !== undefined) {
    const path = decodePath(uri);
    name = `The model's buffer ${quote(path)}`;
    if (!resolve) refuseModel(`${name} is a file of its own. Pass readGltf a \`resolve\` function, or use a .glb.`);
    try {
      const file = await resolve(path);
      bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      refuse("missing-file", `${name} could not be read (${reason}). Keep it beside the .gltf, or use a .glb.`);
    }
  }
  if (!bytes) refuseModel(`${name} is missing. ${EXPORT_AGAIN}`);
  if (bytes.length < byteLength) refuseTruncated(name, bytes.length, byteLength);
  return bytes;
}

/** A run of elements in a buffer view: an accessor's data, or the indices or values of a sparse one. */
interface Run {
  readonly bufferView: number;
  readonly byteOffset: number;
  readonly count: number;
  readonly elementBytes: number;
}

function runsOf({ bufferView, byteOffset = 0, count, type, componentType, sparse }: GLTF.IAccessor): Run[] {
  const elementBytes = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  const runs: Run[] = bufferView === undefined ? [] : [{ bufferView, byteOffset, count, elementBytes }];
  if (!sparse) return runs;
  const indexBytes = Accessor.getComponentSize(sparse.indices.componentType);
  return [
    ...runs,
    { byteOffset: 0, ...sparse.indices, count: sparse.count, elementBytes: indexBytes },
    { byteOffset: 0, ...sparse.values, count: sparse.count, elementBytes },
  ];
}

function checkBounds(json: GLTF.IGLTF, index: number, { bufferView, byteOffset, count, elementBytes }: Run): void {
  const view = entry(json.bufferViews, bufferView, "buffer view");
  if (Object.keys(view.extensions ?? {}).some((name) => name.endsWith("_meshopt_compression"))) {
    refuseModel("The model's animation keys are compressed with meshopt. Export it without compressing animations.");
  }
  const { byteOffset: viewOffset = 0, byteLength, byteStride = elementBytes } = view;
  const fits =
    [byteOffset, count, viewOffset, byteLength, byteStride].every(isCount) &&
    byteStride >= elementBytes &&
    byteOffset + byteStride * (count - 1) + elementBytes <= byteLength &&
    viewOffset + byteLength <= entry(json.buffers, view.buffer, "buffer").byteLength;
  if (!fits) refuseModel(`Accessor ${index} claims more data than the model holds. ${EXPORT_AGAIN}`);
}

function checkDecodedSize(accessors: readonly GLTF.IAccessor[]): void {
  if (!accessors.every(({ count }) => isCount(count))) refuseModel(`An accessor has no valid count. ${EXPORT_AGAIN}`);
  const bytes = accessors.reduce((sum, { count, type }) => sum + count * Accessor.getElementSize(type) * 4, 0);
  if (bytes <= limits.decodedClipBytes) return;
  const sizes = `${describeBytes(bytes)}, past the limit of ${describeBytes(limits.decodedClipBytes)}`;
  refuse("limit-exceeded", `The model's clips decode to ${sizes}. Split them over several files.`);
}

function toFloats(accessor: Accessor): Float32Array {
  const array = accessor.getArray() ?? new Float32Array(0);
  if (array instanceof Float32Array) return array;
  const type = accessor.getComponentType();
  return Float32Array.from(array as ArrayLike<number>, (value) =>
    accessor.getNormalized() ? MathUtils.decodeNormalizedInt(value, type) : value,
  );
}

/**
 * Decodes some accessors to floats. The library is handed a model with nothing else in it, so that meshes, images
 * and the extensions that compress them are never touched. An accessor counts towards the limit each time it is listed.
 */
export async function readAccessors(model: ModelData, wanted: readonly number[]): Promise<Map<number, Float32Array>> {
  const { json } = model;
  const indices = [...new Set(wanted)];
  const accessors = indices.map((index) => entry(json.accessors, index, "accessor"));
  const views = new Map<number, GLTF.IBufferView>();
  for (const [at, accessor] of accessors.entries()) {
    for (const run of runsOf(accessor)) {
      checkBounds(json, indices[at]!, run);
      views.set(run.bufferView, json.bufferViews![run.bufferView]!);
    }
  }
  checkDecodedSize(wanted.map((index) => json.accessors![index]!));

  const resources: Record<string, Uint8Array<ArrayBuffer>> = { unused: new Uint8Array(0) };
  for (const buffer of new Set([...views.values()].map((view) => view.buffer))) {
    resources[`buffer${buffer}`] = (await loadBuffer(model, buffer)) as Uint8Array<ArrayBuffer>;
  }
  const pruned: GLTF.IGLTF = {
    asset: { version: "2.0" },
    buffers: (json.buffers ?? []).map(({ byteLength }, index) => ({
      byteLength,
      uri: `buffer${index}` in resources ? `buffer${index}` : "unused",
    })),
    bufferViews: (json.buffers ? (json.bufferViews ?? []) : []).map(
      (_, index) => views.get(index) ?? { buffer: 0, byteLength: 0 },
    ),
    // The library would let a sparse part inherit its accessor's offset.
    accessors: accessors.map(({ sparse, ...dense }) =>
      sparse
        ? {
            ...dense,
            sparse: {
              ...sparse,
              indices: { byteOffset: 0, ...sparse.indices },
              values: { byteOffset: 0, ...sparse.values },
            },
          }
        : dense,
    ),
  };
  const document = await new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .readJSON({ json: pruned, resources });
  return new Map(
    document
      .getRoot()
      .listAccessors()
      .map((accessor, at) => [indices[at]!, toFloats(accessor)]),
  );
}
