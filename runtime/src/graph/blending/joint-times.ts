import type { Address } from "../../pose/heap.ts";
import type { Mask } from "../poses/joint-names.ts";
import { maskTable, morphsStart } from "../poses/mask-table.ts";
import type { PoseWork } from "../poses/pose-work.ts";
import type { Slot, State, StateLayout } from "../state/state.ts";

/** Turns the progress in a slot, from 0 to 1, into a weight, in place. */
export type Curve = (state: State, slot: Slot) => void;

/** Lets some joints and morphs finish a transition in a part of its time. */
export class JointTimes {
  private readonly poses: PoseWork;
  private readonly parts: Float32Array;
  /** Where the weight of each part goes in the table. */
  private readonly places: Int32Array;
  private readonly weights: Address;
  private readonly scratch: Slot;

  constructor(layout: StateLayout, poses: PoseWork, mask: Mask) {
    this.poses = poses;
    const { rig } = poses;
    const joints = mask.weights.map((weight, joint) => (mask.listed.has(joint) ? weight : 1));
    this.parts = Float32Array.from([...joints, ...mask.morphs.values()]);
    this.places = Int32Array.from([
      ...joints.keys(),
      ...[...mask.morphs.keys()].map((morph) => morphsStart(rig) + morph),
    ]);
    this.weights = poses.privateTable(maskTable(rig, joints, mask.morphs));
    this.scratch = layout.allocate([0]);
  }

  /** Each joint's weight at its own progress, for `PoseWork.layerByJoint`. */
  weigh(state: State, progress: Slot, curve: Curve): Address {
    const { parts, places, scratch } = this;
    for (let index = 0; index < parts.length; index++) {
      state[scratch] = state[progress] >= parts[index]! ? 1 : state[progress] / parts[index]!;
      curve(state, scratch);
      this.poses.setFloat(state, this.weights, places[index]!, scratch);
    }
    return this.weights;
  }
}
