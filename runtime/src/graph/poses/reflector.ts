import type { Allocations } from "../../pose/allocations.ts";
import type { Address } from "../../pose/heap.ts";
import { SCALAR_INDEX } from "../../pose/layout.ts";
import { mirrorKernelsOf } from "../../pose/mirror/kernels.ts";
import type { Correction } from "../../rig/correction.ts";
import { mirrorBases } from "../../rig/mirror-bases.ts";
import { mirrorTable } from "../../rig/mirror.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";

/** Writes a pose's mirror image to another buffer. */
export interface Reflection {
  /** `reference` is the unmirrored pose that an additive one is a difference from, by default the bind pose. */
  (out: Address, pose: Address, reference?: Address): void;
  /** Set if the result depends on the reference, as it does for a pair that is not mirrored in its parents' space. */
  readonly needsReference?: true;
}

/** Mirrors poses, given each joint's partner. */
export class Reflector {
  private readonly space: PoseSpace;
  private readonly allocations: Allocations;
  private readonly correction: Correction;
  private readonly partners: readonly number[];
  private readonly bases: readonly number[];
  private reflectionOverReference: Reflection | undefined;

  constructor(space: PoseSpace, allocations: Allocations, correction: Correction, partners: readonly number[]) {
    this.space = space;
    this.allocations = allocations;
    this.correction = correction;
    this.partners = partners;
    this.bases = mirrorBases(space.rig, partners, correction);
  }

  reflection(additive: boolean): Reflection {
    if (!additive || this.space.rig.joints.every(({ parent }, joint) => this.bases[joint] === parent))
      return this.byTable(additive);
    return (this.reflectionOverReference ??= this.overReference(this.byTable(false)));
  }

  private byTable(additive: boolean): Reflection {
    const { space, partners, correction, bases } = this;
    const table = space.table(JSON.stringify([partners, correction, additive]), this.allocations, () =>
      mirrorTable({ rig: space.rig, correction, partners, bases }, additive),
    );
    const kernels = mirrorKernelsOf(space.heap);
    return (out, pose) => kernels.mirror(out, pose, table.address);
  }

  /** Mirrors a delta as the difference between two mirrored full poses. */
  private overReference(reflect: Reflection): Reflection {
    const { space, allocations } = this;
    const { heap } = space;
    const [full, image] = [space.newPose("bind", allocations), space.newPose("bind", allocations)];
    const reflectDelta = (out: Address, delta: Address, reference = space.bind) => {
      heap.f64[SCALAR_INDEX] = heap.f64[SCALAR_INDEX + 1] = 1;
      heap.kernels.add(full, reference, delta, 0);
      reflect(image, full);
      reflect(full, reference);
      heap.kernels.subtract(out, image, full);
    };
    return Object.assign(reflectDelta, { needsReference: true } as const);
  }
}
