import type { Accessor, Document, GLTF, TypedArray } from "@gltf-transform/core";

/** Rounds to millionths, so that the last bits of an engine's `sin` and `pow` do not reach the file. */
export function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

export function addAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
}

/** Values from -1 to 1, in 16 bits each. */
export function addShorts(document: Document, type: GLTF.AccessorType, values: readonly number[]): Accessor {
  const shorts = Int16Array.from(values, (value) => Math.round(tidy(value) * 32767));
  return addAccessor(document, type, shorts).setNormalized(true);
}

export function addFloats(document: Document, type: GLTF.AccessorType, values: readonly number[]): Accessor {
  return addAccessor(document, type, Float32Array.from(values, tidy));
}
