import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import type { Visit } from "../../../graph/node/pose-memory.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { byAxis, plus } from "../../../rig/math.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import type { Frame } from "../kit/frame.ts";
import { Vec } from "../kit/geometry.ts";
import { Ground } from "../kit/ground.ts";
import * as layout from "./layout.ts";
import type { Records } from "./records.ts";

// Copies, because V8 folds a module's own constants and looks an import up at each use.
const { ray, stance } = layout;

/** At a blend speed of 1, gaps close at this rate. */
export const EASE_RATE = 8;

const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();

/** Hands a character's placement and memory to the kernels that find the ground under feet, and answers their rays. */
export class Footing {
  readonly ground: Ground;
  /** How far the placement has moved since the last pose. */
  readonly moved = new Vec();
  private readonly records: Records;
  private readonly placement: Frame;
  private readonly lastPosition: Slot;
  /** The kernels' floats, two to a slot. */
  private readonly kept: Slot;

  constructor(node: NodeBuilder, records: Records, placement: Frame) {
    this.records = records;
    this.placement = placement;
    this.ground = new Ground(node);
    this.lastPosition = node.memory("position", [0, 0, 0]);
    this.kept = node.memory("feet", new Float64Array(records.layout.words / 2));
  }

  writePlacement(): void {
    const { rotation, scale } = this.placement;
    const { f32 } = this.records.stance;
    f32[stance.size] = scale.y;
    f32[stance.facing] = rotation.x;
    f32[stance.facing + 1] = rotation.y;
    f32[stance.facing + 2] = rotation.z;
    f32[stance.facing + 3] = rotation.w;
  }

  /** Call it once in an update. */
  writeMovement(state: State): void {
    const { moved } = this;
    const { position } = this.placement;
    const { f32 } = this.records.stance;
    moved.subtract(position, moved.load(state, this.lastPosition));
    position.store(state, this.lastPosition);
    f32[stance.moved] = moved.x;
    f32[stance.moved + 1] = moved.y;
    f32[stance.moved + 2] = moved.z;
  }

  recall(state: State, visit: Visit): void {
    const { words, lastingWords } = this.records.layout;
    const { f64 } = this.records.kept;
    const first = this.kept;
    for (let index = ((visit === "again" ? words : lastingWords) >> 1) - 1; index >= 0; index--)
      f64[index] = state[first + index]!;
  }

  remember(state: State): void {
    state.set(this.records.kept.f64, this.kept);
  }

  castRays(state: State): void {
    const { ground } = this;
    const { x, y, z } = this.placement.position;
    const { f32 } = this.records.kept;
    const { rays, words } = this.records.layout;
    for (let at = rays; at < words; at += ray.words) {
      if (f32[at + ray.isHit] === 0) continue;
      from.x = to.x = x + f32[at + ray.end]!;
      from.z = to.z = z + f32[at + ray.end + 2]!;
      from.y = y + f32[at + ray.top]!;
      to.y = y + f32[at + ray.end + 1]!;
      // A skeleton whose scales overflow has no feet to cast from.
      if (Number.isFinite(from.x + from.y + from.z + to.y) && ground.cast(state, from, to)) {
        f32[at + ray.normal] = ground.normal.x;
        f32[at + ray.normal + 1] = ground.normal.y;
        f32[at + ray.normal + 2] = ground.normal.z;
        f32[at + ray.height] = ground.point.y - y;
      } else f32[at + ray.isHit] = 0;
    }
  }

  /** For guides: a point of a record, in the world. */
  pointAt(record: Float32Array, at: number): Vector3 {
    const offset = byAxis((axis) => record[at + axis]!);
    return plus(this.placement.position.toArray(), offset);
  }

  rayGuide(at: number): Guide {
    const floats = this.records.kept.f32;
    const base = this.placement.position.y;
    const [x, y, z] = this.pointAt(floats, at + ray.end);
    const normal = byAxis((axis) => floats[at + ray.normal + axis]!);
    const hit = { point: [x, base + floats[at + ray.height]!, z] as const, normal };
    const top = base + floats[at + ray.top]!;
    return { kind: "ray", from: [x, top, z], to: [x, y, z], hit: floats[at + ray.isHit] === 0 ? undefined : hit };
  }
}
