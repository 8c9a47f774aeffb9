import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { PoseMemory } from "../../../graph/node/pose-memory.ts";
import { DT, type Slot, type State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { byAxis, plus } from "../../../rig/math.ts";
import { readWeight, type Solver } from "../kit/controller.ts";
import { Ease } from "../kit/ease.ts";
import { Real, Vec } from "../kit/geometry.ts";
import { Ground } from "../kit/ground.ts";
import { type ControllerKernels, kernelsFor } from "../kit/kernels.ts";
import { Placement } from "../kit/held-placement.ts";
import type { FootEvents } from "./foot-events.ts";
import * as layout from "./layout.ts";
import type { Records } from "./records.ts";

// Copies, because V8 folds a module's own constants and looks an import up at each use.
const { kept, leg, ray, stance, RAYS_PER_LEG } = layout;

/** At a blend speed of 1, gaps close at this rate. */
const EASE_RATE = 8;
const LONGEST = 1e6;

const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();

/** Runs the kernels of Footplant IK for a character: it hands them settings and memory, and answers their rays. */
export class Planter implements Solver {
  private readonly records: Records;
  private readonly events: readonly FootEvents[];
  private readonly kernels: ControllerKernels;
  private readonly placement: Placement;
  private readonly ground: Ground;
  private readonly memory: PoseMemory;
  private readonly weight = new Real();
  private readonly legEase = new Ease();
  private readonly footEase = new Ease();
  private readonly hipEase = new Ease();
  private readonly inputs;
  /** The seconds that the node has played for. */
  private readonly age: Slot;
  /** For each leg, 1 if its lock has been off since the last pose. */
  private readonly released: Slot;
  private readonly lastPosition: Slot;
  /** The kernels' floats, two to a slot. */
  private readonly kept: Slot;

  constructor(node: NodeBuilder, records: Records, events: readonly FootEvents[]) {
    this.records = records;
    this.events = events;
    this.kernels = kernelsFor(node);
    this.placement = new Placement(node);
    this.ground = new Ground(node);
    this.memory = new PoseMemory(node);
    this.age = node.state("age", 0);
    this.released = node.state("released", 0, 0);
    this.lastPosition = node.memory("position", [0, 0, 0]);
    this.kept = node.memory("feet", new Float64Array(kept.words / 2));
    this.inputs = {
      footHeight: node.input("footHeight"),
      rayLength: node.input("rayLength"),
      maxHipAdj: node.input("maxHipAdj"),
      maxFootAdj: node.input("maxFootAdj"),
      legBlendSpeed: node.input("legBlendSpeed"),
      footBlendSpeed: node.input("footBlendSpeed"),
      hipBlendSpeed: node.input("hipBlendSpeed"),
      adjustHip: node.input("adjustHip"),
      lockFeet: node.input("lockFeet"),
      weight: node.input("weight"),
    };
  }

  advance(state: State): void {
    state[this.age] += state[DT];
    for (let side = 0; side < this.events.length; side++)
      if (!this.events[side]!.isLocked(state)) state[this.released + side] = 1;
  }

  solve(state: State, pose: Address): void {
    const { kernels, placement, records } = this;
    if (!readWeight(this.weight, state, this.inputs.weight)) return this.memory.forget(state);
    const { address, f32 } = records.stance;
    placement.read(state);
    f32[stance.size] = placement.scale.y;
    f32[stance.facing] = placement.rotation.x;
    f32[stance.facing + 1] = placement.rotation.y;
    f32[stance.facing + 2] = placement.rotation.z;
    f32[stance.facing + 3] = placement.rotation.w;
    f32[stance.weight] = this.weight.value;
    kernels.readFeet(address, pose);

    const visit = this.memory.visit(state);
    this.recall(state, visit === "again" ? kept.words : kept.lastingWords);
    if (visit !== "again") {
      this.writeSettings(state, visit === "afresh");
      kernels.aimFeet(address, visit === "afresh" ? 1 : 0);
      this.castRays(state);
      kernels.planFeet(address);
      state.set(records.kept.f64, this.kept);
    }
    kernels.plantFeet(address, pose);
  }

  /** The legs are as they were solved, before a partial weight. */
  guides(state: State): Guide[] {
    if (!readWeight(this.weight, state, this.inputs.weight)) return [];
    const origin = this.placement.position.toArray();
    const floats = this.records.kept.f32;
    const pointAt = (record: Float32Array, at: number) =>
      plus(
        origin,
        byAxis((axis) => record[at + axis]!),
      );
    const rayGuide = (index: number): Guide => {
      const at = kept.rays + index * ray.words;
      const [x, y, z] = pointAt(floats, at + ray.end);
      const top = origin[1] + floats[at + ray.top]!;
      const normal = byAxis((axis) => floats[at + ray.normal + axis]!);
      const hit = { point: [x, origin[1] + floats[at + ray.height]!, z] as const, normal };
      return { kind: "ray", from: [x, top, z], to: [x, y, z], hit: floats[at + ray.isHit] === 0 ? undefined : hit };
    };
    return this.records.legs.flatMap(({ f32 }, side): Guide[] => [
      { kind: "point", at: pointAt(floats, kept.goal(side)) },
      { kind: "chain", points: [leg.thighAt, leg.kneeAt, leg.ankleAt].map((at) => pointAt(f32, at)) },
      rayGuide(side * RAYS_PER_LEG),
      rayGuide(side * RAYS_PER_LEG + 1),
    ]);
  }

  private recall(state: State, words: number): void {
    const { f64 } = this.records.kept;
    const first = this.kept;
    for (let index = (words >> 1) - 1; index >= 0; index--) f64[index] = state[first + index]!;
  }

  private writeSettings(state: State, isFresh: boolean): void {
    const { inputs, legEase, footEase, hipEase, events } = this;
    const { position, scale } = this.placement;
    const { f32 } = this.records.stance;
    from.subtract(position, from.load(state, this.lastPosition));
    position.store(state, this.lastPosition);
    f32[stance.moved] = from.x;
    f32[stance.moved + 1] = from.y;
    f32[stance.moved + 2] = from.z;
    f32[stance.rayLength] = Math.max(0, Math.min(LONGEST, state[inputs.rayLength])) * scale.y;
    f32[stance.heightOffset] = Math.max(-LONGEST, Math.min(LONGEST, state[inputs.footHeight])) * scale.y;
    f32[stance.mostRise] = state[inputs.maxFootAdj] * scale.y;
    f32[stance.mostDrop] = state[inputs.adjustHip] === 0 ? 0 : Math.max(0, state[inputs.maxHipAdj]) * scale.y;
    // With nothing remembered, it is as if the ground had been like this all along. So a far character plants its feet too.
    const seconds = state[isFresh ? this.age : this.memory.elapsed];
    f32[stance.seconds] = seconds;
    legEase.seconds.value = footEase.seconds.value = hipEase.seconds.value = seconds;
    legEase.rate.value = EASE_RATE * state[inputs.legBlendSpeed];
    footEase.rate.value = EASE_RATE * state[inputs.footBlendSpeed];
    hipEase.rate.value = EASE_RATE * state[inputs.hipBlendSpeed];
    f32[stance.legShare] = legEase.share().value;
    f32[stance.footShare] = footEase.share().value;
    f32[stance.hipShare] = hipEase.share().value;
    for (let side = 0; side < events.length; side++) {
      const record = this.records.legs[side]!.f32;
      record[leg.isOn] = events[side]!.isOn(state) ? 1 : 0;
      record[leg.isLocked] = events[side]!.isLocked(state) && state[inputs.lockFeet] !== 0 ? 1 : 0;
      record[leg.wasReleased] = state[this.released + side]!;
      state[this.released + side] = 0;
    }
  }

  private castRays(state: State): void {
    const { ground } = this;
    const { x, y, z } = this.placement.position;
    const { f32 } = this.records.kept;
    for (let at: number = kept.rays; at < kept.words; at += ray.words) {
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
}
