// Where a glTF file gives the index of an accessor or of a buffer view.
import { asObject, isObject } from "@animgraph/runtime/authoring";
import type { GLTF } from "@gltf-transform/core";

/** A place in the JSON that holds an index. */
export interface Reference {
  readonly holder: Record<string, number>;
  readonly key: string;
}

/** Extensions that name no accessor or view, or only in the places that are searched here. */
const KNOWN_EXTENSION =
  /^(?:KHR_materials_|(?:KHR|EXT)_(?:texture_|lights_|meshopt_)|VRMC_|(?:VRM|EXT_mesh_gpu_instancing|KHR_(?:draco_mesh_compression|mesh_quantization|animation_pointer|node_visibility|xmp_json_ld))$)/;

/** Whether every reference can be found, so that accessors and views may be renumbered. */
export function knowsAllReferences({ extensionsUsed = [] }: GLTF.IGLTF): boolean {
  return extensionsUsed.every((name) => KNOWN_EXTENSION.test(name));
}

export const indexAt = ({ holder, key }: Reference): number => holder[key]!;

/** The given keys of an object that hold an index, or else all that do. */
function referencesIn(holder: unknown, ...keys: string[]): Reference[] {
  if (!isObject(holder)) return [];
  return (keys.length > 0 ? keys : Object.keys(holder))
    .filter((key) => typeof holder[key] === "number")
    .map((key) => ({ holder: holder as Reference["holder"], key }));
}

/** Those of meshes, skins and instances: all but the animations'. */
export function accessorReferences({ meshes = [], skins = [], nodes = [] }: GLTF.IGLTF): Reference[] {
  return [
    ...meshes
      .flatMap(({ primitives }) => primitives)
      .flatMap((primitive) => [
        ...referencesIn(primitive, "indices"),
        ...[primitive.attributes, ...(primitive.targets ?? [])].flatMap((attributes) => referencesIn(attributes)),
      ]),
    ...skins.flatMap((skin) => referencesIn(skin, "inverseBindMatrices")),
    ...nodes.flatMap(({ extensions }) => referencesIn(asObject(extensions?.EXT_mesh_gpu_instancing).attributes)),
  ];
}

export interface ViewReference extends Reference {
  /** How many elements are read from the holder's `byteOffset`, and the bytes of each. Without it, the whole view is. */
  readonly elements?: { readonly count: number; readonly size: number };
}

const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COLUMNS: Record<string, number> = { MAT2: 2, MAT3: 3, MAT4: 4 };

function elementBytes({ type, componentType }: GLTF.IAccessor): number {
  const column = COMPONENT_BYTES[componentType]! * (Number(type.at(-1)) || 1);
  // Each column of a matrix starts at a multiple of four bytes.
  return type in COLUMNS ? COLUMNS[type]! * 4 * Math.ceil(column / 4) : column;
}

export function viewsOfAccessor(accessor: GLTF.IAccessor): ViewReference[] {
  const { count, sparse } = accessor;
  const read = (holder: unknown, count: number, size: number) =>
    referencesIn(holder, "bufferView").map((reference) => ({ ...reference, elements: { count, size } }));
  const size = elementBytes(accessor);
  if (!sparse) return read(accessor, count, size);
  return [
    ...read(accessor, count, size),
    ...read(sparse.indices, sparse.count, COMPONENT_BYTES[sparse.indices.componentType]!),
    ...read(sparse.values, sparse.count, size),
  ];
}

export function viewReferences({ accessors = [], images = [], meshes = [] }: GLTF.IGLTF): ViewReference[] {
  const draco = meshes
    .flatMap(({ primitives }) => primitives)
    .map((each) => each.extensions?.KHR_draco_mesh_compression);
  return [
    ...accessors.flatMap(viewsOfAccessor),
    ...[...images, ...draco].flatMap((holder) => referencesIn(holder, "bufferView")),
  ];
}

/**
 * A list with only the entries at the `kept` indices, in their order, and the references corrected. With a `filler`,
 * the indices stay instead, and it stands in the gaps.
 */
export function keepEntries<Entry>(
  kept: ReadonlyMap<number, Entry>,
  references: readonly Reference[],
  filler: Entry | undefined,
): Entry[] {
  const indices = [...kept.keys()].sort((a, b) => a - b);
  if (filler) return Array.from({ length: (indices.at(-1) ?? -1) + 1 }, (_, index) => kept.get(index) ?? filler);
  const renumbered = new Map(indices.map((index, at) => [index, at]));
  for (const reference of references) reference.holder[reference.key] = renumbered.get(indexAt(reference))!;
  return indices.map((index) => kept.get(index)!);
}
