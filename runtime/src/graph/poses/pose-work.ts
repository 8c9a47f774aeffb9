import type { Address, Block, Heap } from "../../pose/heap.ts";
import type { Allocations } from "../../pose/allocations.ts";
import { HeapView } from "../../pose/heap-view.ts";
import {
  ALL_GROUPS,
  channelStarts,
  groupBit,
  jointStart,
  LANES,
  MOVED_INDEX,
  REST_INDEX,
  SCALAR_INDEX,
} from "../../pose/layout.ts";
import { LOCAL_POSE_STRIDE, type PoseSpace } from "../../rig/pose-space.ts";
import type { Rig } from "../../rig/rig.ts";
import type { Mask } from "./joint-names.ts";
import { maskTable } from "./mask-table.ts";
import type { Reflection } from "./reflector.ts";
import type { Slot, State } from "../state/state.ts";

const LARGEST_MORPH_WEIGHT = 1e15;

interface Sampled {
  sample(state: State, out: Address, phase: Slot): void;
}

/** The pose kernels, for one rig. Unless a method says otherwise, `out` may be the same buffer as any input. */
export class PoseWork {
  /** The bind pose. Never write to it. */
  readonly bind: Address;
  /** How many slots of the state hold a pose. */
  readonly slotsPerPose: number;
  /** @internal */
  readonly heap: Heap;
  /** @internal */
  readonly rig: Rig;
  /** @internal */
  readonly allocations: Allocations;
  private readonly space: PoseSpace;
  private readonly jointBytes: number;
  private readonly driveOffset: number;
  /** The mask of every joint, or 0 for a rig without morphs, where it would change nothing. */
  private readonly wholeBody: Address;
  private readonly views = new Map<Address, HeapView>();
  /** The view that was used last, which saves most look-ups. */
  private stored: HeapView | undefined = undefined;

  constructor(space: PoseSpace, allocations: Allocations) {
    const { heap, shape, bind, rig } = space;
    this.rig = rig;
    this.space = space;
    this.allocations = allocations;
    // The last slot has the kind of its rest pose.
    this.slotsPerPose = (shape.poseFloats / 2 + 1) | 0;
    this.bind = bind;
    this.heap = heap;
    this.jointBytes = (shape.jointFloats * 4) | 0;
    this.driveOffset = shape.driveOffset | 0;
    const everyJoint = () => maskTable(rig, new Float32Array(rig.joints.length).fill(1), new Map());
    this.wholeBody = rig.morphs.length > 0 ? space.table("whole body", allocations, everyJoint).address : 0;
  }

  copy(out: Address, from: Address): void {
    if (out !== from) this.heap.kernels.copy(out, from);
  }

  /**
   * Lerps translations, scales and morphs, and nlerps rotations. Under a mask, a morph stays that of `a` unless the mask
   * names it or `b` animates it.
   */
  blend(state: State, out: Address, a: Address, b: Address, weight: Slot, mask?: Mask): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = f64[SCALAR_INDEX + 1] = state[weight];
    f64[SCALAR_INDEX + 2] = 0;
    kernels.blend(out, a, b, mask ? mask.block.address : 0);
  }

  /** As `blend`, but even without a mask the base keeps the morphs that the layer does not animate. */
  layer(state: State, out: Address, base: Address, layer: Address, weight: Slot, mask?: Mask): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = f64[SCALAR_INDEX + 1] = state[weight];
    f64[SCALAR_INDEX + 2] = 0;
    kernels.blend(out, base, layer, mask ? mask.block.address : this.wholeBody);
  }

  /** `base + delta × weight`, with the delta's rotation on the right. A mask weighs only the morphs that it names. */
  add(state: State, out: Address, base: Address, delta: Address, weight: Slot, mask?: Mask): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = f64[SCALAR_INDEX + 1] = state[weight];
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

  /** Blends or adds into a pose with a table of weights, and another weight for the morphs that it leaves out. */
  layerByJoint(
    state: State,
    kernel: "blend" | "add",
    pose: Address,
    layer: Address,
    weights: Address,
    morphWeight: Slot,
  ): void {
    const { f64, kernels } = this.heap;
    f64[SCALAR_INDEX] = f64[SCALAR_INDEX + 2] = 1;
    f64[SCALAR_INDEX + 1] = state[morphWeight];
    kernels[kernel](pose, pose, layer, weights);
  }

  setFloat(state: State, block: Address, index: number, value: Slot): void {
    this.heap.f32[(block >> 2) + index] = state[value];
  }

  /** Keeps a pose in the state. Two finite floats never read as a NaN double, so their bits survive the copy. */
  store(state: State, to: Slot, pose: Address): void {
    if (this.stored?.address !== pose) {
      this.stored = this.views.get(pose);
      if (!this.stored) this.views.set(pose, (this.stored = new HeapView(pose, this.space.shape.poseFloats)));
    }
    state.set(this.stored.f64, to);
    state[to + this.slotsPerPose - 1] = this.heap.i32[(pose >> 2) + REST_INDEX]!;
  }

  load(state: State, pose: Address, from: Slot): void {
    const { f64, i32 } = this.heap;
    i32[(pose >> 2) + MOVED_INDEX] = ALL_GROUPS;
    const last = this.slotsPerPose - 1;
    for (let index = 0; index < last; index++) f64[(pose >> 3) + index] = state[from + index]!;
    i32[(pose >> 2) + REST_INDEX] = state[from + last] === 1 ? 1 : 0;
  }

  setMorph(state: State, pose: Address, morph: number, weight: Slot): void {
    const value = Math.max(-LARGEST_MORPH_WEIGHT, Math.min(LARGEST_MORPH_WEIGHT, state[weight]));
    const at = ((pose + this.jointBytes) >> 2) + morph;
    this.heap.f32[at] = value;
    this.heap.f32[at + this.driveOffset] = 1;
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
    return this.space.newPose("bind", this.allocations);
  }

  /** @internal While compiling: a copy in kernel memory that no other node writes to. */
  privateTable(table: Float32Array): Address {
    return this.allocations.own(this.heap.store(table)).address;
  }

  /** @internal While compiling: zeroed kernel memory that no other node writes to. */
  privateBlock(words: number): HeapView {
    return new HeapView(this.allocations.own(this.heap.allocate(words)).address, words);
  }

  /** @internal While compiling: lets `read` look at a clip's pose at each of some phases. */
  survey(clip: Sampled, phases: readonly number[], buffer: Address, read: () => void): void {
    // This writes to working buffers, which may hold a character's pose.
    this.space.heldPose = -1;
    const state = Float64Array.from(phases) as State;
    for (const phase of phases.keys()) {
      clip.sample(state, buffer, phase as Slot);
      read();
    }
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
