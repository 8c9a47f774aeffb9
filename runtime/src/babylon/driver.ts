import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { CORRECTION_NAME, type Driver } from "../binding/binding.ts";
import type { WorldMotion } from "../binding/engine-binding.ts";
import { type FileNode, refuseMisfit } from "../binding/fit-rig.ts";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { type Undo, undoAll } from "../binding/override.ts";
import type { ModelHooks } from "../binding/shown-model.ts";
import { normalize, TURN, transformStep } from "../binding/world-motion.ts";
import { quote } from "../format/diagnostics.ts";
import type { RootMotion } from "../graph/instance/instance.ts";
import type { Correction } from "../rig/correction.ts";
import type { Morph, Rig } from "../rig/rig.ts";
import { type ClonedModel, findCorrection, pairWithClone } from "./clones.ts";
import { indexNodes, isSkinned, type LoadedModel, type ModelNodes, skinIndexOf } from "./gltf-nodes.ts";
import { LazyNodes } from "./lazy-nodes.ts";
import { findMorphedMeshes } from "./morphed-meshes.ts";
import { takeSkins } from "./skins.ts";

const placement = /* @__PURE__ */ new Matrix();
const shift = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const turned = [0.5, 0.5, 0.5, 0.5];
const heading = /* @__PURE__ */ new Quaternion();

/** A game may have turned a node by Euler angles, which leaves it without a quaternion. */
function rotationOf(node: TransformNode): Quaternion {
  return (node.rotationQuaternion ??= node.rotation.toQuaternion());
}

function isDeformed(node: TransformNode): node is AbstractMesh {
  const { skeleton, morphTargetManager } = node as Mesh;
  return Boolean(skeleton ?? morphTargetManager);
}

function refuseSharedMorphs(name: string, original: Mesh): never {
  const fix = original.isAnInstance
    ? "Give the glTF loader the option `createInstances: false`."
    : "Give instantiateModelsToScene the option `doNotInstantiate: (node) => Boolean(node.morphTargetManager)`.";
  throw new Error(`The mesh ${quote(name)} is an instance, so it cannot have morph weights of its own. ${fix}`);
}

export class BabylonDriver implements Driver<TransformNode, MorphTarget, Vector3, Quaternion> {
  readonly root: TransformNode;
  readonly nodes = new Map<number, FileNode<TransformNode>>();
  private readonly original: ModelNodes;
  /** For each node that the loader made, the one to move: itself, or its copy in the clone. */
  private readonly moved: ReadonlyMap<TransformNode, TransformNode>;
  private readonly clips: LoadedModel["animationGroups"];
  private correction: TransformNode | undefined;
  private readonly motion = { translation: new Vector3(), rotation: new Quaternion() };

  constructor(model: LoadedModel, clone: ClonedModel | undefined) {
    const original = indexNodes(model);
    this.original = original;
    this.moved = clone
      ? pairWithClone(original, clone)
      : new Map([original.root, ...original.parts].map((node) => [node, node]));
    this.root = this.moved.get(original.root)!;
    this.clips = (clone ?? model).animationGroups;
    for (const [index, found] of original.nodes) {
      const node = this.moved.get(found.node);
      if (node) this.nodes.set(index, { ...found, node });
    }
  }

  findTargets(morphs: readonly Morph[]): MorphTarget[][] {
    const meshes = findMorphedMeshes(this.original, morphs);
    return morphs.map(({ name, node, target }) =>
      (meshes.get(node) ?? []).flatMap((original) => {
        const mesh = this.moved.get(original) as Mesh | undefined;
        if (mesh?.isAnInstance) refuseSharedMorphs(mesh.name, original);
        const manager = mesh?.morphTargetManager;
        if (manager && target >= manager.numTargets) refuseMisfit(`node ${node} has no morph ${quote(name)}`);
        return manager?.getTarget(target) ?? [];
      }),
    );
  }

  takeOver(rig: Rig): Undo {
    const { root } = this;
    this.stopClips(rig);
    const own = new Set(this.moved.values());
    const correction = findCorrection(root) ?? new TransformNode(CORRECTION_NAME, root.getScene());
    for (const child of root.getChildTransformNodes(true)) if (own.has(child)) child.parent = correction;
    correction.parent = root;
    this.correction = correction;
    return () => {
      if (correction.isDisposed()) return;
      for (const child of correction.getChildren()) child.parent = root;
      correction.dispose();
    };
  }

  saveJoint(node: TransformNode): Undo {
    const [position, scaling] = [node.position.clone(), node.scaling.clone()];
    const [angles, quaternion] = [node.rotation.clone(), node.rotationQuaternion?.clone()];
    return () => {
      node.position.copyFrom(position);
      node.scaling.copyFrom(scaling);
      if (quaternion) rotationOf(node).copyFrom(quaternion);
      else node.rotation = angles;
      node.markAsDirty();
    };
  }

  saveTarget(target: MorphTarget): Undo {
    const { influence } = target;
    return () => {
      target.influence = influence;
    };
  }

  correct({ scale, rotation }: Correction): void {
    this.correction!.scaling.setAll(scale);
    rotationOf(this.correction!).set(...rotation);
    this.correction!.markAsDirty();
  }

  checkAlive(): void {
    if (this.root.isDisposed()) throw new Error("This binding's model was disposed. Dispose the binding too.");
  }

  readJoint(node: TransformNode, local: Float32Array): void {
    node.position.toArray(local);
    (node.rotationQuaternion ?? Quaternion.FromEulerVectorToRef(node.rotation, turn)).toArray(local, 3);
    node.scaling.toArray(local, 7);
  }

  writeJoint(node: TransformNode, local: Float32Array): void {
    Vector3.FromArrayToRef(local, 0, node.position);
    Quaternion.FromArrayToRef(local, 3, rotationOf(node));
    Vector3.FromArrayToRef(local, 7, node.scaling);
    node.markAsDirty();
  }

  findAnchors(): Set<TransformNode> {
    const anchors = new Set<TransformNode>();
    for (const mesh of this.findSkinnedMeshes().keys()) {
      const aboveBones = mesh.skeleton!.getChildren().map((top) => top.getTransformNode()?.parent);
      for (const start of [mesh, ...aboveBones])
        for (let node = start; node; node = node.parent) anchors.add(node as TransformNode);
    }
    return anchors;
  }

  hook(joints: JointNodes<TransformNode>): ModelHooks {
    const deformed = [...this.moved.values()].filter(isDeformed);
    const { skins, release } = takeSkins(joints, [...this.findSkinnedMeshes().keys()], deformed);
    const nodes = new LazyNodes(joints);
    return {
      skins: skins.map(({ shown }) => shown),
      outdate() {
        nodes.outdateWorlds();
        for (let at = 0; at < skins.length; at++) skins[at]!.outdate();
      },
      release: undoAll([release, () => nodes.release()]),
    };
  }

  areMorphsSkinned(): boolean {
    return [...this.moved.values()].filter(isDeformed).every(isSkinned);
  }

  readMorph(target: MorphTarget): number {
    return target.influence;
  }

  writeMorphs(targets: readonly (readonly MorphTarget[])[], weights: Float32Array): void {
    for (let morph = 0; morph < targets.length; morph++) {
      const ofMorph = targets[morph]!;
      for (let at = 0; at < ofMorph.length; at++) ofMorph[at]!.influence = weights[morph]!;
    }
  }

  /** The skinned meshes to draw, each with the index of its skin in the file. */
  findSkinnedMeshes(): Map<AbstractMesh, number> {
    const skinned = new Map<AbstractMesh, number>();
    for (const [original, mesh] of this.moved) {
      const skin = skinIndexOf(original);
      if (skin !== undefined && (mesh as AbstractMesh).skeleton) skinned.set(mesh as AbstractMesh, skin);
    }
    return skinned;
  }

  move(motion: RootMotion): void {
    this.checkAlive();
    const { position, rotation, rotationQuaternion, scaling } = this.root;
    const facing = rotationQuaternion ?? Quaternion.FromEulerVectorToRef(rotation, heading);
    const step = transformStep(motion, Matrix.ComposeToRef(scaling, facing, position, placement).m);
    position.addInPlace(Vector3.FromArrayToRef(step, 0, shift));
    Quaternion.FromArrayToRef(step, TURN, turn).multiplyInPlace(facing).toArray(turned);
    normalize(turned);
    Quaternion.FromArrayToRef(turned, 0, facing);
    // A quaternion would override the Euler angles of a game that steers by them.
    if (!rotationQuaternion) facing.toEulerAnglesToRef(rotation);
    this.root.markAsDirty();
  }

  toWorld(motion: RootMotion): WorldMotion<Vector3, Quaternion> {
    const step = transformStep(motion, this.worldMatrix());
    Vector3.FromArrayToRef(step, 0, this.motion.translation);
    Quaternion.FromArrayToRef(step, TURN, this.motion.rotation);
    return this.motion;
  }

  worldMatrix(): ArrayLike<number> {
    this.checkAlive();
    return this.root.computeWorldMatrix(true).m;
  }

  newVector(): Vector3 {
    return new Vector3();
  }

  /** The loader plays the file's first clip. A morph that no graph drives would stay where that left it, in mid-blink. */
  private stopClips({ morphs }: Rig): void {
    const playing = this.clips.flatMap((clip) => clip.animatables).flatMap((each) => each.getAnimations());
    const left = new Map<unknown, unknown>(playing.map(({ target, currentValue }) => [target, currentValue]));
    for (const clip of this.clips) clip.stop();
    for (const [morph, targets] of this.findTargets(morphs).entries()) {
      for (const target of targets) if (left.get(target) === target.influence) target.influence = morphs[morph]!.bind;
    }
  }
}
