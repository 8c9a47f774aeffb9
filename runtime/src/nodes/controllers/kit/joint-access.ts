import { quote } from "../../../format/diagnostics.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { Frame, JointFrame } from "./frame.ts";
import { Quat, Vec, WHOLE } from "./geometry.ts";
import { JointSpace } from "./joint-space.ts";
import { ShearCorrection } from "./shear-correction.ts";
import { refuseName } from "../../../format/nearest-name.ts";

/** Relative to the joint's parent, the character or the world. The last two are in metres, with +Y up. */
export type TransformSpace = "local" | "model" | "world";

const SPACES = ["local", "model", "world"];
const vector = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

/**
 * Reads and writes one joint of a pose. Make it in `build`, and in the `pose` step call `read` before any other method.
 * Values pass through slots: three for a position or a scale, and four for a quaternion. The joint's children follow it.
 */
export class JointAccess {
  private readonly frame: JointFrame;
  /** Local space needs neither, since it has no ancestors to read. */
  private readonly space: JointSpace | undefined;
  private readonly shear: ShearCorrection | undefined;

  /** @param joint An index into `rig.joints`, as `node.joint` gives it. */
  constructor(node: NodeBuilder, joint: number, space: TransformSpace) {
    if (!node.rig.joints[joint])
      throw new RangeError(`There is no joint ${quote(joint)}. Pass what node.joint() gives.`);
    if (!SPACES.includes(space)) refuseName("There is no space", space, SPACES);
    node.world.movesJointsFreely = true;
    this.space = space === "local" ? undefined : new JointSpace(node, space);
    this.frame = this.space?.frame(joint) ?? new JointFrame(node.poses.heap, joint, new Frame());
    this.shear = this.space && new ShearCorrection(node, this.space, this.frame);
  }

  /** Finds the joint in a pose. Call it again after changing one of the joint's ancestors. */
  read(state: State, pose: Address): void {
    if (this.space) {
      this.space.read(state, pose);
      this.shear?.read(pose);
    } else {
      this.frame.read(pose);
      this.frame.refresh();
    }
  }

  getPosition(state: State, out: Slot): void {
    this.position().store(state, out);
    // Scales multiply down a chain and may overflow. Loading a vector cuts it off.
    vector.load(state, out).store(state, out);
  }

  getRotation(state: State, out: Slot): void {
    turn.copy(this.frame.rotation).normalize().store(state, out);
  }

  getScale(state: State, out: Slot): void {
    this.frame.scale.store(state, out);
    vector.load(state, out).store(state, out);
  }

  setPosition(state: State, pose: Address, position: Slot): void {
    vector.load(state, position);
    this.frame.setPosition(this.shear?.fromDrawn(vector) ?? vector);
    this.frame.writePosition(pose, WHOLE);
  }

  setRotation(state: State, pose: Address, rotation: Slot): void {
    this.frame.setRotation(turn.load(state, rotation).normalize());
    this.frame.writeRotation(pose, WHOLE);
  }

  setScale(state: State, pose: Address, scale: Slot): void {
    this.frame.setScale(vector.load(state, scale));
    this.frame.writeScale(pose, WHOLE);
  }

  /** Turns the joint where it is, by a quaternion about the axes of the space. */
  rotate(state: State, pose: Address, rotation: Slot): void {
    this.frame.setRotation(turn.load(state, rotation).normalize().multiply(turn, this.frame.rotation));
    this.frame.writeRotation(pose, WHOLE);
  }

  /** @internal The result is reused by the next call. */
  position(): Vec {
    vector.copy(this.frame.position);
    return this.shear?.toDrawn(vector) ?? vector;
  }
}
