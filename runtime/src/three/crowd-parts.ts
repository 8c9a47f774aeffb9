import {
  type BufferAttribute,
  type BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from "three";
import { CORRECTION_NAME } from "../binding/binding.ts";
import { traceAncestry } from "../binding/crowd/ancestry.ts";
import { interleave } from "../binding/crowd/interleave.ts";
import type { Anchor } from "../binding/crowd/pose-sheet.ts";
import type { Shape } from "../binding/crowd/reach.ts";
import type { Rig } from "../rig/rig.ts";
import { findSkinnedMeshes, type ObjectNode } from "./gltf-nodes.ts";

/** One of a model's meshes, and what moves it. */
export interface Part {
  readonly source: Mesh;
  readonly anchor: Anchor;
  readonly isMirrored: boolean;
}

/** All that a model shows, with what a game has hung on it. */
export function findParts(rig: Rig, root: Object3D, nodes: ReadonlyMap<number, ObjectNode>): Part[] {
  const skinned = findSkinnedMeshes(nodes);
  function describe(source: Mesh): Part {
    const skin = skinned.get(source as SkinnedMesh);
    if (skin !== undefined) return { source, anchor: skin, isMirrored: false };
    const chain: Object3D[] = [];
    for (let node: Object3D = source; node !== root; node = node.parent!) {
      if (node.name !== CORRECTION_NAME) chain.push(node);
    }
    const { joint, below, isMirrored } = traceAncestry(rig, nodes, chain);
    const matrix = new Matrix4();
    for (const node of below) {
      if (node.matrixAutoUpdate) node.updateMatrix();
      matrix.premultiply(node.matrix);
    }
    const anchor = { node: joint, matrix: Float32Array.from(matrix.elements) };
    return { source, anchor, isMirrored: isMirrored !== matrix.determinant() < 0 };
  }
  const parts: Part[] = [];
  // A game may have hidden the root, to hide the model itself.
  for (const top of root.children) {
    top.traverseVisible((node) => {
      if ("isMesh" in node) parts.push(describe(node as Mesh));
    });
  }
  return parts;
}

function reverseTriangles(geometry: BufferGeometry): void {
  const { index, attributes } = geometry;
  const corners = Array.from({ length: (index ?? attributes.position!).count }, (_, at) => index?.getX(at) ?? at);
  geometry.setIndex(corners.map((_, at) => corners[at + 2 - 2 * (at % 3)]!));
}

/** An attribute's numbers as a shader gets them, whatever their type and layout. */
function valuesOf(attribute: BufferAttribute | InterleavedBufferAttribute): Float32Array {
  const { count, itemSize } = attribute;
  const values = new Float32Array(count * itemSize);
  // Older interleaved attributes have no `getComponent`.
  for (const [part, get] of (["getX", "getY", "getZ", "getW"] as const).slice(0, itemSize).entries())
    for (let item = 0; item < count; item++) values[item * itemSize + part] = attribute[get](item);
  return values;
}

export function shapeOf({ source, anchor }: Part): Shape {
  const { position, skinIndex, skinWeight } = source.geometry.attributes;
  const [joints, weights] = [skinIndex, skinWeight].map((attribute) => attribute && valuesOf(attribute));
  return { anchor, positions: valuesOf(position!), joints, weights };
}

/** A copy of a part's geometry whose joint indices start at `firstMatrix`. */
export function copyGeometry({ source, anchor, isMirrored }: Part, firstMatrix: number): BufferGeometry {
  const geometry = source.geometry.clone();
  const { skinIndex, skinWeight, ...others } = geometry.attributes;
  const { count } = others.position!;
  const isSkinned = typeof anchor === "number";
  const joints = isSkinned ? valuesOf(skinIndex!) : new Float32Array(4 * count);
  const weights = isSkinned ? valuesOf(skinWeight!) : joints.map((_, at) => (at % 4 === 0 ? 1 : 0));
  const { data, stride, layout } = interleave(
    [
      ...Object.entries(others).map(([name, each]) => ({ name, size: each.itemSize, values: valuesOf(each) })),
      { name: "skinIndex", size: 4, values: joints.map((joint) => firstMatrix + joint) },
      { name: "skinWeight", size: 4, values: weights },
    ],
    count,
  );
  const buffer = new InterleavedBuffer(data, stride);
  for (const { name, size, offset } of layout)
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
  if (isMirrored) reverseTriangles(geometry);
  return geometry;
}
