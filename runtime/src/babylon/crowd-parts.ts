import { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Matrix, Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { CORRECTION_NAME } from "../binding/binding.ts";
import { traceAncestry } from "../binding/crowd/ancestry.ts";
import { interleave, type VertexAttribute } from "../binding/crowd/interleave.ts";
import type { Anchor } from "../binding/crowd/pose-sheet.ts";
import type { Shape } from "../binding/crowd/reach.ts";
import type { Rig } from "../rig/rig.ts";
import { type ModelNodes, skinIndexOf } from "./gltf-nodes.ts";

/** One of a model's meshes, and what moves it. */
export interface Part {
  readonly source: Mesh;
  readonly anchor: Anchor;
  readonly isMirrored: boolean;
}

function localMatrix({ scaling, rotation, rotationQuaternion, position }: TransformNode): Matrix {
  return Matrix.Compose(scaling, rotationQuaternion ?? Quaternion.FromEulerVector(rotation), position);
}

/** All that a model shows, with what a game has hung on it. */
export function findParts(rig: Rig, { root, nodes }: ModelNodes): Part[] {
  function describe(mesh: AbstractMesh): Part {
    const source = mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);
    const skin = skinIndexOf(mesh);
    if (skin !== undefined) return { source, anchor: skin, isMirrored: false };
    const chain: TransformNode[] = [];
    for (let node: TransformNode = mesh; node !== root; node = node.parent as TransformNode) {
      if (node.id !== CORRECTION_NAME) chain.push(node);
    }
    const { joint, below, isMirrored } = traceAncestry(rig, nodes, chain);
    const matrix = below.reduce((product, node) => product.multiply(localMatrix(node)), Matrix.Identity());
    const anchor = { node: joint, matrix: Float32Array.from(matrix.m) };
    return { source, anchor, isMirrored: isMirrored !== matrix.determinant() < 0 };
  }
  // A game may have disabled the root, to hide the model itself.
  const isShown = (node: TransformNode): boolean =>
    node === root || (node.isEnabled(false) && isShown(node.parent as TransformNode));
  return root
    .getChildMeshes()
    .filter((mesh) => mesh.getTotalVertices() > 0 && mesh.isVisible && isShown(mesh))
    .map(describe);
}

export function shapeOf({ source, anchor }: Part): Shape {
  const [joints, weights] = ["matricesIndices", "matricesWeights"].map(
    (kind) => source.getVerticesData(kind) ?? undefined,
  );
  return { anchor, positions: source.getVerticesData("position")!, joints, weights };
}

function attributesOf({ source, anchor }: Part, firstMatrix: number): VertexAttribute[] {
  const attributes = source
    .getVerticesDataKinds()
    .filter((name) => !source.getVertexBuffer(name)!.getIsInstanced())
    .map((name) => ({ name, size: source.getVertexBuffer(name)!.getSize(), values: source.getVerticesData(name)! }));
  if (typeof anchor === "number") {
    return attributes.map((each) =>
      each.name.startsWith("matricesIndices")
        ? { ...each, values: Float32Array.from(each.values, (joint) => firstMatrix + joint) }
        : each,
    );
  }
  const joints = new Float32Array(4 * source.getTotalVertices()).fill(firstMatrix);
  return [
    ...attributes.filter(({ name }) => !name.startsWith("matrices")),
    { name: "matricesIndices", size: 4, values: joints },
    { name: "matricesWeights", size: 4, values: joints.map((_, at) => (at % 4 === 0 ? 1 : 0)) },
  ];
}

/** A copy of a part whose joint indices start at `firstMatrix`. Thin instances need a geometry of their own anyway. */
export function copyPart(part: Part, firstMatrix: number): Mesh {
  const { source, anchor, isMirrored } = part;
  const scene = source.getScene();
  const mesh = new Mesh(`${source.name} crowd`, scene);
  const { data, stride, layout } = interleave(attributesOf(part, firstMatrix), source.getTotalVertices());
  const buffer = new Buffer(scene.getEngine(), data, false, stride);
  for (const { name, size, offset } of layout) mesh.setVerticesBuffer(buffer.createVertexBuffer(name, offset, size));
  mesh.onDisposeObservable.add(() => buffer.dispose());
  mesh.setIndices(source.getIndices(true, true) ?? []);
  const { material, morphTargetManager, hasVertexAlpha, isUnIndexed, receiveShadows, layerMask } = source;
  Object.assign(mesh, { material, morphTargetManager, hasVertexAlpha, isUnIndexed, receiveShadows, layerMask });
  mesh.numBoneInfluencers = typeof anchor === "number" ? source.numBoneInfluencers : 1;
  const isClockwise = source.sideOrientation === Constants.MATERIAL_ClockWiseSideOrientation;
  mesh.sideOrientation =
    isClockwise === isMirrored
      ? Constants.MATERIAL_CounterClockWiseSideOrientation
      : Constants.MATERIAL_ClockWiseSideOrientation;
  // The materials of an asset container hear of no change in the scene until they are in it.
  if (material && !scene.materials.includes(material)) scene.addMaterial(material);
  return mesh;
}
