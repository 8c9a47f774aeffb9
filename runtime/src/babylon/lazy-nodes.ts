import { Matrix, type Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { BOUND, subclassing, type Undo } from "../binding/override.ts";
import type { Frame } from "../binding/shown-pose.ts";
import { MATRIX_FLOATS } from "../rig/matrices.ts";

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

const relative = /* @__PURE__ */ new Matrix();

/** Members of a node that Babylon.js declares private. */
interface WorldNotes {
  readonly _absolutePosition: Vector3;
  _isAbsoluteSynced: boolean;
}

/** Whether a matrix stretches some directions more than others, so that shaders must correct normals. */
function isUneven({ m }: Matrix): boolean {
  const x = m[0]! * m[0]! + m[1]! * m[1]! + m[2]! * m[2]!;
  const y = m[4]! * m[4]! + m[5]! * m[5]! + m[6]! * m[6]!;
  const z = m[8]! * m[8]! + m[9]! * m[9]! + m[10]! * m[10]!;
  return Math.abs(x - y) + Math.abs(x - z) > 1e-4 * x;
}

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

      // These three read the local matrix, which only Babylon.js's own computation makes.
      override locallyTranslate(offset: Vector3): TransformNode {
        this[BOUND].model.giveBack(this[BOUND].index);
        return super.locallyTranslate(offset);
      }

      override setPositionWithLocalVector(position: Vector3): TransformNode {
        this[BOUND].model.giveBack(this[BOUND].index);
        return super.setPositionWithLocalVector(position);
      }

      override getPositionExpressedInLocalSpace(): Vector3 {
        this[BOUND].model.giveBack(this[BOUND].index);
        return super.getPositionExpressedInLocalSpace();
      }

      override computeWorldMatrix(force?: boolean, camera?: Camera | null): Matrix {
        const joint = this[BOUND];
        const { model, anchor } = joint;
        if (this.billboardMode !== 0 || this._isWorldMatrixFrozen || this.scalingDeterminant !== 1) {
          model.giveBack(joint.index);
          return super.computeWorldMatrix(force, camera);
        }
        const renderId = this._scene.getRenderId();
        if (!model.ready(joint) && !force && !this._isDirty && this._currentRenderId === renderId)
          return this._worldMatrix;
        const above = force ? anchor.computeWorldMatrix(true) : anchor.getWorldMatrix();
        const { pose } = model.joints;
        Matrix.FromArrayToRef(pose.models(model.frame), joint.index * MATRIX_FLOATS, relative);
        relative.multiplyToRef(above, this._worldMatrix);
        // The rest is what Babylon.js notes of any new world matrix.
        const notes = this as unknown as WorldNotes;
        this._worldMatrix.getTranslationToRef(notes._absolutePosition);
        this._isDirty = notes._isAbsoluteSynced = false;
        this._worldMatrixDeterminantIsDirty = true;
        this._currentRenderId = renderId;
        this._childUpdateId++;
        this._updateNonUniformScalingState(!this.ignoreNonUniformScaling && isUneven(this._worldMatrix));
        this._afterComputeWorldMatrix();
        this.onAfterWorldMatrixUpdateObservable.notifyObservers(this);
        return this._worldMatrix;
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
    },
);

/** Lets a model's joints sleep, but for the anchors. */
export class LazyNodes {
  readonly joints: JointNodes<TransformNode>;
  /** Gives each joint's matrix relative to its anchor. */
  readonly frame: Frame;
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

  /** Readies the pose for a joint's world matrix, and returns whether it has changed since that was computed. */
  ready(joint: LazyJoint): boolean {
    const { joints } = this;
    joints.pose.use();
    joints.followUpFrom(joint.index);
    if (joint.revision === joints.pose.revision) return false;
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
      this.lazy[index]?.node.markAsDirty();
      this.lazy[index] = undefined;
    }
  }

  release(): void {
    for (const joint of this.lazy) joint?.undo?.();
  }
}
