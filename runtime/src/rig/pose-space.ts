import { type Address, type Block, type Heap, sharedHeap } from "../pose/heap.ts";
import { type Allocations, SharedCache } from "../pose/allocations.ts";
import {
  channelStarts,
  jointStart,
  LANES,
  neutralPose,
  POSE_HEADER_WORDS,
  type PoseShape,
  poseHeader,
  poseShape,
  type Rest,
} from "../pose/layout.ts";
import type { RestPose } from "../pose/clip-layout.ts";
import { Matrices, saturate } from "./matrices.ts";
import type { Channel, Rig } from "./rig.ts";
import { bindValue, jointChannels } from "./tracks.ts";

export const LOCAL_POSE_STRIDE = 10;

const spaces = /* @__PURE__ */ new SharedCache<Rig, PoseSpace>();

/** A rig's share of kernel memory: its bind pose, and the working buffers that all of its graphs take turns in. */
export class PoseSpace {
  readonly rig: Rig;
  readonly heap: Heap = sharedHeap();
  readonly shape: PoseShape;
  readonly rests: Readonly<Record<Rest, RestPose>>;
  readonly bind: Address;
  readonly matrices: Matrices;
  /** These tell whose pose the working buffers hold, and whose matrices, so that asking again costs nothing. */
  heldPose = -1;
  heldMatrices = -1;
  private readonly buffers: Record<Rest, Address[]> = { bind: [], neutral: [] };
  private readonly tables = new SharedCache<string, Block>();
  private readonly allocations: Allocations;

  static of(rig: Rig, user: Allocations): PoseSpace {
    return spaces.get(rig, user, (allocations) => new PoseSpace(rig, allocations));
  }

  private constructor(rig: Rig, allocations: Allocations) {
    this.allocations = allocations;
    this.rig = rig;
    const shape = (this.shape = poseShape(rig.joints.length, rig.morphs.length));
    const values = neutralPose(shape);
    for (const joint of rig.joints.keys()) {
      for (const channel of jointChannels) {
        for (const [component, value] of bindValue(rig, channel, joint).entries()) {
          // Arithmetic turns −0 into 0, and a value at rest has to come through the kernels unchanged.
          values[this.placeOf(channel, joint) + component * LANES] = Math.fround(value) || 0;
        }
      }
    }
    for (const [morph, { bind }] of rig.morphs.entries()) values[this.placeOf("morph", morph)] = bind;
    this.rests = {
      bind: { shape, kind: "bind", values },
      neutral: { shape, kind: "neutral", values: neutralPose(shape) },
    };
    this.bind = this.newPose("bind", allocations);
    this.matrices = new Matrices(rig, allocations);
  }

  /** Where a channel's first component is in a pose, in floats. */
  placeOf(channel: Channel, target: number): number {
    return channel === "morph" ? this.shape.jointFloats + target : jointStart(target) + channelStarts[channel];
  }

  /** A buffer that starts at rest. */
  newPose(rest: Rest, owner: Allocations): Address {
    const { heap, shape } = this;
    const header = owner.own(heap.allocate(POSE_HEADER_WORDS + shape.poseFloats)).address >> 2;
    heap.i32.set(poseHeader(shape, rest), header);
    heap.f32.set(this.rests[rest].values, header + POSE_HEADER_WORDS);
    return (header + POSE_HEADER_WORDS) << 2;
  }

  /** The working buffer of that number, made at first need. */
  buffer(rest: Rest, index: number): Address {
    return (this.buffers[rest][index] ??= this.newPose(rest, this.allocations));
  }

  /** Stores a table for the kernels, unless another graph has the one of this key. */
  table(key: string, user: Allocations, make: () => Float32Array | Int32Array): Block {
    return this.tables.get(key, user, (allocations) => allocations.own(this.heap.store(make())));
  }

  readJoints(pose: Address, out: Float32Array): void {
    const { f32 } = this.heap;
    let scales = 0;
    for (let joint = 0, at = 0; at < out.length; joint++) {
      const start = (pose >> 2) + jointStart(joint);
      for (let part = 0; part < LOCAL_POSE_STRIDE; part++) out[at++] = f32[start + part * LANES]!;
      scales += out[at - 3]! + out[at - 2]! + out[at - 1]!;
    }
    if (!Number.isFinite(scales)) saturate(out);
  }

  readMorphs(pose: Address, out: Float32Array): void {
    const { f32 } = this.heap;
    const start = (pose >> 2) + this.shape.jointFloats;
    for (let morph = 0; morph < out.length; morph++) out[morph] = f32[start + morph]!;
  }
}
