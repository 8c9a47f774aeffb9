import { type Bone, Group, Matrix4, type Mesh, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from "three";
import { CORRECTION_NAME, type Driver } from "../binding/binding.ts";
import type { WorldMotion } from "../binding/engine-binding.ts";
import { refuseMisfit } from "../binding/fit-rig.ts";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { override, type Undo, undoAll } from "../binding/override.ts";
import type { ModelHooks } from "../binding/shown-model.ts";
import { normalize, TURN, transformStep } from "../binding/world-motion.ts";
import { quote } from "../format/diagnostics.ts";
import type { RootMotion } from "../graph/instance/instance.ts";
import type { Correction } from "../rig/correction.ts";
import type { Morph } from "../rig/rig.ts";
import { findSkinnedMeshes, indexNodes, isBelow, type LoadedModel, type ObjectNode } from "./gltf-nodes.ts";
import { LazyNodes } from "./lazy-nodes.ts";
import { findRearranged } from "./named-nodes.ts";
import { takeSkins } from "./skins.ts";

export interface Target {
  readonly influences: number[];
  readonly index: number;
}

const placement = /* @__PURE__ */ new Matrix4();
const shift = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const scaling = /* @__PURE__ */ new Vector3();
const turned = [0.5, 0.5, 0.5, 0.5];

/** A game may have turned off the update that three.js does before each frame. */
function refresh(node: Object3D): void {
  if (!node.matrixAutoUpdate) node.updateMatrix();
}

/** A bound model has this node, and so has a clone made of it meanwhile. */
export function findCorrection(root: Object3D): Object3D | undefined {
  return root.children.find(({ name }) => name === CORRECTION_NAME);
}

export class ThreeDriver implements Driver<Object3D, Target, Vector3, Quaternion> {
  readonly root: Object3D;
  readonly nodes: ReadonlyMap<number, ObjectNode>;
  private readonly correction: Object3D;
  /** The correction's parent: the root, unless the game has put groups of its own between that and the skeleton. */
  private readonly holder: Object3D;
  private readonly targets = new Map<Object3D, Target[]>();
  private readonly motion = { translation: new Vector3(), rotation: new Quaternion() };

  constructor(model: LoadedModel, root: Object3D) {
    const top = findCorrection(root) ?? root;
    const inPlace = { nodes: indexNodes(model, root, top.children), top };
    const found = findRearranged(model, root, inPlace.nodes) ?? inPlace;
    const isCopied = found.top !== root && found.top.name === CORRECTION_NAME;
    this.root = root;
    this.nodes = found.nodes;
    this.correction = isCopied ? found.top : new Group();
    this.holder = isCopied ? found.top.parent! : found.top;
  }

  findTargets(morphs: readonly Morph[]): Target[][] {
    return morphs.map((morph) => this.findMorph(morph));
  }

  takeOver(): Undo {
    const { root, holder, correction } = this;
    const nodes = [...this.nodes.values()];
    const skinned = nodes.flatMap(({ primitives }) => primitives).filter((mesh) => "isSkinnedMesh" in mesh);
    if (skinned.some((mesh) => !isBelow(root, (mesh as SkinnedMesh).skeleton?.bones[0] ?? mesh))) {
      throw new Error(
        "This model's skin follows another model's bones. Clone it with SkeletonUtils.clone, not .clone().",
      );
    }
    const order = [...holder.children];
    if (!correction.parent) {
      correction.name = CORRECTION_NAME;
      correction.matrixAutoUpdate = false;
      for (const { node } of nodes) if (node.parent === holder) correction.add(node);
      holder.add(correction);
    }
    // React takes a child off the parent that it gave it.
    const remove = holder.remove.bind(holder);
    const undo = override(holder, {
      remove(...children) {
        for (const child of children) correction.remove(child);
        return remove(...children);
      },
    });
    return () => {
      undo();
      for (const child of correction.children.slice()) holder.add(child);
      correction.removeFromParent();
      const rank = (child: Object3D) => (order.includes(child) ? order.indexOf(child) : order.length);
      holder.children.sort((a, b) => rank(a) - rank(b));
    };
  }

  saveJoint(node: Object3D): Undo {
    const saved = Float64Array.of(...node.position, ...node.quaternion, ...node.scale);
    return () => this.writeJoint(node, saved);
  }

  saveTarget({ influences, index }: Target): Undo {
    const weight = influences[index]!;
    return () => {
      influences[index] = weight;
    };
  }

  correct({ scale, rotation }: Correction): void {
    this.correction.scale.setScalar(scale);
    this.correction.quaternion.set(...rotation);
    refresh(this.correction);
  }

  readJoint(node: Object3D, local: Float32Array): void {
    const { position, quaternion, scale, matrix } = node;
    // With the update off, the game may have set the matrix alone.
    const isApart = !node.matrixAutoUpdate && !placement.compose(position, quaternion, scale).equals(matrix);
    if (isApart) matrix.decompose(shift, turn, scaling);
    const t = isApart ? shift : position;
    const r = isApart ? turn : quaternion;
    const s = isApart ? scaling : scale;
    local[0] = t.x;
    local[1] = t.y;
    local[2] = t.z;
    local[3] = r.x;
    local[4] = r.y;
    local[5] = r.z;
    local[6] = r.w;
    local[7] = s.x;
    local[8] = s.y;
    local[9] = s.z;
  }

  writeJoint(node: Object3D, local: ArrayLike<number>): void {
    node.position.fromArray(local);
    node.quaternion.fromArray(local, 3);
    node.scale.fromArray(local, 7);
    refresh(node);
  }

  findAnchors(): Set<Object3D> {
    const anchors = new Set<Object3D>();
    for (const { node, primitives } of this.nodes.values()) {
      // These have more to update than a world matrix.
      if (![node, ...primitives].some((each) => "isSkinnedMesh" in each) && !("isCamera" in node)) continue;
      anchors.add(node);
      node.traverseAncestors((above) => anchors.add(above));
    }
    return anchors;
  }

  hook(joints: JointNodes<Object3D>): ModelHooks {
    this.correction.updateWorldMatrix(true, false);
    const nodes = new LazyNodes(joints, this.correction, (node) => {
      for (const skin of skins) if (skin.skeleton.bones.includes(node as Bone)) skin.giveBack();
    });
    const { skins, release } = takeSkins(nodes, [...findSkinnedMeshes(this.nodes).keys()]);
    return { skins: skins.map(({ shown }) => shown), release: undoAll([release, () => nodes.release()]) };
  }

  areMorphsSkinned(): boolean {
    return [...this.targets].every(([mesh, targets]) => targets.length === 0 || "isSkinnedMesh" in mesh);
  }

  readMorph({ influences, index }: Target): number {
    return influences[index]!;
  }

  writeMorphs(targets: readonly (readonly Target[])[], weights: Float32Array): void {
    for (let morph = 0; morph < targets.length; morph++) {
      const ofMorph = targets[morph]!;
      for (let at = 0; at < ofMorph.length; at++) ofMorph[at]!.influences[ofMorph[at]!.index] = weights[morph]!;
    }
  }

  move(motion: RootMotion): void {
    const { position, quaternion, scale } = this.root;
    const step = transformStep(motion, placement.compose(position, quaternion, scale).elements);
    position.add(shift.fromArray(step));
    turn.fromArray(step, TURN).multiply(quaternion).toArray(turned);
    normalize(turned);
    quaternion.fromArray(turned);
    refresh(this.root);
  }

  toWorld(motion: RootMotion): WorldMotion<Vector3, Quaternion> {
    const step = transformStep(motion, this.worldMatrix());
    this.motion.translation.fromArray(step);
    this.motion.rotation.fromArray(step, TURN);
    return this.motion;
  }

  worldMatrix(): ArrayLike<number> {
    this.root.updateWorldMatrix(true, false);
    return this.root.matrixWorld.elements;
  }

  newVector(): Vector3 {
    return new Vector3();
  }

  protected findMorph({ name, node, target }: Morph): Target[] {
    const primitives = this.nodes.get(node)?.primitives ?? [];
    const found = primitives.flatMap((primitive) => this.targetsOf(primitive)[target] ?? []);
    if (found.length === 0 && primitives.length > 0) refuseMisfit(`node ${node} has no morph ${quote(name)}`);
    return found;
  }

  /** The same objects at each call, so that a target's first weight is saved only once. */
  protected targetsOf(primitive: Object3D): Target[] {
    const influences = (primitive as Mesh).morphTargetInfluences ?? [];
    const targets = this.targets.get(primitive) ?? influences.map((_, index) => ({ influences, index }));
    this.targets.set(primitive, targets);
    return targets;
  }
}
