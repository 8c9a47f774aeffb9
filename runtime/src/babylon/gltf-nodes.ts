import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { Morph } from "../rig/rig.ts";

/** The nodes below a model's root, by their index in its glTF file. */
export function indexNodes(root: TransformNode): Map<number, TransformNode> {
  const nodes = new Map<number, TransformNode>();
  const queue = root.getChildTransformNodes(true);
  for (const node of queue) {
    const index = nodeIndex(node);
    // Going no deeper keeps out the nodes of another model that hangs from a joint, such as a sword.
    if (index === undefined) continue;
    nodes.set(index, node);
    for (const child of node.getChildTransformNodes(true)) queue.push(child);
  }
  return nodes;
}

/** For each morph, its targets: one in every primitive of its mesh. */
export function findMorphTargets(
  root: TransformNode,
  nodes: ReadonlyMap<number, TransformNode>,
  morphs: readonly Morph[],
): MorphTarget[][] {
  // The loader moves a skinned mesh away from its node, and leaves no link between them but an equal name. Where
  // names repeat, nodes and meshes were made in the same order.
  const skinned = root
    .getChildTransformNodes(false, (node) => nodeIndex(node) === undefined)
    .filter((node) => morphedPrimitives(node).length > 0)
    .sort(byCreation);
  const owners = [...new Set(morphs.flatMap((morph) => nodes.get(morph.node) ?? []))].sort(byCreation);
  const primitives = new Map<TransformNode | undefined, Mesh[]>();
  for (const owner of owners) {
    const own = morphedPrimitives(owner).filter((mesh) => !mesh.skeleton);
    const at = own.length > 0 ? -1 : skinned.findIndex((mesh) => mesh.name === owner.name);
    primitives.set(owner, at < 0 ? own : skinned.splice(at, 1).flatMap(morphedPrimitives));
  }
  return morphs.map(({ node, target }) =>
    (primitives.get(nodes.get(node)) ?? []).flatMap((mesh) => mesh.morphTargetManager?.getTarget(target) ?? []),
  );
}

function morphedPrimitives(node: TransformNode): Mesh[] {
  if (isMorphed(node)) return [node];
  return node
    .getChildTransformNodes(true, (child) => nodeIndex(child) === undefined)
    .filter((child) => isMorphed(child));
}

function isMorphed(node: TransformNode): node is Mesh {
  return "morphTargetManager" in node && Boolean(node.morphTargetManager);
}

/** The loader records where in the file each object came from, as JSON pointers. */
function nodeIndex(node: { _internalMetadata?: { gltf?: { pointers?: string[] } } }): number | undefined {
  const pointer = node._internalMetadata?.gltf?.pointers?.find((text) => /^\/nodes\/\d+$/.test(text));
  return pointer === undefined ? undefined : Number(pointer.slice("/nodes/".length));
}

function byCreation(a: TransformNode, b: TransformNode): number {
  return a.uniqueId - b.uniqueId;
}
