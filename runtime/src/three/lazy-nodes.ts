import type { Matrix4, Object3D } from "three";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { BOUND, subclassing, type Undo } from "../binding/override.ts";
import type { Frame } from "../binding/shown-pose.ts";
import { MATRIX_FLOATS } from "../rig/matrices.ts";
import { lazyEuler, lazyMatrix, lazyQuaternion, lazyVector } from "./lazy-values.ts";

type Locals = Pick<Object3D, "position" | "quaternion" | "rotation" | "scale" | "matrix">;

/** Most of these are read-only. */
function setLocals(node: Object3D, locals: Locals): void {
  for (const [name, value] of Object.entries(locals)) Object.defineProperty(node, name, { value });
}

const lazyJointOf = (node: Object3D | null) => (node as { [BOUND]?: LazyJoint } | null)?.[BOUND];

const makeLazy = /* @__PURE__ */ subclassing(
  (Base: typeof Object3D) =>
    class extends Base {
      declare [BOUND]: LazyJoint;

      override updateMatrixWorld(force?: boolean): void {
        if (!this[BOUND].model.update(this[BOUND], true)) super.updateMatrixWorld(force);
      }

      override updateWorldMatrix(parents?: boolean, children?: boolean, force?: boolean): boolean {
        if (parents) this[BOUND].anchor?.updateWorldMatrix(true, false);
        return (
          this[BOUND].model.update(this[BOUND], children === true) || super.updateWorldMatrix(parents, children, force)
        );
      }

      override updateMatrix(): void {
        if (!this[BOUND].composeAsleep()) super.updateMatrix();
      }

      override add(...children: Object3D[]): this {
        this[BOUND].model.carry(this[BOUND]);
        return super.add(...children);
      }

      override attach(child: Object3D): this {
        this[BOUND].model.carry(this[BOUND]);
        return super.attach(child);
      }

      override remove(...children: Object3D[]): this {
        for (const joint of children.map(lazyJointOf))
          if (joint?.parent?.id === this.id) joint.model.giveBack(joint.index);
        return super.remove(...children);
      }

      override clone(recursive?: boolean): this {
        return this[BOUND].model.joints.peek(() => super.clone(recursive));
      }
    },
);

/** A joint whose node three.js does not update. Its transforms are worked out when they are read. */
class LazyJoint {
  readonly model: LazyNodes;
  readonly index: number;
  readonly node: Object3D;
  /** The nearest node above it that three.js updates. */
  readonly anchor: Object3D | null;
  readonly parent: Object3D | null;
  private readonly world: Matrix4;
  private readonly lazyWorld: Matrix4;
  private readonly undo: Undo;
  private locals: Locals | undefined;
  private revision = -1;

  constructor(model: LazyNodes, index: number, node: Object3D) {
    const { position, quaternion, rotation, scale, matrix, matrixWorld, parent } = node;
    this.model = model;
    this.index = index;
    this.node = node;
    this.parent = parent;
    this.anchor = lazyJointOf(parent)?.anchor ?? parent;
    this.world = matrixWorld;
    this.locals = { position, quaternion, rotation, scale, matrix };
    const wake = () => this.wake();
    setLocals(node, {
      position: lazyVector(position, wake),
      quaternion: lazyQuaternion(quaternion, wake),
      rotation: lazyEuler(rotation, wake),
      scale: lazyVector(scale, wake),
      matrix: lazyMatrix(matrix, wake),
    });
    node.matrixWorld = this.lazyWorld = lazyMatrix(matrixWorld, () => this.refreshWorld());
    this.undo = makeLazy(node, this);
  }

  /** Updates the children that are not lazy. While it has any, its world matrix is a real one, which is quicker. */
  updateCargo(): void {
    const { node } = this;
    let hasCargo = false;
    for (let at = 0; at < node.children.length; at++) {
      if (lazyJointOf(node.children[at]!)) continue;
      if (!hasCargo) this.refreshWorld();
      hasCargo = true;
      node.matrixWorld = this.world;
      node.children[at]!.updateMatrixWorld(true);
    }
    if (!hasCargo) node.matrixWorld = this.lazyWorld;
  }

  /**
   * Keeps stand-ins out of `Matrix4.compose`, which would make garbage for every object once it had met one. False if
   * the node is awake now, and has its real values.
   */
  composeAsleep(): boolean {
    this.wake();
    const { locals } = this;
    locals?.matrix.compose(locals.position, locals.quaternion, locals.scale);
    return locals !== undefined;
  }

  /** Nothing tells when a real world matrix is read. */
  updateRealWorld(): void {
    if (this.node.matrixWorld === this.world) this.refreshWorld();
  }

  /** Makes it an ordinary node again, which stays posed. */
  giveBack(): void {
    this.wake();
    this.refreshWorld();
    this.release();
  }

  release(): void {
    if (this.locals) setLocals(this.node, this.locals);
    this.locals = undefined;
    this.node.matrixWorld = this.world;
    this.undo();
  }

  private wake(): void {
    const { locals, node, model } = this;
    if (!locals || !model.joints.wake(this.index)) return;
    this.locals = undefined;
    setLocals(node, locals);
    if (node.matrixAutoUpdate) node.updateMatrix();
    model.awake.push(this);
  }

  private refreshWorld(): void {
    const { model, node, world } = this;
    const { pose } = model.joints;
    if (lazyJointOf(node) !== this) return;
    pose.use();
    // The game sets this matrix itself.
    const isGames = !node.matrixWorldAutoUpdate;
    if (this.revision !== pose.revision && !(isGames && node.matrixWorld === world)) {
      const models = pose.models(model.frame);
      const { matrix } = model.frame;
      const { elements } = world;
      const start = this.index * MATRIX_FLOATS;
      for (let at = 0; at < MATRIX_FLOATS; at++) elements[at] = models[start + at]!;
      for (let at = 12; at < 15; at++) elements[at]! += matrix[at]!;
      this.revision = pose.revision;
    }
    if (isGames) model.giveBack(this.index);
  }
}

/** Takes a model's joints out of three.js's update, but for the anchors. What hangs from them is still updated. */
export class LazyNodes {
  readonly joints: JointNodes<Object3D>;
  /** The world. */
  readonly frame: Frame;
  readonly awake: LazyJoint[] = [];
  /** The parent of the topmost joints. */
  readonly top: Object3D;
  private readonly lazy: (LazyJoint | undefined)[];
  private readonly ends: readonly number[];
  /** The joints that have a child which three.js updates. */
  private readonly carriers: LazyJoint[] = [];
  private readonly anchorParents: readonly (Object3D | null)[];
  private readonly onGivenBack: (node: Object3D) => void;

  constructor(joints: JointNodes<Object3D>, top: Object3D, onGivenBack: (node: Object3D) => void) {
    const { nodes, anchors, pose } = joints;
    this.joints = joints;
    this.top = top;
    this.frame = pose.frame("world");
    this.onGivenBack = onGivenBack;
    this.ends = nodes.map((_, joint) => joints.endOf(joint));
    this.anchorParents = anchors.map((joint) => nodes[joint]!.parent);
    this.lazy = nodes.map((node, joint) =>
      node && !anchors.includes(joint) ? new LazyJoint(this, joint, node) : undefined,
    );
    for (const joint of this.lazy) if (joint?.node.children.some((child) => !lazyJointOf(child))) this.carry(joint);
    this.follow();
  }

  /** Takes in where the model is, and what the game has done to its joints. */
  follow(): void {
    this.joints.follow();
    this.joints.pose.place(this.frame, this.top.matrixWorld.elements);
  }

  carry(joint: LazyJoint | undefined): void {
    if (joint && !this.carriers.includes(joint)) this.carriers.push(joint);
  }

  /** Stands in for three.js's update of a joint, and of all below it. False if the joint is no longer lazy. */
  update(joint: LazyJoint, withChildren: boolean): boolean {
    const { joints, awake, carriers, anchorParents } = this;
    const { index, node } = joint;
    for (let at = 0; at < anchorParents.length; at++)
      if (joints.nodes[joints.anchors[at]!]!.parent !== anchorParents[at]) this.giveBack(joints.anchors[at]);
    for (let at = 0; at < carriers.length; at++)
      if (!carriers[at]!.node.matrixWorldAutoUpdate) this.giveBack(carriers[at]!.index);
    if (node.parent !== joint.parent) this.giveBack(index);
    if (!this.lazy[index]) return false;
    if (!withChildren) {
      joints.followUpFrom(index);
      joints.pose.place(this.frame, this.top.matrixWorld.elements);
      for (let at = 0; at < carriers.length; at++) {
        const carrier = carriers[at]!;
        if (carrier.index <= index && index < this.ends[carrier.index]!) carrier.updateRealWorld();
      }
      return true;
    }
    this.follow();
    const end = this.ends[index]!;
    for (let at = 0; at < awake.length; at++) {
      const each = awake[at]!;
      if (each.index >= index && each.index < end && each.node.matrixAutoUpdate) each.node.updateMatrix();
    }
    for (let at = 0; at < carriers.length; at++) {
      const carrier = carriers[at]!;
      if (carrier.index >= index && carrier.index < end && this.lazy[carrier.index]) carrier.updateCargo();
    }
    return true;
  }

  /** Lets three.js update a joint and all below it again, once the game has moved it to another parent or the like. */
  giveBack(first: number | undefined): void {
    if (first === undefined) return;
    for (let index = first; index < this.ends[first]!; index++) {
      const joint = this.lazy[index];
      if (!joint) continue;
      this.lazy[index] = undefined;
      this.carry(lazyJointOf(joint.parent));
      joint.giveBack();
      this.onGivenBack(joint.node);
    }
  }

  release(): void {
    for (const joint of this.lazy) joint?.release();
  }
}
