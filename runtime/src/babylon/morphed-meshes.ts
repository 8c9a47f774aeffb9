import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Morph } from "../rig/rig.ts";
import { type ModelNodes, nodeIndexOf } from "./gltf-nodes.ts";

function isMorphed(node: TransformNode): node is Mesh {
  return Boolean((("sourceMesh" in node ? node.sourceMesh : node) as Mesh).morphTargetManager);
}

/** By the index of each node that has morphs, the meshes that draw its primitives. */
export function findMorphedMeshes({ parts, nodes }: ModelNodes, morphs: readonly Morph[]): Map<number, Mesh[]> {
  const isNodeless = (part: TransformNode) => parts.has(part) && nodeIndexOf(part) === undefined;
  const primitivesOf = (holder: TransformNode) =>
    isMorphed(holder) ? [holder] : holder.getChildTransformNodes(true).filter(isNodeless).filter(isMorphed);
  const owners = new Map(morphs.map(({ node }) => [nodes.get(node)?.node, node]));
  const meshes = new Map<number, Mesh[]>();

  // The loader moves a skinned mesh away from its node, and leaves no link. It makes the node, then the node's
  // descendants, then the mesh under the node's name: so nodes and meshes of one name pair off as brackets do.
  const waiting: { id: string; index: number }[] = [];
  for (const part of parts) {
    const index = owners.get(part);
    if (index !== undefined) {
      const unskinned = primitivesOf(part).filter((mesh) => !mesh.skeleton);
      meshes.set(index, unskinned);
      if (unskinned.length === 0) waiting.push({ id: part.id, index });
    } else if (isNodeless(part) && primitivesOf(part).length > 0) {
      const at = waiting.findLastIndex(({ id }) => id === part.id);
      if (at >= 0) meshes.set(waiting.splice(at, 1)[0]!.index, primitivesOf(part));
    }
  }
  return meshes;
}
