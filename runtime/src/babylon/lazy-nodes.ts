import { Matrix, type Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { BOUND, subclassing, type Undo } from "../binding/override.ts";
import type { Frame } from "../binding/shown-pose.ts";
import { MATRIX_FLOATS } from "../rig/matrices.ts";
import { LOCAL_POSE_STRIDE } from "../rig/pose-space.ts";

/** A joint whose node gets its transform when that is read, and its world matrix without asking the nodes above. */
interface LazyJoint {
  readonly model: LazyNodes;
  readonly index: number;
  readonly node: TransformNode;
  readonly parent: LazyJoint | undefined;
  /** The nearest node above it that Babylon.js computes. */
  readonly anchor: Node;
  /** Of the pose that its world matrix was computed from, or -1. */
  revision: number;
  undo?: Undo;
}

const local = /* @__PURE__ */ new Float32Array(LOCAL_POSE_STRIDE);
const relative = /* @__PURE__ */ new Matrix();

function wake({ model, index }: LazyJoint): void {
  model.joints.wake(index);
}

const makeLazy = /* @__PURE__ */ subclassing(
  (Base: typeof TransformNode) =>
    class extends Base {
      declare [BOUND]: LazyJoint;

      override get position(): Vector3 {
        wake(this[BOUND]);
        return super.position;
      }

      override set position(value) {
        wake(this[BOUND]);
        super.position = value;
      }

      override get rotation(): Vector3 {
        wake(this[BOUND]);
        return super.rotation;
      }

      override set rotation(value) {
        wake(this[BOUND]);
        super.rotation = value;
      }

      override get rotationQuaternion(): Quaternion | null {
        wake(this[BOUND]);
        return super.rotationQuaternion;
      }

      override set rotationQuaternion(value) {
        wake(this[BOUND]);
        super.rotationQuaternion = value;
      }

      override get scaling(): Vector3 {
        wake(this[BOUND]);
        return super.scaling;
      }

      override set scaling(value) {
        wake(this[BOUND]);
        super.scaling = value;
      }

      override get parent(): Node | null {
        return this._parentNode;
      }

      override set parent(value) {
        if (value !== this._parentNode) this[BOUND].model.giveBack(this[BOUND].index);
        super.parent = value;
      }

      override setPivotMatrix(matrix: Matrix, postMultiply?: boolean): TransformNode {
        this[BOUND].model.giveBack(this[BOUND].index);
        return super.setPivotMatrix(matrix, postMultiply);
      }

      override computeWorldMatrix(force?: boolean, camera?: Camera | null): Matrix {
        if (this[BOUND].model.ready(this[BOUND])) this._isDirty = true;
        return super.computeWorldMatrix(force, camera);
      }

      override isSynchronized(): boolean {
        return false;
      }

      /** It would stop at the first node that is dirty, and sleeping ones stay so. */
      override markAsDirty(property?: string): Node {
        this[BOUND].model.outdateWorlds();
        return super.markAsDirty(property);
      }

      override clone(...settings: Parameters<TransformNode["clone"]>): TransformNode | null {
        return this[BOUND].model.joints.peek(() => super.clone(...settings));
      }

      protected override _getEffectiveParent(): Node | null {
        const { model, parent } = this[BOUND];
        return parent ? (model.standIn.standFor(parent) as unknown as Node) : this._parentNode;
      }
    },
);

/** What Babylon.js asks of a node's parent, answered from the pose. */
class ParentStandIn {
  _nonUniformScaling = false;
  private joint!: LazyJoint;
  private readonly world = new Matrix();

  standFor(joint: LazyJoint): this {
    this.joint = joint;
    return this;
  }

  computeWorldMatrix(force: boolean): void {
    this.joint.anchor.computeWorldMatrix(force);
  }

  getWorldMatrix(): Matrix {
    const { model, index, anchor } = this.joint;
    const { pose } = model.joints;
    const above = anchor.getWorldMatrix();
    Matrix.FromArrayToRef(pose.models(model.frame), index * MATRIX_FLOATS, relative).multiplyToRef(above, this.world);
    let isUneven = (anchor as TransformNode).nonUniformScaling;
    for (let joint: LazyJoint | undefined = this.joint; joint && !isUneven; joint = joint.parent) {
      pose.read(joint.index, local);
      const x = Math.abs(local[7]!);
      isUneven = Math.abs(x - Math.abs(local[8]!)) + Math.abs(x - Math.abs(local[9]!)) > 1e-6;
    }
    this._nonUniformScaling = isUneven;
    return this.world;
  }
}

/** Lets a model's joints sleep, but for the anchors. */
export class LazyNodes {
  readonly joints: JointNodes<TransformNode>;
  /** Gives each joint's matrix relative to its anchor. */
  readonly frame: Frame;
  readonly standIn = new ParentStandIn();
  private readonly lazy: (LazyJoint | undefined)[] = [];
  /** The first `computedCount` have a world matrix that Babylon.js takes to be good. */
  private readonly computed: LazyJoint[] = [];
  private computedCount = 0;

  constructor(joints: JointNodes<TransformNode>) {
    const { nodes, anchors, pose } = joints;
    this.joints = joints;
    for (const [index, node] of nodes.entries()) {
      const parent = this.lazy[pose.space.rig.joints[index]!.parent];
      if (!node || anchors.includes(index)) continue;
      const joint: LazyJoint = {
        model: this,
        index,
        node,
        parent,
        anchor: parent?.anchor ?? node.parent!,
        revision: -1,
      };
      node.markAsDirty();
      joint.undo = makeLazy(node, (this.lazy[index] = joint));
    }
    this.frame = pose.frame(
      "local",
      this.lazy.flatMap((joint) => (joint?.parent ? [] : (joint?.index ?? []))),
    );
  }

  /** Readies a node to compute its world matrix, and returns whether the pose has changed since it last did. */
  ready(joint: LazyJoint): boolean {
    const { joints } = this;
    joints.pose.use();
    joints.followUpFrom(joint.index);
    if (joint.revision === joints.pose.revision) return false;
    joints.refresh(joint.index);
    if (joint.revision < 0) this.computed[this.computedCount++] = joint;
    joint.revision = joints.pose.revision;
    return true;
  }

  /** Has the nodes that were computed, and all that hangs from them, ask again. */
  outdateWorlds(): void {
    const count = this.computedCount;
    if (count === 0 || this.joints.isPeeking) return;
    this.computedCount = 0;
    for (let at = 0; at < count; at++) {
      this.computed[at]!.revision = -1;
      this.computed[at]!.node.markAsDirty();
    }
  }

  /** Lets Babylon.js compute a joint and all below it again, once the game has moved it to another parent or the like. */
  giveBack(first: number): void {
    for (let index = first; index < this.joints.endOf(first); index++) {
      if (this.lazy[index]) this.joints.wake(index);
      this.lazy[index]?.undo?.();
      this.lazy[index] = undefined;
    }
  }

  release(): void {
    for (const joint of this.lazy) joint?.undo?.();
  }
}
