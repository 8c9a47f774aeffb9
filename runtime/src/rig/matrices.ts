import { type Address, sharedHeap } from "../pose/heap.ts";
import { HeapView } from "../pose/heap-view.ts";
import type { Allocations } from "../pose/allocations.ts";
import type { Rig, Skin } from "./rig.ts";

export const MATRIX_FLOATS = 16;
const MATRIX_BYTES = 4 * MATRIX_FLOATS;
/** What lies before the model matrices: a vector that the skin is shifted by, and the matrix that places the skeleton. */
export const PLACEMENT_FLOATS = 4 + MATRIX_FLOATS;
const LARGEST_FLOAT = 3.4028234663852886e38;

/** Scales multiply, down a chain of joints and up a stack of additive layers, so legal ones can overflow a float32. */
export function saturate(values: Float32Array): void {
  for (let at = 0; at < values.length; at++) {
    values[at] = Math.max(-LARGEST_FLOAT, Math.min(LARGEST_FLOAT, values[at]!)) || 0;
  }
}

function saturateMatrices(values: Float32Array): void {
  saturate(values);
  for (let at = 3; at < values.length; at += 4) values[at] = at % MATRIX_FLOATS === MATRIX_FLOATS - 1 ? 1 : 0;
}

/** Each joint's parent, as the kernels read it. */
export function parentTable(parents: readonly number[]): Int32Array {
  return Int32Array.from(parents, (parent) => parent * MATRIX_BYTES);
}

/** A skin as the `skinMatrices` kernel reads it, and room for its matrices. */
export interface PreparedSkin {
  readonly table: Address;
  readonly joints: number;
  readonly result: HeapView;
}

export function prepareSkin({ joints, inverseBindMatrices }: Skin, allocations: Allocations): PreparedSkin {
  const [heap, table] = [sharedHeap(), inverseBindMatrices.slice(0, joints.length * MATRIX_FLOATS)];
  const words = new Int32Array(table.buffer);
  for (const [index, joint] of joints.entries()) words[(index + 1) * MATRIX_FLOATS - 1] = joint * MATRIX_BYTES;
  return {
    table: allocations.own(heap.store(table)).address,
    joints: joints.length,
    result: new HeapView(allocations.own(heap.allocate(table.length)).address, table.length),
  };
}

/** Turns a rig's poses into matrices, in kernel memory that all of its characters take turns in. */
export class Matrices {
  private readonly heap = sharedHeap();
  private readonly rig: Rig;
  private readonly allocations: Allocations;
  private readonly parents: Address;
  /** A matrix per joint. */
  private readonly models: HeapView;
  private placement: Float32Array | undefined = undefined;
  /** Each is made at first need. */
  private readonly skins: PreparedSkin[] = [];

  constructor(rig: Rig, allocations: Allocations) {
    const floats = rig.joints.length * MATRIX_FLOATS;
    this.rig = rig;
    this.allocations = allocations;
    this.parents = allocations.own(this.heap.store(parentTable(rig.joints.map(({ parent }) => parent)))).address;
    const block = allocations.own(this.heap.allocate(2 * MATRIX_FLOATS + floats));
    this.models = new HeapView(block.address + 2 * MATRIX_BYTES, floats);
  }

  /** The model matrices that were computed last. The view is valid until kernel memory is next used. */
  get model(): Float32Array {
    return this.models.f32;
  }

  /** `placement` is a matrix that never changes. */
  compute(pose: Address, placement: Float32Array): void {
    const start = (this.models.address >> 2) - PLACEMENT_FLOATS;
    if (placement !== this.placement) this.heap.f32.fill(0, start, start + 4).set(placement, start + 4);
    this.placement = placement;
    this.run(pose, this.parents);
  }

  /** The same for a hierarchy and a placement of the caller's, which is `PLACEMENT_FLOATS` long and may change. */
  computeIn(pose: Address, placement: Float32Array, parents: Address): void {
    const { f32 } = this.heap;
    const start = (this.models.address >> 2) - PLACEMENT_FLOATS;
    for (let at = 0; at < PLACEMENT_FLOATS; at++) f32[start + at] = placement[at]!;
    this.placement = undefined;
    this.run(pose, parents);
  }

  /** A skin's matrices for the model matrices that were computed last, as a view like `model`. */
  skin(index: number): Float32Array {
    return this.skinBy((this.skins[index] ??= prepareSkin(this.rig.skins[index]!, this.allocations)));
  }

  skinBy({ table, joints, result }: PreparedSkin): Float32Array {
    if (!this.heap.kernels.skinMatrices(result.address, this.models.address, table, joints))
      saturateMatrices(result.f32);
    return result.f32;
  }

  /** Runs the kernel that blends rotations in model space. It works where the model matrices will be. */
  modelRotations(out: Address, base: Address, layer: Address, reference: Address, mask: Address): void {
    const { heap, parents, rig, models } = this;
    heap.kernels.modelRotations(out, base, layer, reference, mask, parents, rig.joints.length, models.address);
  }

  private run(pose: Address, parents: Address): void {
    const { heap, models } = this;
    if (!heap.kernels.modelMatrices(models.address, pose, parents, this.rig.joints.length))
      saturateMatrices(models.f32);
  }
}
