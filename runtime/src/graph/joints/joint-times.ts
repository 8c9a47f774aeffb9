import type { Address } from "../../pose/heap.ts";
import type { Mask } from "./joint-names.ts";
import type { PoseWork } from "../poses/pose-work.ts";
import type { Slot, State, StateLayout } from "../state.ts";

/** Turns the progress in a slot, from 0 to 1, into a weight, in place. */
export type Curve = (state: State, slot: Slot) => void;

/** Lets some joints finish a transition in a part of its time. */
export class JointTimes {
  private readonly poses: PoseWork;
  private readonly parts: Float32Array;
  private readonly weights: Address;
  private readonly scratch: Slot;

  constructor(layout: StateLayout, poses: PoseWork, mask: Mask) {
    this.poses = poses;
    this.parts = mask.weights.map((weight, joint) => (mask.listed.has(joint) ? weight : 1));
    this.weights = poses.privatePose();
    this.scratch = layout.allocate([0]);
  }

  /** Each joint's weight at its own progress, for `PoseWork.layerByJoint`. */
  weigh(state: State, progress: Slot, curve: Curve): Address {
    const { parts, scratch } = this;
    for (let joint = 0; joint < parts.length; joint++) {
      state[scratch] = state[progress] >= parts[joint]! ? 1 : state[progress] / parts[joint]!;
      curve(state, scratch);
      this.poses.setFloat(state, this.weights, joint, scratch);
    }
    return this.weights;
  }
}
