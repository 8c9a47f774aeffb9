import { Accessor, type GLTF, Logger, MathUtils, WebIO } from "@gltf-transform/core";
import { refuse } from "../format/diagnostics.ts";
import { describeBytes, limits } from "../format/limits.ts";
import { compressionOf, isViewSound, loadView, type ModelData } from "./buffers.ts";
import { entry, EXPORT_AGAIN, isCount, refuseModel } from "./container.ts";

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
  const { byteLength, byteStride = elementBytes } = view;
  const fits =
    [byteOffset, count, byteStride].every(isCount) &&
    byteStride >= elementBytes &&
    byteOffset + byteStride * (count - 1) + elementBytes <= byteLength &&
    isViewSound(json, view);
  if (!fits) refuseModel(`Accessor ${index} claims more data than the model holds. ${EXPORT_AGAIN}`);
}

function checkDecodedSize(accessors: readonly GLTF.IAccessor[], views: readonly GLTF.IBufferView[]): void {
  if (!accessors.every(({ count }) => isCount(count))) refuseModel(`An accessor has no valid count. ${EXPORT_AGAIN}`);
  const floatBytes = accessors.reduce((sum, { count, type }) => sum + count * Accessor.getElementSize(type) * 4, 0);
  const inflatedBytes = views.reduce((sum, view) => sum + (compressionOf(view) ? view.byteLength : 0), 0);
  const bytes = Math.max(floatBytes, inflatedBytes);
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
  if (wanted.length === 0) return new Map();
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
  checkDecodedSize(
    wanted.map((index) => json.accessors![index]!),
    [...views.values()],
  );

  // Each view becomes a buffer of its own, under its old index.
  const resources: Record<string, Uint8Array<ArrayBuffer>> = { unused: new Uint8Array(0) };
  for (const view of views.keys()) resources[`view${view}`] = (await loadView(model, view)) as Uint8Array<ArrayBuffer>;
  const slots = new Map([...views.keys()].map((view, at) => [view, at + 1]));
  const pruned: GLTF.IGLTF = {
    asset: { version: "2.0" },
    buffers: [
      { byteLength: 0, uri: "unused" },
      ...[...views].map(([view, { byteLength }]) => ({ byteLength, uri: `view${view}` })),
    ],
    bufferViews: (json.bufferViews ?? []).map((view, index) =>
      slots.has(index) ? { ...view, buffer: slots.get(index)!, byteOffset: 0 } : { buffer: 0, byteLength: 0 },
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
