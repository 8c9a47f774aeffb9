import type { State } from "../../graph/state/state.ts";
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

  constructor(heap: Heap, joints: readonly WideJoint[], clipCount: number) {
    this.heap = heap;
    this.places = Int32Array.from(joints, ({ joint }) => jointStart(joint) + channelStarts.rotation);
    this.anchors = Float32Array.from(joints.flatMap(({ anchors }) => anchors.flat()));
    this.clipCount = clipCount;
  }

  /** Writes each joint's mixed rotation into all the picked poses, so that blending them keeps it. */
  settle(state: State, picks: Picks, first: Address, others: readonly Address[]): void {
    const { places, anchors } = this;
    const { f32 } = this.heap;
    const count = state[picks.count] | 0;
    for (let index = 0; index < places.length; index++) {
      let x = 0;
      let y = 0;
      let z = 0;
      let w = 0;
      for (let pick = 0; pick < count; pick++) {
        const at = ((pick === 0 ? first : others[pick - 1]!) >> 2) + places[index]!;
        const anchor = 4 * (index * this.clipCount + (state[picks.clips + pick]! | 0));
        const qx = f32[at]!;
        const qy = f32[at + LANES]!;
        const qz = f32[at + 2 * LANES]!;
        const qw = f32[at + 3 * LANES]!;
        const side =
          qx * anchors[anchor]! + qy * anchors[anchor + 1]! + qz * anchors[anchor + 2]! + qw * anchors[anchor + 3]!;
        const weight = side < 0 ? -state[picks.weights + pick]! : state[picks.weights + pick]!;
        x += weight * qx;
        y += weight * qy;
        z += weight * qz;
        w += weight * qw;
      }
      const squared = x * x + y * y + z * z + w * w;
      const scale = 1 / Math.sqrt(squared);
      for (let pick = 0; pick < count && squared > 1e-12; pick++) {
        const at = ((pick === 0 ? first : others[pick - 1]!) >> 2) + places[index]!;
        f32[at] = x * scale;
        f32[at + LANES] = y * scale;
        f32[at + 2 * LANES] = z * scale;
        f32[at + 3 * LANES] = w * scale;
      }
    }
  }
}
