import type { Address, Block, Heap } from "../../pose/heap.ts";
import type { Holdings } from "../../pose/holdings.ts";
import { HeapView } from "../../pose/heap-view.ts";
import {
  ALL_GROUPS,
  channelStarts,
  groupBit,
  jointStart,
  LANES,
  MOVED_INDEX,
  SCALAR_INDEX,
} from "../../pose/layout.ts";
import { LOCAL_POSE_STRIDE, type PoseSpace } from "../../rig/pose-space.ts";
import type { Mask } from "../joints/joint-names.ts";
import type { Reflection } from "../joints/mirror-pairs.ts";
import type { Slot, State } from "../state.ts";

const LARGEST_MORPH_WEIGHT = 1e15;

/** The pose kernels, for one rig. Unless a method says otherwise, `out` may be the same buffer as any input. */
export class PoseWork {
  /** The bind pose. Never write to it. */
  readonly bind: Address;
  /** How many slots of the state hold a pose. */
  readonly slotsPerPose: number;
  /** @internal */
  readonly heap: Heap;
  private readonly space: PoseSpace;
  private readonly holdings: Holdings;
  private readonly jointBytes: number;
  private readonly views = new Map<Address, HeapView>();

  constructor(space: PoseSpace, holdings: Holdings) {
    const { heap, shape, bind } = space;
    this.space = space;
    this.holdings = holdings;
    this.slotsPerPose = (shape.poseFloats / 2) | 0;
    this.bind = bind;
    this.heap = heap;
    this.jointBytes = (shape.jointFloats * 4) | 0;
  }

  copy(out: Address, from: Address): void {
    if (out !== from) this.heap.kernels.copy(out, from);
  }

  /** Lerps translations, scales and morphs, and nlerps rotations. Under a mask, morphs come from `a`. */
  blend(state: State, out: Address, a: Address, b: Address, weight: Slot, mask?: Mask): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = state[weight];
    f64[SCALAR_INDEX + 1] = mask ? 0 : state[weight];
    kernels.blend(out, a, b, mask ? mask.block.address : 0);
  }

  /** `base + delta × weight`, with the delta's rotation on the right. Under a mask, morphs come from `base`. */
  add(state: State, out: Address, base: Address, delta: Address, weight: Slot, mask?: Mask): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = state[weight];
    f64[SCALAR_INDEX + 1] = mask ? 0 : state[weight];
    kernels.add(out, base, delta, mask ? mask.block.address : 0);
  }

  /** A weighted sum. The weights are in three slots in a row, and sum to 1. */
  blendThree(state: State, out: Address, a: Address, b: Address, c: Address, weights: Slot): void {
    for (let index = 0; index < 3; index++) this.heap.f64[SCALAR_INDEX + index] = state[weights + index]!;
    this.heap.kernels.blendThree(out, a, b, c);
  }

  /**
   * Redoes the rotations of a `blend` in model space, or those of an `add` when given the delta's reference pose.
   * `out` must be none of the inputs.
   */
  turnInModelSpace(state: State, out: Address, a: Address, b: Address, weight: Slot, mask?: Mask, reference = 0): void {
    this.heap.f64[SCALAR_INDEX] = state[weight];
    this.space.matrices.modelRotations(out, a, b, reference, mask ? mask.block.address : 0);
  }

  /** Blends or adds into a pose with a weight for each joint, and another for the morphs. */
  layerByJoint(
    state: State,
    kernel: "blend" | "add",
    pose: Address,
    layer: Address,
    weights: Address,
    morphWeight: Slot,
  ): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = 1;
    f64[SCALAR_INDEX + 1] = state[morphWeight];
    kernels[kernel](pose, pose, layer, weights);
  }

  setFloat(state: State, block: Address, index: number, value: Slot): void {
    this.heap.f32[(block >> 2) + index] = state[value];
  }

  /** Keeps a pose in the state. Two finite floats never read as a NaN double, so their bits survive the copy. */
  store(state: State, to: Slot, pose: Address): void {
    if (!this.views.has(pose)) this.views.set(pose, new HeapView(pose, this.space.shape.poseFloats));
    state.set(this.views.get(pose)!.f64, to);
  }

  load(state: State, pose: Address, from: Slot): void {
    const { f64, i32 } = this.heap;
    i32[(pose >> 2) + MOVED_INDEX] = ALL_GROUPS;
    for (let index = 0; index < this.slotsPerPose; index++) f64[(pose >> 3) + index] = state[from + index]!;
  }

  setMorph(state: State, pose: Address, morph: number, weight: Slot): void {
    const value = Math.max(-LARGEST_MORPH_WEIGHT, Math.min(LARGEST_MORPH_WEIGHT, state[weight]));
    this.heap.f32[((pose + this.jointBytes) >> 2) + morph] = value;
  }

  /** Puts one joint back at its bind transform, or in an additive pose at no difference. */
  resetJoint(pose: Address, joint: number, additive: boolean): void {
    const { f32, i32 } = this.heap;
    i32[(pose >> 2) + MOVED_INDEX]! |= groupBit(jointStart(joint));
    for (let part = 0; part < LOCAL_POSE_STRIDE; part++) {
      const at = jointStart(joint) + part * LANES;
      const neutral = part * LANES >= channelStarts.scale - LANES ? 1 : 0;
      f32[(pose >> 2) + at] = additive ? neutral : f32[(this.bind >> 2) + at]!;
    }
  }

  /** While compiling: a buffer that no other node writes to. */
  privatePose(): Address {
    return this.space.newPose("bind", this.holdings);
  }

  /** @internal While compiling: zeroed kernel memory that no other node writes to. */
  privateBlock(words: number): HeapView {
    return new HeapView(this.holdings.own(this.heap.allocate(words)).address, words);
  }

  /** While compiling: a buffer that holds a baked clip's pose at a time. */
  constantPose(clip: Block, time: number, reflect: Reflection | undefined): Address {
    const [sampled, reflected] = [this.privatePose(), reflect && this.privatePose()];
    this.heap.f64[SCALAR_INDEX] = time;
    this.heap.kernels.sample(sampled, clip.address);
    if (reflected !== undefined) reflect?.(reflected, sampled);
    return reflected ?? sampled;
  }

  /** The delta that `add` turns `reference` into `pose` with. */
  subtract(out: Address, pose: Address, reference: Address): void {
    this.heap.kernels.subtract(out, pose, reference);
  }
}
