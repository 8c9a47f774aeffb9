import { type Allocations, SharedCache } from "../pose/allocations.ts";
import { type Address, sharedHeap } from "../pose/heap.ts";
import { identityOf } from "../rig/identity.ts";
import { MATRIX_FLOATS, prepareSkin, type PreparedSkin } from "../rig/matrices.ts";
import type { Skin } from "../rig/rig.ts";
import { type JointLimits, reachOf } from "./reach.ts";
import type { Frame, ShownPose } from "./shown-pose.ts";
import { measureBoxes, type SkinnedVertices, type VertexBoxes } from "./vertex-boxes.ts";

/** A skin as an engine holds it, which a game may have changed since the file was read. */
export interface EngineSkin extends Skin {
  /** Stand for its meshes' vertices. Clones share them. */
  readonly geometries: readonly object[];
  readVertices(): SkinnedVertices[];
}

/** What all the clones of a model share. */
interface SharedSkin extends PreparedSkin {
  readonly boxes: Address;
  readonly boxCount: number;
  readonly bounds: Address;
  /** By joint, how far its vertices lie from it. */
  readonly radii: ReadonlyMap<number, number>;
  /** Whose matrices `result` holds. */
  heldBy: number;
}

/** Room for what no clip shows: mirroring, overshoot, and hips that Footplant IK lowers. */
const MARGIN = 1.25;

const sharedSkins = /* @__PURE__ */ new SharedCache<string, SharedSkin>();
/** Measuring reads every vertex, so it outlasts the bindings: a game may have only one at a time. */
const measured = /* @__PURE__ */ new WeakMap<object, { key: string; boxes: VertexBoxes }>();

function share(skin: EngineSkin, key: string, allocations: Allocations): SharedSkin {
  const [heap, first] = [sharedHeap(), skin.geometries[0]!];
  if (measured.get(first)?.key !== key) measured.set(first, { key, boxes: measureBoxes(skin.readVertices()) });
  const boxes = [...measured.get(first)!.boxes].filter(([place]) => place < skin.joints.length);
  const [table, radii] = [new Float32Array(8 * boxes.length), new Map<number, number>()];
  for (const [row, [place, corners]] of boxes.entries()) {
    const inverse = skin.inverseBindMatrices.subarray(place * MATRIX_FLOATS);
    const [centre, half] = [1, -1].map((sign) =>
      [0, 1, 2].map((axis) => (corners[3 + axis]! + sign * corners[axis]!) / 2),
    );
    table.set([...centre!, 0, ...half!], 8 * row);
    new Int32Array(table.buffer)[8 * row + 3] = 4 * MATRIX_FLOATS * place;
    const farthest = [0, 1, 2].map((axis) => {
      const along = (of: number[]) => of.map((part, column) => inverse[4 * column + axis]! * part);
      const middle = along(centre!).reduce((sum, part) => sum + part, inverse[12 + axis]!);
      return along(half!).reduce((sum, part) => sum + Math.abs(part), Math.abs(middle));
    });
    radii.set(skin.joints[place]!, Math.hypot(...farthest));
  }
  const bounds = allocations.own(heap.allocate(8)).address;
  const { address } = allocations.own(heap.store(table));
  return { ...prepareSkin(skin, allocations), boxes: address, boxCount: boxes.length, bounds, radii, heldBy: 0 };
}

let lastHold = 0;

/** One skin of a model: its matrices and its bounds in the pose on show. */
export class ShownSkin {
  /** How far from its frame's origin it can be drawn while a pose is postponed. */
  reach = Infinity;
  /** Whether a camera has found it out of reach since this was last cleared. */
  isCulled = false;
  /** Whether the last camera to ask saw it. The next is then likely to, and need not try its reach first. */
  wasSeen = false;
  readonly frame: Frame;
  private readonly pose: ShownPose;
  private readonly shared: SharedSkin;
  private readonly box = new Float32Array(8);
  private boxRevision = -1;
  private hold = -1;
  private heldFrame: Frame | undefined = undefined;
  private heldRevision = -1;

  constructor(pose: ShownPose, frame: Frame, skin: EngineSkin) {
    const geometries = skin.geometries.map(identityOf).join();
    const key = `${geometries} ${skin.joints.join()} ${new Int32Array(skin.inverseBindMatrices.buffer).join()}`;
    this.pose = pose;
    this.frame = frame;
    this.shared = sharedSkins.get(key, pose.allocations, (allocations) => share(skin, geometries, allocations));
  }

  limit(limits: JointLimits | undefined): void {
    this.reach = limits ? MARGIN * reachOf(limits, this.frame.parents, this.shared.radii) : Infinity;
  }

  /** The view is valid until kernel memory is next used. */
  matrices(frame = this.frame): Float32Array {
    const { pose, shared } = this;
    pose.use();
    if (shared.heldBy === this.hold && frame === this.heldFrame && pose.revision === this.heldRevision)
      return shared.result.f32;
    pose.models(frame);
    shared.heldBy = this.hold = lastHold = (lastHold + 1) & 0x3fffffff;
    this.heldFrame = frame;
    this.heldRevision = pose.revision;
    return pose.space.matrices.skinBy(shared);
  }

  /** The least corner at 0 and the greatest at 4. The array is reused. */
  bounds(frame = this.frame): Float32Array {
    const { pose, box } = this;
    pose.use();
    if (frame === this.frame && this.boxRevision === pose.revision) return box;
    const { result, boxes, boxCount, bounds } = this.shared;
    this.matrices(frame);
    const { kernels, f32 } = pose.space.heap;
    kernels.skinBounds(bounds, result.address, boxes, boxCount);
    for (let at = 0; at < box.length; at++) box[at] = f32[(bounds >> 2) + at]!;
    this.boxRevision = frame === this.frame ? pose.revision : -1;
    return box;
  }
}
