import type { Object3D, SkinnedMesh } from "three";
import type { FileNode } from "../binding/fit-rig.ts";

/** What `GLTFLoader`'s `loadAsync` or `parseAsync` resolves with. */
export interface LoadedModel {
  /** The file's default scene. */
  readonly scene: Object3D;
  /** All of the file's scenes. */
  readonly scenes: readonly Object3D[];
  /** Tells which object came from which of the file's nodes. */
  readonly parser: { readonly json: unknown; readonly associations: ReadonlyMap<object, object> };
  /** Where three-vrm's plugin puts the avatar, as `vrm`. */
  readonly userData?: Readonly<Record<string, unknown>>;
}

export interface NodeJson {
  readonly name?: string;
  readonly children?: readonly number[];
  readonly mesh?: number;
  readonly skin?: number;
  readonly camera?: number;
  readonly matrix?: readonly number[];
  readonly translation?: readonly number[];
  readonly rotation?: readonly number[];
  readonly scale?: readonly number[];
  readonly extras?: { readonly name?: unknown };
  readonly extensions?: { readonly KHR_lights_punctual?: unknown };
}

export interface FileJson {
  readonly scene?: number;
  readonly scenes?: readonly { readonly nodes?: readonly number[] }[];
  readonly nodes?: readonly NodeJson[];
  readonly meshes?: readonly { readonly primitives: readonly unknown[] }[];
  readonly skins?: readonly { readonly joints: readonly number[] }[];
}

export interface ObjectNode extends FileNode<Object3D> {
  /** The objects that draw the node's own mesh, one for each primitive. */
  readonly primitives: readonly Object3D[];
  /** The index of its skin in the file. */
  readonly skin: number | undefined;
}

export function isBelow(root: Object3D, node: Object3D | null): boolean {
  while (node && node !== root) node = node.parent;
  return node === root;
}

/** The top nodes of the scene that `root` is. A clone is of the default scene. */
export function topNodesOf(model: LoadedModel, root: Object3D): readonly number[] {
  const json = model.parser.json as FileJson;
  return json.scenes?.[model.scenes.includes(root) ? model.scenes.indexOf(root) : (json.scene ?? 0)]?.nodes ?? [];
}

/** How many children the loader gave an object for the node's own mesh, camera and light. They come first. */
function countParts(json: FileJson, { mesh, camera, extensions }: NodeJson, object: Object3D): number {
  const parts = [mesh, camera, extensions?.KHR_lights_punctual].filter((part) => part !== undefined).length;
  if ("isBone" in object || parts > 1) return parts;
  if ("isLight" in object) return "target" in object ? 1 : 0;
  const primitives = json.meshes?.[mesh ?? -1]?.primitives.length ?? 0;
  return primitives > 1 ? primitives : 0;
}

/**
 * Gives the index of the node that the loader made an object for, if it can be trusted. Older loaders give all copies
 * of a mesh the index of its last node.
 */
function nodeIndices({ parser }: LoadedModel): (object: Object3D) => number | undefined {
  const uses = new Map<number | undefined, number>();
  for (const { mesh } of (parser.json as FileJson).nodes ?? []) uses.set(mesh, (uses.get(mesh) ?? 0) + 1);
  return (object) => {
    const { nodes, meshes } = (parser.associations.get(object) ?? {}) as { nodes?: number; meshes?: number };
    return meshes !== undefined && uses.get(meshes)! > 1 ? undefined : nodes;
  };
}

/**
 * Finds the file's nodes among `top`, the children of one of its scenes or of a clone, and below them.
 * The loader's associations cover no clone, and only one scene of several. Without them, a node is the first of its
 * siblings with its name from the file, which `userData` keeps: the loader and `clone` both keep the file's order.
 */
export function indexNodes(model: LoadedModel, root: Object3D, top: readonly Object3D[]): Map<number, ObjectNode> {
  const json = model.parser.json as FileJson;
  const indexOf = nodeIndices(model);
  const nodes = new Map<number, ObjectNode>();
  const queue = [{ parent: -1, indices: topNodesOf(model, root), objects: [...top] }];
  for (const { parent, indices, objects } of queue) {
    for (const index of indices) {
      const described = json.nodes?.[index] ?? {};
      const label = described.extras?.name ?? (described.name || undefined);
      const isLabelled = ({ userData }: Object3D) => typeof label !== "string" || userData.name === label;
      const at = objects.findIndex((each) => (indexOf(each) ?? (isLabelled(each) ? index : -1)) === index);
      const node = objects[at];
      if (!node) continue;
      objects.splice(at, 1);
      const parts = node.children
        .slice(0, countParts(json, described, node))
        .filter((part) => indexOf(part) === undefined);
      const drawn = [node, ...parts.flatMap((part) => ("isGroup" in part ? part.children : part))];
      const primitives = drawn.filter((each) => "geometry" in each);
      nodes.set(index, { node, name: described.name ?? "", parent, primitives, skin: described.skin });
      queue.push({
        parent: index,
        indices: described.children ?? [],
        objects: node.children.filter((child) => !parts.includes(child)),
      });
    }
  }
  return nodes;
}

/** The skinned meshes among a model's nodes, each with the index of its skin in the file. */
export function findSkinnedMeshes(nodes: ReadonlyMap<number, ObjectNode>): Map<SkinnedMesh, number> {
  const skinned = new Map<SkinnedMesh, number>();
  for (const { primitives, skin } of nodes.values()) {
    for (const mesh of primitives as SkinnedMesh[]) if (skin !== undefined && mesh.skeleton) skinned.set(mesh, skin);
  }
  return skinned;
}
