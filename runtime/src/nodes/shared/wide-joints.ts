import type { State } from "../../graph/state.ts";
import type { Address, Heap } from "../../pose/heap.ts";
import { channelStarts, jointStart, LANES } from "../../pose/layout.ts";
import type { Quaternion } from "../../rig/rig.ts";
import type { Picks } from "./mix-clock.ts";

export interface WideJoint {
  readonly joint: number;
  /** For each clip, a rotation on whose side that clip's quaternions are taken. */
  readonly anchors: readonly Quaternion[];
}

/**
 * Mixes the joints that a blend space's clips turn far apart. Each clip's quaternion has one sign all over the space,
 * so the sum is continuous across every edge.
 */
export class WideJoints {
  private readonly heap: Heap;
  private readonly places: Int32Array;
  /** By joint, then by clip. */
  private readonly anchors: Float32Array;
  private readonly clipCount: number;
  private readonly sum = new Float64Array(4);

  constructor(heap: Heap, joints: readonly WideJoint[], clipCount: number) {
    this.heap = heap;
    this.places = Int32Array.from(joints, ({ joint }) => jointStart(joint) + channelStarts.rotation);
    this.anchors = Float32Array.from(joints.flatMap(({ anchors }) => anchors.flat()));
    this.clipCount = clipCount;
  }

  /** Writes each joint's mixed rotation into all the picked poses, so that blending them keeps it. */
  settle(state: State, picks: Picks, first: Address, others: readonly Address[]): void {
    const { places, anchors, sum } = this;
    const { f32 } = this.heap;
    const count = state[picks.count] | 0;
    for (let index = 0; index < places.length; index++) {
      for (let part = 0; part < 4; part++) sum[part] = 0;
      for (let pick = 0; pick < count; pick++) {
        const at = ((pick === 0 ? first : others[pick - 1]!) >> 2) + places[index]!;
        const anchor = 4 * (index * this.clipCount + (state[picks.clips + pick]! | 0));
        let side = 0;
        for (let part = 0; part < 4; part++) side += f32[at + part * LANES]! * anchors[anchor + part]!;
        const weight = side < 0 ? -state[picks.weights + pick]! : state[picks.weights + pick]!;
        for (let part = 0; part < 4; part++) sum[part]! += weight * f32[at + part * LANES]!;
      }
      const length = Math.sqrt(sum[0]! * sum[0]! + sum[1]! * sum[1]! + sum[2]! * sum[2]! + sum[3]! * sum[3]!);
      for (let pick = 0; pick < count && length > 1e-6; pick++) {
        const at = ((pick === 0 ? first : others[pick - 1]!) >> 2) + places[index]!;
        for (let part = 0; part < 4; part++) f32[at + part * LANES] = sum[part]! / length;
      }
    }
  }
}
