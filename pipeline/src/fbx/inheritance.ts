// FBX has three ways for a model to take on its parent's scale, and glTF has only the second:
// 0, along the model's own axes; 1, along the parent's axes; 2, not at all (Maya's "segment scale compensate").
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { evaluateLayeredChannel } from "@babylonjs/loaders/FBX/interpreter/animation.js";
import type { FBXModelData, FBXSceneData } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import { computeFBXLocalMatrix } from "@babylonjs/loaders/FBX/interpreter/transform.js";
import type { vec3 } from "@gltf-transform/core";
import { type Space, toTrs, type Trs } from "./space.ts";

const [ALONG_OWN_AXES, NOT_AT_ALL] = [0, 2];
const UNSCALED: vec3 = [1, 1, 1];
/** Axes whose scales differ by less than this share are scaled evenly. */
const EVEN = 1e-3;

/** The values of a model that clips change. */
export type Placement = Pick<FBXModelData, "translation" | "rotation" | "scale">;

export interface Heir {
  readonly model: FBXModelData;
  readonly parent: Heir | undefined;
  /** The ancestor whose scale multiplies this model's own. */
  readonly scaleSource: Heir | undefined;
  /** Undoing an uneven scale in a child takes a shear, which glTF lacks. Such a scale goes on a node of its own. */
  readonly keepsScaleApart: boolean;
}

export function inheritsAsGltf({ inheritType }: FBXModelData): boolean {
  return inheritType !== ALONG_OWN_AXES && inheritType !== NOT_AT_ALL;
}

export function scaleSourceOf(model: FBXModelData, parent: Heir | undefined): Heir | undefined {
  if (inheritsAsGltf(model)) return undefined;
  return model.inheritType === ALONG_OWN_AXES ? parent : parent?.scaleSource;
}

export function isUneven(scale: readonly number[]): boolean {
  return Math.max(...scale) - Math.min(...scale) > EVEN * Math.max(...scale.map(Math.abs));
}

/** The ids of the models that some take scales unevenly. */
export function stretchedModels({ animations }: FBXSceneData): Set<number> {
  const stretched = new Set<number>();
  for (const { curveNodes } of animations) {
    for (const curveNode of curveNodes.filter(({ type }) => type === "S")) {
      const alone = [{ ...curveNode, layerIndex: 0 }];
      const isUnevenAt = ({ time }: { time: number }) =>
        isUneven(evaluateLayeredChannel(alone, [], "S", UNSCALED, 0, time));
      if (curveNode.curves.some(({ keys }) => keys.some(isUnevenAt))) stretched.add(curveNode.targetModelId);
    }
  }
  return stretched;
}

/** A model's scale with what it inherits along its own axes, and the transform of its glTF node. */
export interface Pose {
  readonly scale: vec3;
  readonly node: Trs;
}

const product = (a: vec3, b: vec3): vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];

/** `scaleOf` gives the `scale` of each ancestor's pose at the same moment. */
export function poseOf(heir: Heir, own: Placement, scaleOf: (ancestor: Heir) => vec3, space: Space): Pose {
  const { model, parent, scaleSource, keepsScaleApart } = heir;
  const scale = scaleSource ? product(own.scale, scaleOf(scaleSource)) : own.scale;
  const turned = computeFBXLocalMatrix({
    ...model,
    translation: own.translation,
    rotation: own.rotation,
    scale: UNSCALED,
  });
  const pivot = Vector3.FromArray(model.scalingPivot);
  const position = Vector3.TransformCoordinates(pivot.subtract(pivot.multiplyByFloats(...own.scale)), turned);

  let size = keepsScaleApart ? UNSCALED : scale;
  if (parent && !inheritsAsGltf(model)) {
    const [x, y, z] = scaleOf(parent);
    if (parent.keepsScaleApart) position.copyFrom(position.multiplyByFloats(x, y, z));
    else size = product(size, [1 / (x || 1), 1 / (y || 1), 1 / (z || 1)]);
  }
  const local = Matrix.Scaling(...size)
    .multiply(turned)
    .setTranslation(position.scaleInPlace(space.metresPerUnit));
  return { scale, node: toTrs(parent ? local : local.multiply(space.axes)) };
}
