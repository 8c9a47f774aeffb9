import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Instance } from "../index.ts";
import { findMorphTargets, indexNodes } from "./gltf-nodes.ts";

/** A glTF file as Babylon.js has loaded it: what `ImportMeshAsync` or `LoadAssetContainerAsync` resolves with. */
export interface LoadedModel {
  readonly meshes: readonly TransformNode[];
  readonly animationGroups: readonly AnimationGroup[];
}

/** Shows one instance on one model. */
export interface ModelBinding {
  /** The loader's root node. Move, turn, scale or parent it to place the character. */
  readonly root: TransformNode;
  /** The joints' nodes, in the rig's order. A joint outside the file's default scene has none. */
  readonly joints: readonly (TransformNode | undefined)[];
  /** Writes the instance's current joints and morph weights to the model. */
  applyPose(): void;
  /** Moves and turns `root` by the last update's root motion. Call it once after each update, or never. */
  applyRootMotion(): void;
  /** Lets go of the model, which keeps its last pose. Disposes neither the model nor the instance. */
  dispose(): void;
}

/**
 * Binds an instance to a model loaded from the same file as its rig, and stops the model's own animations.
 * Nodes are found by their index in the file, and the scene may have either handedness.
 *
 * @example
 * const binding = bindModel(hero, await ImportMeshAsync("hero.glb", scene));
 * scene.onBeforeRenderObservable.add(() => {
 *   hero.update(engine.getDeltaTime() / 1000);
 *   binding.applyPose();
 *   binding.applyRootMotion();
 * });
 */
export function bindModel(instance: Instance, model: LoadedModel): ModelBinding {
  const root = model.meshes[0];
  const nodes = root ? indexNodes(root) : new Map<number, TransformNode>();
  if (!root || nodes.size === 0) {
    throw new Error("This model has no glTF nodes to bind. Pass what the glTF loader returned, and bind it only once.");
  }
  const { rig } = instance.graph;
  const joints = rig.joints.map((joint) => nodes.get(joint.node));
  if (joints.length > 0 && !joints.some(Boolean)) {
    throw new Error("This model has none of the rig's joints. Load the same file that readGltf was given.");
  }
  for (const group of model.animationGroups) group.stop();
  return new Binding(instance, root, joints, findMorphTargets(root, nodes, rig.morphs));
}

const FLOATS_PER_JOINT = 10;
const step = new Vector3();
const turn = new Quaternion();

class Binding implements ModelBinding {
  readonly root: TransformNode;
  readonly joints: readonly (TransformNode | undefined)[];
  readonly #instance: Instance;
  readonly #morphTargets: readonly MorphTarget[][];
  /** Carries the document's `scale`, `up` and `facing`, which leaves `root` to the game. */
  readonly #correction: TransformNode;

  constructor(instance: Instance, root: TransformNode, joints: Binding["joints"], morphTargets: MorphTarget[][]) {
    this.root = root;
    this.joints = joints;
    this.#instance = instance;
    this.#morphTargets = morphTargets;
    this.#correction = new TransformNode("animgraph correction", root.getScene());
    moveChildren(root, this.#correction);
    this.#correction.parent = root;
  }

  applyPose(): void {
    this.#checkAlive();
    const { scale, rotation } = this.#instance.graph.correction;
    this.#correction.scaling.setAll(scale);
    Quaternion.FromArrayToRef(rotation, 0, rotationOf(this.#correction));

    const pose = this.#instance.localPose();
    for (let index = 0; index < this.joints.length; index++) {
      const node = this.joints[index];
      if (!node) continue;
      const at = index * FLOATS_PER_JOINT;
      node.position.fromArray(pose, at);
      Quaternion.FromArrayToRef(pose, at + 3, rotationOf(node));
      node.scaling.fromArray(pose, at + 7);
      node.markAsDirty();
    }

    const weights = this.#instance.morphWeights();
    for (let index = 0; index < weights.length; index++) {
      for (const target of this.#morphTargets[index] ?? []) target.influence = weights[index] ?? 0;
    }
  }

  applyRootMotion(): void {
    this.#checkAlive();
    const { t, r } = this.#instance.rootMotion;
    const { position, scaling } = this.root;
    const rotation = rotationOf(this.root);
    position.addInPlace(step.fromArray(t).multiplyInPlace(scaling).applyRotationQuaternionInPlace(rotation));

    // In a left-handed scene the root's scaling is a mirror, which a turn has to pass through.
    const x = Math.sign(scaling.x);
    const y = Math.sign(scaling.y);
    const z = Math.sign(scaling.z);
    Quaternion.FromArrayToRef(r, 0, turn);
    turn.set(turn.x * y * z, turn.y * x * z, turn.z * x * y, turn.w);
    rotation.multiplyInPlace(turn).normalize();
  }

  dispose(): void {
    if (this.#correction.isDisposed()) return;
    moveChildren(this.#correction, this.root);
    this.#correction.dispose();
  }

  #checkAlive() {
    if (this.#correction.isDisposed()) throw new Error("This binding or its model was disposed. Call bindModel again.");
  }
}

/** A game may have turned a node by Euler angles, which leaves it without a quaternion. */
function rotationOf(node: TransformNode): Quaternion {
  return (node.rotationQuaternion ??= node.rotation.toQuaternion());
}

function moveChildren(from: Node, to: Node) {
  for (const child of from.getChildren()) child.parent = to;
}
