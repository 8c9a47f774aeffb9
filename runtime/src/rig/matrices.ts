import { type Address, sharedHeap } from "../pose/heap.ts";
import { HeapView } from "../pose/heap-view.ts";
import type { Allocations } from "../pose/allocations.ts";
import type { Rig, Skin } from "./rig.ts";

export const MATRIX_FLOATS = 16;
const MATRIX_BYTES = 4 * MATRIX_FLOATS;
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

/** A skin as the `skinMatrices` kernel reads it. */
function skinTable({ joints, inverseBindMatrices }: Skin): Float32Array {
  const table = inverseBindMatrices.slice(0, joints.length * MATRIX_FLOATS);
  const words = new Int32Array(table.buffer);
  for (const [index, joint] of joints.entries()) words[(index + 1) * MATRIX_FLOATS - 1] = joint * MATRIX_BYTES;
  return table;
}

/** Turns a rig's poses into matrices, in kernel memory that all of its characters take turns in. */
export class Matrices {
  private readonly heap = sharedHeap();
  private readonly rig: Rig;
  private readonly allocations: Allocations;
  private readonly parents: Address;
  /** A matrix per joint. The one that places the skeleton lies just before. */
  private readonly models: HeapView;
  private placement: Float32Array | undefined = undefined;
  /** Each is made at first need. */
  private readonly skins: { table: Address; joints: number; result: HeapView }[] = [];

  constructor(rig: Rig, allocations: Allocations) {
    const floats = rig.joints.length * MATRIX_FLOATS;
    this.rig = rig;
    this.allocations = allocations;
    this.parents = allocations.own(
      this.heap.store(Int32Array.from(rig.joints, ({ parent }) => parent * MATRIX_BYTES)),
    ).address;
    this.models = new HeapView(
      allocations.own(this.heap.allocate(MATRIX_FLOATS + floats)).address + MATRIX_BYTES,
      floats,
    );
  }

  /** The model matrices that were computed last. The view is valid until kernel memory is next used. */
  get model(): Float32Array {
    return this.models.f32;
  }

  compute(pose: Address, placement: Float32Array): void {
    const { heap, models } = this;
    if (placement !== this.placement) heap.f32.set(placement, (models.address - MATRIX_BYTES) >> 2);
    this.placement = placement;
    if (!heap.kernels.modelMatrices(models.address, pose, this.parents, this.rig.joints.length))
      saturateMatrices(models.f32);
  }

  /** A skin's matrices for the model matrices that were computed last, as a view like `model`. */
  skin(index: number): Float32Array {
    const { table, joints, result } = this.skins[index] ?? this.prepareSkin(index);
    if (!this.heap.kernels.skinMatrices(result.address, this.models.address, table, joints))
      saturateMatrices(result.f32);
    return result.f32;
  }

  /** Runs the kernel that blends rotations in model space. It works where the model matrices will be. */
  modelRotations(out: Address, base: Address, layer: Address, reference: Address, mask: Address): void {
    const { heap, parents, rig, models } = this;
    heap.kernels.modelRotations(out, base, layer, reference, mask, parents, rig.joints.length, models.address);
  }

  private prepareSkin(index: number) {
    const { heap, allocations } = this;
    const table = skinTable(this.rig.skins[index]!);
    return (this.skins[index] = {
      table: allocations.own(heap.store(table)).address,
      joints: (table.length / MATRIX_FLOATS) | 0,
      result: new HeapView(allocations.own(heap.allocate(table.length)).address, table.length),
    });
  }
}
