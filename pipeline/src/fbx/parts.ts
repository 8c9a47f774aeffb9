import { limits } from "@animgraph/runtime/authoring";
import type { FBXModelData, FBXSceneData } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import type { Document, Node, vec3 } from "@gltf-transform/core";
import { PastLimit } from "../files/check-size.ts";
import { type Heir, inheritsAsGltf, isUneven, poseOf, scaleSourceOf, stretchedModels } from "./inheritance.ts";
import type { Space } from "./space.ts";

/** One FBX model, and the glTF node that it becomes. */
export interface Part extends Heir {
  readonly parent: Part | undefined;
  readonly node: Node;
  /** Has the model's scale, and carries its mesh and skin: `node`, or its child if the scale is kept apart. */
  readonly scaled: Node;
  readonly restScale: vec3;
}

export interface Conversion {
  readonly fbx: FBXSceneData;
  readonly space: Space;
  readonly document: Document;
  /** By model id, parents first. */
  readonly parts: ReadonlyMap<number, Part>;
}

export function isLimb({ subType }: FBXModelData): boolean {
  return ["LimbNode", "Limb", "Root"].includes(subType);
}

export function hasTriangles({ geometry }: FBXModelData): boolean {
  return geometry !== undefined && geometry.indices.length > 0;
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
  if (wanted.size > limits.joints) {
    const [count, most] = [wanted.size, limits.joints].map((each) => each.toLocaleString("en"));
    throw new PastLimit(`It has ${count} joints and meshes, which is past the limit of ${most}. Export fewer.`);
  }
  const stretched = stretchedModels(fbx);
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const parts = new Map<number, Part>();
  const add = (model: FBXModelData, parent: Part | undefined) => {
    if (!wanted.has(model)) return;
    const scaleSource = scaleSourceOf(model, parent);
    if (isUneven(model.scale) || (scaleSource && stretched.has(scaleSource.model.id))) stretched.add(model.id);
    const keepsScaleApart =
      stretched.has(model.id) && model.children.some((child) => wanted.has(child) && !inheritsAsGltf(child));
    const heir = { model, parent, scaleSource, keepsScaleApart };
    const rest = poseOf(heir, model, (ancestor) => parts.get(ancestor.model.id)!.restScale, space);
    const { translation, rotation, scale } = rest.node;
    const node = document.createNode(model.name).setTranslation(translation).setRotation(rotation).setScale(scale);
    const scaled = keepsScaleApart ? document.createNode(`${model.name}_scale`).setScale(rest.scale) : node;
    if (keepsScaleApart) node.addChild(scaled);
    ((inheritsAsGltf(model) ? parent?.scaled : parent?.node) ?? scene).addChild(node);
    parts.set(model.id, { ...heir, node, scaled, restScale: rest.scale });
  };
  for (const model of fbx.rootModels) add(model, undefined);
  for (const part of parts.values()) for (const child of part.model.children) add(child, part);
  return parts;
}
