import type { Address, Heap } from "../pose/heap.ts";
import { SCALAR_INDEX } from "../pose/layout.ts";
import type { PoseSpace } from "../rig/pose-space.ts";
import type { Mask } from "./joint-names.ts";
import type { Slot, State } from "./state.ts";

/** The pose kernels, for one rig. `out` may be the same buffer as any input. */
export class PoseWork {
  /** The bind pose. Never write to it. */
  readonly bind: Address;
  private readonly heap: Heap;
  private readonly jointBytes: number;
  private readonly poseBytes: number;

  constructor({ heap, shape, bind }: PoseSpace) {
    this.bind = bind.address;
    this.heap = heap;
    this.jointBytes = (shape.jointFloats * 4) | 0;
    this.poseBytes = (shape.poseFloats * 4) | 0;
  }

  copy(out: Address, from: Address): void {
    if (out !== from) this.heap.kernels.copy(out, from, this.poseBytes);
  }

  /** Lerps translations, scales and morphs, and nlerps rotations. Under a mask, morphs come from `a`. */
  blend(state: State, out: Address, a: Address, b: Address, weight: Slot, mask?: Mask): void {
    this.heap.f64[SCALAR_INDEX] = state[weight];
    this.heap.kernels.blend(out, a, b, this.jointBytes, this.poseBytes, mask ? mask.block.address : 0);
  }

  /** `base + delta × weight`, with the delta's rotation on the right. Under a mask, morphs come from `base`. */
  add(state: State, out: Address, base: Address, delta: Address, weight: Slot, mask?: Mask): void {
    this.heap.f64[SCALAR_INDEX] = state[weight];
    this.heap.kernels.add(out, base, delta, this.jointBytes, this.poseBytes, mask ? mask.block.address : 0);
  }

  /** The delta that `add` turns `reference` into `pose` with. */
  subtract(out: Address, pose: Address, reference: Address): void {
    this.heap.kernels.subtract(out, pose, reference, this.jointBytes, this.poseBytes);
  }
}
