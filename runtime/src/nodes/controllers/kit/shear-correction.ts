import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Address } from "../../../pose/heap.ts";
import { lineage } from "../../../rig/model-space.ts";
import { Frame, JointFrame } from "./frame.ts";
import type { Vec } from "./geometry.ts";
import type { JointSpace } from "./joint-space.ts";
import { isUneven } from "./shear.ts";

/**
 * Frames lose the shear that an uneven scale gives to the joints below it, and so misplace them. This converts points
 * between where a joint's parent frame has them and where they are drawn. Under an even scale it does nothing.
 */
export class ShearCorrection {
  private readonly space: JointSpace;
  private readonly frame: JointFrame;
  /** Local transforms, from the parent upward. */
  private readonly ancestors: readonly JointFrame[];
  private isPresent = false;

  constructor({ rig, poses }: NodeBuilder, space: JointSpace, frame: JointFrame) {
    this.space = space;
    this.frame = frame;
    this.ancestors = lineage(rig, frame.joint)
      .slice(1)
      .map((joint) => new JointFrame(poses.heap, joint, new Frame()));
  }

  /** Call it after the space's own `read`. Returns whether there is any shear. */
  read(pose: Address): boolean {
    const { ancestors } = this;
    this.isPresent = isUneven(this.frame.parent);
    if (!this.isPresent) return false;
    for (let index = 0; index < ancestors.length; index++) {
      ancestors[index]!.read(pose);
      ancestors[index]!.refresh();
    }
    return true;
  }

  /** Gives the parent's frame an even scale, under which turning the joint moves all below it rigidly. */
  evenOut(): void {
    const { parent } = this.frame;
    const { scale } = parent;
    const size = (Math.abs(scale.x) + Math.abs(scale.y) + Math.abs(scale.z)) / 3;
    scale.x = scale.x < 0 ? -size : size;
    scale.y = scale.y < 0 ? -size : size;
    scale.z = scale.z < 0 ? -size : size;
    this.space.refresh(parent);
  }

  /** These change the point that they are given. */
  toDrawn(point: Vec): Vec {
    if (!this.isPresent) return point;
    const { ancestors } = this;
    this.frame.parent.toInner(point, point);
    for (let index = 0; index < ancestors.length; index++) ancestors[index]!.toOuter(point, point);
    return this.space.top.toOuter(point, point);
  }

  fromDrawn(point: Vec): Vec {
    if (!this.isPresent) return point;
    const { ancestors } = this;
    this.space.top.toInner(point, point);
    for (let index = ancestors.length - 1; index >= 0; index--) ancestors[index]!.toInner(point, point);
    return this.frame.parent.toOuter(point, point);
  }
}
