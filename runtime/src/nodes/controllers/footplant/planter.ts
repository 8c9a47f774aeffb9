import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { PoseMemory } from "../../../graph/node/pose-memory.ts";
import { DT, type Slot, type State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { readWeight, type Solver } from "../kit/controller.ts";
import { Ease } from "../kit/ease.ts";
import { Real } from "../kit/geometry.ts";
import { type ControllerKernels, kernelsFor } from "../kit/kernels.ts";
import { Placement } from "../kit/held-placement.ts";
import type { FootEvents } from "./foot-events.ts";
import { EASE_RATE, Footing } from "./footing.ts";
import * as layout from "./layout.ts";
import type { Records } from "./records.ts";

// Copies, because V8 folds a module's own constants and looks an import up at each use.
const { leg, stance } = layout;

const LONGEST = 1e6;

/** Runs the kernels of Footplant IK for a character, and hands them its settings. */
export class Planter implements Solver {
  private readonly records: Records;
  private readonly events: readonly FootEvents[];
  private readonly kernels: ControllerKernels;
  private readonly placement: Placement;
  private readonly footing: Footing;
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

  constructor(node: NodeBuilder, records: Records, events: readonly FootEvents[]) {
    this.records = records;
    this.events = events;
    this.kernels = kernelsFor(node);
    this.placement = new Placement(node);
    this.footing = new Footing(node, records, this.placement);
    this.memory = new PoseMemory(node);
    this.age = node.state("age", 0);
    this.released = node.state("released", 0, 0);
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
    const { kernels, footing, placement, records } = this;
    if (!readWeight(this.weight, state, this.inputs.weight)) return this.memory.forget(state);
    const { address, f32 } = records.stance;
    placement.read(state);
    footing.writePlacement();
    f32[stance.weight] = this.weight.value;
    kernels.readFeet(address, pose);

    const visit = this.memory.visit(state);
    footing.recall(state, visit);
    if (visit !== "again") {
      footing.writeMovement(state);
      this.writeSettings(state, visit === "afresh");
      kernels.aimFeet(address, visit === "afresh" ? 1 : 0);
      footing.castRays(state);
      kernels.planFeet(address);
      footing.remember(state);
    }
    kernels.plantFeet(address, pose);
  }

  /** The legs are as they were solved, before a partial weight. */
  guides(state: State): Guide[] {
    if (!readWeight(this.weight, state, this.inputs.weight)) return [];
    const { footing } = this;
    const { kept, layout: places, legs } = this.records;
    return legs.flatMap(({ f32 }, side): Guide[] => [
      { kind: "point", at: footing.pointAt(kept.f32, places.goal(side)) },
      { kind: "chain", points: [leg.thighAt, leg.kneeAt, leg.ankleAt].map((at) => footing.pointAt(f32, at)) },
      footing.rayGuide(places.ray(side, 0)),
      footing.rayGuide(places.ray(side, 1)),
    ]);
  }

  private writeSettings(state: State, isFresh: boolean): void {
    const { inputs, legEase, footEase, hipEase, events } = this;
    const { scale } = this.placement;
    const { f32 } = this.records.stance;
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
}
