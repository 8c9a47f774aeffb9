import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { CORRECTION_NAME } from "../binding/binding.ts";
import type { FileNode } from "../binding/fit-rig.ts";

/** A glTF file as Babylon.js has loaded it: what `ImportMeshAsync` or `LoadAssetContainerAsync` resolves with. */
export interface LoadedModel {
  /** The loader's root node, then the file's meshes. */
  readonly meshes: readonly TransformNode[];
  /** The file's other nodes. */
  readonly transformNodes: readonly TransformNode[];
  /** The file's clips. */
  readonly animationGroups: readonly AnimationGroup[];
}

/** What the loader made of a file, without anything that a game has attached since. */
export interface ModelNodes {
  readonly root: TransformNode;
  /** All that is below `root`, in the order it was made. */
  readonly parts: ReadonlySet<TransformNode>;
  /** Those of `parts` that stand for a node, by its index in the file. */
  readonly nodes: ReadonlyMap<number, FileNode<TransformNode>>;
}

interface Traced {
  readonly _internalMetadata?: { readonly gltf?: { readonly pointers?: readonly string[] } };
}

/** The loader records where in the file each object came from, as JSON pointers. */
function pointerOf(node: Traced, start: string): string | undefined {
  return node._internalMetadata?.gltf?.pointers?.find((pointer) => pointer.startsWith(start));
}

export function nodeIndexOf(node: Traced): number | undefined {
  const pointer = pointerOf(node, "/nodes/");
  return pointer === undefined ? undefined : Number.parseInt(pointer.slice("/nodes/".length), 10);
}

/** Names the primitive that a mesh, its clone or its instance draws. Other nodes have none. */
export function primitiveOf(node: TransformNode): string | undefined {
  return pointerOf("sourceMesh" in node ? (node.sourceMesh as Traced) : node, "/meshes/");
}

/** The loader gives its node's skeleton to every primitive, even to one that has no joints. */
export function isSkinned(node: TransformNode): boolean {
  const mesh = node as AbstractMesh;
  return Boolean(mesh.skeleton) && mesh.isVerticesDataPresent("matricesIndices");
}

/** Which of the file's skins a mesh has. The loader leaves that in its skeleton's id, but not in a clone's. */
export function skinIndexOf(node: TransformNode): number | undefined {
  const index = isSkinned(node) ? /^skeleton(\d+)$/.exec((node as AbstractMesh).skeleton!.id)?.[1] : undefined;
  return index === undefined ? undefined : Number(index);
}

export function indexNodes({ meshes, transformNodes }: LoadedModel): ModelNodes {
  // The loader's root is the only mesh that comes from nowhere in the file.
  const made = [...meshes.filter(primitiveOf), ...transformNodes].filter((part) => !part.isDisposed());
  const parts = new Set(made.sort((a, b) => a.uniqueId - b.uniqueId));
  const nodes = new Map<number, FileNode<TransformNode>>();
  let root: TransformNode | null | undefined;
  for (const node of parts) {
    const index = nodeIndexOf(node);
    if (index === undefined) continue;
    const above = node.parent as TransformNode | null;
    const parent = above && parts.has(above) ? nodeIndexOf(above) : undefined;
    if (nodes.size === 0) root = meshes[0] && !parts.has(meshes[0]) ? meshes[0] : above;
    // A node's id keeps its first name, which the loader makes up where the file has none.
    nodes.set(index, { node, name: node.id === `node${index}` ? undefined : node.id, parent: parent ?? -1 });
  }
  if (nodes.size === 0) {
    throw new Error(
      "This model has no glTF nodes to bind. Pass what the glTF loader resolved with, before disposing it.",
    );
  }
  if (root?.id === CORRECTION_NAME) root = root.parent as TransformNode | null;
  if (!root) throw new Error("This model has no root node. Load it without `customRootNode: null`.");
  return { root, parts, nodes };
}
