import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { FBXModelData, FBXSceneData } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import { computeFBXLocalMatrix } from "@babylonjs/loaders/FBX/interpreter/transform.js";
import type { Accessor, Document, GLTF, Node, TypedArray } from "@gltf-transform/core";
import { inMetres, type Space, toTrs } from "./space.ts";

/** One FBX model, and the glTF node that it becomes. */
export interface Part {
  readonly model: FBXModelData;
  readonly parent: Part | undefined;
  readonly node: Node;
  /** At rest, in glTF's space. */
  readonly local: Matrix;
  readonly world: Matrix;
}

export interface Conversion {
  readonly fbx: FBXSceneData;
  readonly space: Space;
  readonly document: Document;
  /** By model id, parents first. */
  readonly parts: ReadonlyMap<number, Part>;
}

/** The values of a model that clips change. */
export type Placement = Pick<FBXModelData, "translation" | "rotation" | "scale">;

/** Maya's "segment scale compensate": the parent's scale moves the joint and does not resize it. */
export const IGNORES_PARENT_SCALE = 2;

export function isLimb({ subType }: FBXModelData): boolean {
  return ["LimbNode", "Limb", "Root"].includes(subType);
}

export function hasTriangles({ geometry }: FBXModelData): boolean {
  return geometry !== undefined && geometry.indices.length > 0;
}

export function localMatrix(model: FBXModelData, own: Placement, parent: Placement | undefined, space: Space): Matrix {
  const { translation, rotation, scale } = own;
  const local = inMetres(computeFBXLocalMatrix({ ...model, translation, rotation, scale }), space);
  if (!parent) return local.multiply(space.axes);
  if (model.inheritType !== IGNORES_PARENT_SCALE) return local;
  const [x = 1, y = 1, z = 1] = parent.scale.map((part) => 1 / (part || 1));
  return local.multiply(Matrix.Scaling(x, y, z)).setTranslation(local.getTranslation());
}

/** Limbs, meshes and what holds them. Cameras, lights and their targets go, unless the file has nothing else. */
function wantedModels(fbx: FBXSceneData): Set<FBXModelData> {
  const models = [...fbx.rootModels];
  for (const { children } of models) models.push(...children);
  const bones = new Set(fbx.skins.flatMap((skin) => skin.bones.map(({ modelId }) => modelId)));
  const isCore = (model: FBXModelData) => isLimb(model) || hasTriangles(model) || bones.has(model.id);
  const hasCore = models.some(isCore);
  const stagecraft = new Set([...fbx.cameras, ...fbx.lights].map(({ modelId }) => modelId));
  const isLocator = ({ id, subType }: FBXModelData) => subType === "Null" && !stagecraft.has(id);
  const wanted = new Set(models.filter(hasCore ? isCore : isLocator));
  // A locator on the character is a socket for a prop.
  for (const model of wanted) for (const child of model.children.filter(isLocator)) wanted.add(child);
  for (const model of models.toReversed()) if (model.children.some((child) => wanted.has(child))) wanted.add(model);
  return wanted;
}

export function addParts(fbx: FBXSceneData, space: Space, document: Document): Map<number, Part> {
  const wanted = wantedModels(fbx);
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const parts = new Map<number, Part>();
  const add = (model: FBXModelData, parent: Part | undefined) => {
    if (!wanted.has(model)) return;
    const local = localMatrix(model, model, parent?.model, space);
    const { translation, rotation, scale } = toTrs(local);
    const node = document.createNode(model.name).setTranslation(translation).setRotation(rotation).setScale(scale);
    (parent?.node ?? scene).addChild(node);
    parts.set(model.id, { model, parent, node, local, world: parent ? local.multiply(parent.world) : local });
  };
  for (const model of fbx.rootModels) add(model, undefined);
  for (const part of parts.values()) for (const child of part.model.children) add(child, part);
  return parts;
}

export function addAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor(undefined, buffer).setType(type).setArray(array);
}
