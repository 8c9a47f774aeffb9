import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { BOUND, subclassing, type Undo, undoAll } from "../binding/override.ts";
import type { Frame } from "../binding/shown-pose.ts";
import { MATRIX_FLOATS } from "../rig/matrices.ts";
import { LOCAL_POSE_STRIDE } from "../rig/pose-space.ts";

const local = /* @__PURE__ */ new Float32Array(LOCAL_POSE_STRIDE);
const vector = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

/** Every use of a bone's local transform goes through one of the first two, which Babylon.js declares private. */
declare class BoneBase {
  _compose(): void;
  _decompose(): void;
  readonly _absoluteMatrix: Matrix;
  getFinalMatrix(): Matrix;
  getAbsoluteMatrix(): Matrix;
  isSynchronized(): boolean;
  linkTransformNode(node: TransformNode | null): void;
  setParent(parent: Bone | null, updateBind?: boolean): void;
  updateMatrix(bind: Matrix, updateBind?: boolean, updateLocal?: boolean): void;
}

const makeLazy = /* @__PURE__ */ subclassing(
  (Base: typeof BoneBase) =>
    class extends Base {
      declare [BOUND]: { readonly bones: LazyBones; readonly joint: number };

      override _compose(): void {
        this[BOUND].bones.fill();
        super._compose();
      }

      override _decompose(): void {
        this[BOUND].bones.fill();
        super._decompose();
      }

      override getFinalMatrix(): Matrix {
        return this[BOUND].bones.matrixOf(this[BOUND].joint, super.getFinalMatrix());
      }

      override getAbsoluteMatrix(): Matrix {
        const { bones, joint } = this[BOUND];
        return bones.areFilled ? super.getAbsoluteMatrix() : bones.matrixOf(joint, this._absoluteMatrix);
      }

      override isSynchronized(): boolean {
        return false;
      }

      override linkTransformNode(node: TransformNode | null): void {
        this[BOUND].bones.giveBack();
        super.linkTransformNode(node);
      }

      override setParent(parent: Bone | null, updateBind?: boolean): void {
        this[BOUND].bones.giveBack();
        super.setParent(parent, updateBind);
      }

      override updateMatrix(bind: Matrix, updateBind?: boolean, updateLocal?: boolean): void {
        this[BOUND].bones.giveBack();
        super.updateMatrix(bind, updateBind, updateLocal);
      }
    },
);

/** Gives a skeleton's bones the pose when they are read. As ever, they follow their nodes and do not move the skin. */
export class LazyBones {
  /** Whether they hold the pose, which Babylon.js's controllers may then work on until the next. */
  areFilled = false;
  readonly release: Undo;
  private readonly joints: JointNodes<TransformNode>;
  private readonly frame: Frame;
  private readonly bones: ReadonlyMap<Bone, number>;
  private readonly onRebuilt: () => void;

  /** `onRebuilt` hears that the game is about to change how the skeleton is built, as a ragdoll does. */
  constructor(
    joints: JointNodes<TransformNode>,
    frame: Frame,
    bones: ReadonlyMap<Bone, number>,
    onRebuilt: () => void,
  ) {
    this.joints = joints;
    this.frame = frame;
    this.bones = bones;
    this.onRebuilt = onRebuilt;
    this.release = undoAll(
      [...bones].map(([bone, joint]) => makeLazy(bone as unknown as BoneBase, { bones: this, joint })),
    );
  }

  matrixOf(joint: number, out: Matrix): Matrix {
    this.joints.followUpFrom(joint);
    return Matrix.FromArrayToRef(this.joints.pose.models(this.frame), joint * MATRIX_FLOATS, out);
  }

  fill(): void {
    if (this.areFilled) return;
    this.areFilled = true;
    this.joints.follow();
    this.joints.pose.use();
    this.bones.forEach(this.fillBone);
  }

  giveBack(): void {
    this.fill();
    this.onRebuilt();
  }

  private readonly fillBone = (joint: number, bone: Bone) => {
    this.joints.pose.read(joint, local);
    bone.position = Vector3.FromArrayToRef(local, 0, vector);
    bone.rotationQuaternion = Quaternion.FromArrayToRef(local, 3, rotation);
    bone.scaling = Vector3.FromArrayToRef(local, 7, vector);
  };
}
