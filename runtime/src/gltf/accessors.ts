import type { GLTF } from "@gltf-transform/core";
import { refuse } from "../format/diagnostics.ts";
import { describeBytes, limits } from "../format/limits.ts";
import { compressionOf, isViewSound, loadView, type ModelData } from "./buffers.ts";
import { entry, EXPORT_AGAIN, isCount, refuseModel } from "./container.ts";
import { componentOf, FLOAT, sizeOf } from "./elements.ts";

/** A run of elements in a buffer view: an accessor's data, or the indices or values of a sparse one. */
interface Run {
  readonly bufferView: number;
  readonly byteOffset: number;
  readonly count: number;
  readonly elementBytes: number;
}

function runsOf({ bufferView, byteOffset = 0, count, type, componentType, sparse }: GLTF.IAccessor): Run[] {
  const elementBytes = sizeOf(type) * componentOf(componentType).bytes;
  const runs: Run[] = bufferView === undefined ? [] : [{ bufferView, byteOffset, count, elementBytes }];
  if (!sparse) return runs;
  const indexBytes = componentOf(sparse.indices.componentType).bytes;
  return [
    ...runs,
    { byteOffset: 0, ...sparse.indices, count: sparse.count, elementBytes: indexBytes },
    { byteOffset: 0, ...sparse.values, count: sparse.count, elementBytes },
  ];
}

function refuseClaim(index: number): never {
  return refuseModel(`Accessor ${index} claims more data than the model holds. ${EXPORT_AGAIN}`);
}

function checkBounds(json: GLTF.IGLTF, index: number, { bufferView, byteOffset, count, elementBytes }: Run): void {
  const view = entry(json.bufferViews, bufferView, "buffer view");
  const { byteLength, byteStride = elementBytes } = view;
  const fits =
    isCount(byteOffset) &&
    isCount(count) &&
    isCount(byteStride) &&
    byteStride >= elementBytes &&
    byteOffset + byteStride * (count - 1) + elementBytes <= byteLength;
  if (!fits) refuseClaim(index);
}

function floatsOf({ count, type }: GLTF.IAccessor): number {
  return count * sizeOf(type);
}

function checkDecodedSize(keyBytes: number, views: readonly GLTF.IBufferView[]): void {
  const inflatedBytes = views.reduce((sum, view) => sum + (compressionOf(view) ? view.byteLength : 0), 0);
  const bytes = Math.max(keyBytes, inflatedBytes);
  if (bytes <= limits.decodedClipBytes) return;
  const sizes = `${describeBytes(bytes)}, past the limit of ${describeBytes(limits.decodedClipBytes)}`;
  refuse("limit-exceeded", `The model's clips decode to ${sizes}. Split them over several files.`);
}

interface LoadedView {
  readonly data: DataView;
  readonly byteStride: number | undefined;
}

/** Fills `into` with a run's numbers, `size` to an element. */
function readRun<Numbers extends Float32Array | Uint32Array>(
  into: Numbers,
  size: number,
  { data, byteStride }: LoadedView,
  { byteOffset = 0, componentType }: Pick<GLTF.IAccessor, "byteOffset" | "componentType">,
): Numbers {
  const { read, bytes } = componentOf(componentType);
  if (componentType === FLOAT && (byteStride ?? size * bytes) === size * bytes) {
    // Nearly all keys are stored so.
    new Uint8Array(into.buffer, into.byteOffset).set(
      new Uint8Array(data.buffer, data.byteOffset + byteOffset, into.byteLength),
    );
    return into;
  }
  for (let at = 0, start = byteOffset; at < into.length; start += byteStride ?? size * bytes) {
    for (let part = 0; part < size; part++) into[at++] = read(data, start + part * bytes);
  }
  return into;
}

function decode(floats: Float32Array, accessor: GLTF.IAccessor, index: number, views: ReadonlyMap<number, LoadedView>) {
  const { bufferView, count, type, componentType, normalized, sparse } = accessor;
  const size = sizeOf(type);
  if (bufferView !== undefined) readRun(floats, size, views.get(bufferView)!, accessor);
  if (sparse) {
    const { indices, values } = sparse;
    const places = readRun(new Uint32Array(sparse.count), 1, views.get(indices.bufferView)!, indices);
    const elements = new Float32Array(sparse.count * size);
    readRun(elements, size, views.get(values.bufferView)!, { ...values, componentType });
    for (const [at, place] of places.entries()) {
      if (place >= count) refuseModel(`Accessor ${index} has a sparse value past its end. ${EXPORT_AGAIN}`);
      floats.set(elements.subarray(at * size, (at + 1) * size), place * size);
    }
  }
  const { one } = componentOf(componentType);
  if (normalized && one > 1) floats.set(floats.map((value) => Math.max(value / one, -1)));
  return floats;
}

/** An accessor's numbers where they lie, if they need no decoding. */
function storedFloats(accessor: GLTF.IAccessor, views: ReadonlyMap<number, LoadedView>): Float32Array | undefined {
  const view = views.get(accessor.bufferView!);
  if (!view || view.byteStride || accessor.sparse || accessor.componentType !== FLOAT || !accessor.count)
    return undefined;
  const start = view.data.byteOffset + (accessor.byteOffset ?? 0);
  return start % 4 === 0 ? new Float32Array(view.data.buffer, start, floatsOf(accessor)) : undefined;
}

/** Checks some accessors, and tells which buffer views they lie in and how many floats the distinct ones hold. */
function survey(json: GLTF.IGLTF, wanted: readonly number[], otherBytes: number) {
  const views = new Map<number, GLTF.IBufferView>();
  const seen = new Uint8Array(json.accessors?.length ?? 0);
  let [listedFloats, floats] = [0, 0];
  for (const index of wanted) {
    const accessor = entry(json.accessors, index, "accessor");
    listedFloats += floatsOf(accessor);
    if (seen[index]) continue;
    seen[index] = 1;
    floats += floatsOf(accessor);
    if ((accessor.sparse?.count ?? 0) > accessor.count) {
      refuseModel(`Accessor ${index} has more sparse values than elements. ${EXPORT_AGAIN}`);
    }
    for (const run of runsOf(accessor)) {
      checkBounds(json, index, run);
      if (views.has(run.bufferView)) continue;
      const view = json.bufferViews![run.bufferView]!;
      if (!isViewSound(json, view)) refuseClaim(index);
      views.set(run.bufferView, view);
    }
    if (!isCount(accessor.count)) refuseModel(`An accessor has no valid count. ${EXPORT_AGAIN}`);
  }
  checkDecodedSize(listedFloats * 4 + otherBytes, [...views.values()]);
  return { views, floats };
}

/**
 * Gives a function that decodes any of the wanted accessors to floats. No other buffer view is touched, so meshes and
 * images stay packed. An accessor counts towards the limit each time it is listed, as do `otherBytes`.
 */
export async function openAccessors(model: ModelData, wanted: readonly number[], otherBytes = 0) {
  const { views, floats } = survey(model.json, wanted, otherBytes);
  const loaded = new Map<number, LoadedView>();
  await Promise.all(
    Array.from(views, async ([index, { byteStride }]) => {
      const { buffer, byteOffset, length } = await loadView(model, index);
      loaded.set(index, { data: new DataView(buffer, byteOffset, length), byteStride });
    }),
  );
  const accessors = model.json.accessors ?? [];
  const decoded = Array.from<Float32Array | undefined>({ length: accessors.length });
  let left = floats;
  for (const index of model.inPlace ? wanted : [])
    left -= decoded[index] ? 0 : ((decoded[index] = storedFloats(accessors[index]!, loaded))?.length ?? 0);
  // One buffer for all and no Map by accessor, since the collector is slow with tens of thousands.
  const all = new Float32Array(left);
  let end = 0;
  return (index: number): Float32Array => {
    const accessor = accessors[index]!;
    return (decoded[index] ??= decode(all.subarray(end, (end += floatsOf(accessor))), accessor, index, loaded));
  };
}
