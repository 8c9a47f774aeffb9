import { groundQueries } from "../graph/state/world.ts";
import type { Allocations } from "../pose/allocations.ts";
import type { Address } from "../pose/heap.ts";
import { ALL_GROUPS, jointStart, LANES, MOVED_INDEX } from "../pose/layout.ts";
import { MATRIX_FLOATS, parentTable, PLACEMENT_FLOATS, saturate } from "../rig/matrices.ts";
import { LOCAL_POSE_STRIDE, PoseSpace } from "../rig/pose-space.ts";
import type { Rig } from "../rig/rig.ts";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A space that a pose's matrices can be given in. */
export class Frame {
  /** For each joint, -1 if it hangs from the frame itself. */
  readonly parents: readonly number[];
  readonly parentTable: Address;
  /** Where the frame is. Column-major. */
  readonly matrix = Float64Array.from(IDENTITY);
  /** The same for the kernels, with the origin apart: far from zero, every joint of a chain would round it again. */
  readonly placement = Float32Array.of(0, 0, 0, 0, ...IDENTITY);

  constructor(parents: readonly number[], table: Address) {
    this.parents = parents;
    this.parentTable = table;
  }
}

let posesMade = 0;

/** The pose that a model shows: a copy of the instance's, with the game's own changes to it. */
export class ShownPose {
  readonly space: PoseSpace;
  readonly allocations: Allocations;
  /** Changes whenever its matrices do. */
  revision = 0;
  /** Whether anything has needed it since this was last cleared. */
  isUsed = true;
  /** Brings the pose, while one is postponed. */
  fetch: (() => void) | undefined = undefined;
  private readonly address: Address;
  /** Marks the rig's shared matrices as ours. Instances use numbers from 0. */
  private readonly mark = -2 - (posesMade = (posesMade + 1) & 0x1fffffff);
  private heldFrame: Frame | undefined = undefined;
  private readonly frames = new Map<string, Frame>();

  constructor(rig: Rig, allocations: Allocations) {
    this.space = PoseSpace.of(rig, allocations);
    this.allocations = allocations;
    this.address = this.space.newPose("bind", allocations);
  }

  /** A frame in which these joints hang from its origin. Those of one name and the same joints are one. */
  frame(name: string, tops: readonly number[] = []): Frame {
    const { space, frames } = this;
    const parents = space.rig.joints.map(({ parent }, joint) => (tops.includes(joint) ? -1 : parent));
    const key = `parents ${parents.join()}`;
    if (!frames.has(name + key))
      frames.set(
        name + key,
        new Frame(parents, space.table(key, this.allocations, () => parentTable(parents)).address),
      );
    return frames.get(name + key)!;
  }

  /** Call it before reading the pose. A ray that is cast for another character's pose finds this one as it was. */
  use(): void {
    this.isUsed = true;
    if (this.fetch && groundQueries.running === 0) this.fetch();
  }

  take(pose: Address): void {
    this.space.heap.kernels.copy(this.address, pose);
    this.changed();
  }

  /** Translation, rotation and scale, as in `Instance.localPose`. */
  read(joint: number, local: Float32Array): void {
    const { f32 } = this.space.heap;
    const start = (this.address >> 2) + jointStart(joint);
    for (let part = 0; part < LOCAL_POSE_STRIDE; part++) local[part] = f32[start + part * LANES]!;
    if (!Number.isFinite(local[7]! + local[8]! + local[9]!)) saturate(local);
  }

  holds(joint: number, local: Float32Array): boolean {
    const { f32 } = this.space.heap;
    const start = (this.address >> 2) + jointStart(joint);
    for (let part = 0; part < LOCAL_POSE_STRIDE; part++) if (local[part] !== f32[start + part * LANES]) return false;
    return true;
  }

  write(joint: number, local: Float32Array): void {
    const { f32, i32 } = this.space.heap;
    const start = (this.address >> 2) + jointStart(joint);
    for (let part = 0; part < LOCAL_POSE_STRIDE; part++) f32[start + part * LANES] = local[part]!;
    i32[(this.address >> 2) + MOVED_INDEX] = ALL_GROUPS;
    this.changed();
  }

  place({ matrix, placement }: Frame, to: ArrayLike<number>): void {
    let same = 0;
    while (same < MATRIX_FLOATS && matrix[same] === to[same]) same++;
    if (same === MATRIX_FLOATS) return;
    const start = PLACEMENT_FLOATS - MATRIX_FLOATS;
    for (let at = 0; at < 15; at++) placement[at < 12 ? start + at : at - 12] = matrix[at] = to[at]!;
    this.changed();
  }

  /** The joints' matrices, less the frame's origin. The view is valid until kernel memory is next used. */
  models(frame: Frame): Float32Array {
    const { space } = this;
    this.use();
    if (space.heldMatrices !== this.mark || this.heldFrame !== frame)
      space.matrices.computeIn(this.address, frame.placement, frame.parentTable);
    space.heldMatrices = this.mark;
    this.heldFrame = frame;
    return space.matrices.model;
  }

  private changed(): void {
    this.revision = (this.revision + 1) & 0x3fffffff;
    this.heldFrame = undefined;
  }
}
