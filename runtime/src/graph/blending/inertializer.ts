import type { Address } from "../../pose/heap.ts";
import type { NodeBuilder } from "../node/definition.ts";
import type { Curve, JointTimes } from "./joint-times.ts";
import { PoseMemory } from "../node/pose-memory.ts";
import type { PoseWork } from "../poses/pose-work.ts";
import { DT, EPSILON, SHOWS_CUTS, type Slot, type State, TICK } from "../state/state.ts";

/** A long hitch must not fling the pose: it is carried on by this many of its last steps at most. */
const FURTHEST_EXTRAPOLATION = 2;
const LARGEST_WEIGHT = 1000;

// The first pose after a cut shows the offset, and the second the target's own velocity.
const NOTHING = 0;
const OFFSET = 1;
const TARGET_VELOCITY = 2;

/**
 * Hides a cut. The pose that would have come next differs from the new one by an offset, in position and in velocity,
 * and both die away along a cubic. It works from the last two poses that it saw, however many updates lie between them.
 */
export class Inertializer {
  readonly elapsed: Slot;
  /** What `elapsed` was at the start of this step. */
  readonly before: Slot;
  readonly duration: Slot;
  private readonly poses: PoseWork;
  private readonly listeners: readonly Slot[];
  private readonly work: readonly [Address, Address];
  private readonly memory: PoseMemory;
  /** The step that the cut is in. */
  readonly cutTick: Slot;
  /** What is still to be measured of the latest cut. */
  private readonly unknown: Slot;
  /** The seconds from the cut to the pose that its offset was measured in. */
  private readonly measuredAt: Slot;
  /** Which of the two poses in `seen` is the latest: 0 or 1. */
  private readonly turn: Slot;
  /** Poses in the state, two floats to a slot. */
  private readonly seen: Slot;
  private readonly offset: Slot;
  private readonly velocity: Slot;
  private readonly target: Slot;
  /** The seconds from the older pose to the latest, or 0 without one. */
  private readonly lastStep: Slot;
  /** The seconds that the velocity is a difference over, or 0 while there is no offset. */
  private readonly velocityStep: Slot;
  private readonly progress: Slot;
  private readonly weight: Slot;
  private readonly velocityCurve: Curve;

  constructor(node: NodeBuilder, listeners: readonly Slot[] = node.world.cutListeners) {
    const memory = (name: string, count = 1) =>
      node.memory(`inertia ${name}`, new Float64Array(count * node.poses.slotsPerPose));
    this.poses = node.poses;
    this.listeners = listeners;
    this.work = [node.scratchPose(), node.scratchPose()];
    this.elapsed = node.state("inertia elapsed", 0);
    this.duration = node.state("inertia duration", 0);
    this.cutTick = node.state("inertia cut", -1);
    this.before = node.slot(0);
    this.memory = new PoseMemory(node, `inertia ${node.poses.slotsPerPose}`);
    this.unknown = node.state("inertia unknown", NOTHING);
    this.measuredAt = node.state("inertia measured at", 0);
    this.lastStep = node.state("inertia last step", 0);
    this.velocityStep = node.state("inertia velocity step", 0);
    this.turn = node.state("inertia turn", 0);
    this.seen = memory("seen", 2);
    this.offset = memory("offset");
    this.velocity = memory("velocity");
    this.target = memory("target");
    this.progress = node.slot(0);
    this.weight = node.slot(0);
    // An offset that is measured late already holds what the velocity had added by then.
    this.velocityCurve = (state, slot) => {
      const p = state[slot];
      const seconds = (1 - p) * (1 - p) * (p * state[this.duration] - (1 + 2 * p) * state[this.measuredAt]);
      state[slot] = Math.max(-LARGEST_WEIGHT, Math.min(LARGEST_WEIGHT, seconds / state[this.velocityStep]));
    };
  }

  isRunning(state: State): boolean {
    return state[this.elapsed] < state[this.duration] - EPSILON;
  }

  /** Logic: marks a cut in this step, or in the next when called between updates. */
  start(state: State, duration: Slot, inNextUpdate: boolean): void {
    state[this.cutTick] = state[TICK] + (inNextUpdate ? 1 : 0);
    state[this.unknown] = OFFSET;
    state[this.elapsed] = 0;
    state[this.duration] = state[duration];
    for (let index = 0; index < this.listeners.length; index++) {
      const listener = this.listeners[index]!;
      state[listener] = Math.max(state[listener], state[duration]);
    }
  }

  cutsNow(state: State): boolean {
    return state[this.cutTick] === state[TICK];
  }

  advance(state: State): void {
    state[this.before] = state[this.elapsed];
    if (!this.cutsNow(state)) state[this.elapsed] = Math.min(state[this.duration], state[this.elapsed] + state[DT]);
  }

  /** Logic: drops the offset, because the pose that it belongs to no longer shows. */
  stop(state: State): void {
    state[this.elapsed] = state[this.duration] = 0;
  }

  /**
   * Pose work begins with this. If this update's pose is known already, it puts that in the buffer and returns true, so
   * that asking again changes nothing.
   */
  recall(state: State, pose: Address): boolean {
    if (state[SHOWS_CUTS] !== 0) return false;
    const visit = this.memory.visit(state);
    if (visit === "again") this.poses.load(state, pose, this.latest(state));
    if (visit === "afresh") {
      state[this.lastStep] = state[this.velocityStep] = state[this.memory.elapsed] = 0;
      state[this.unknown] = NOTHING;
    }
    return visit === "again";
  }

  /** Pose work: adds what is left of the offset to the pose that was cut to. */
  apply(state: State, pose: Address, times: JointTimes | undefined): void {
    if (!this.isRunning(state) || state[SHOWS_CUTS] !== 0) return;
    if (state[this.unknown] === OFFSET) this.measureOffset(state, pose);
    else if (state[this.unknown] === TARGET_VELOCITY && state[this.memory.elapsed] > EPSILON)
      this.discountTarget(state, pose);
    if (state[this.velocityStep] === 0) return;
    state[this.progress] = state[this.elapsed] / state[this.duration];
    this.addPart(state, pose, this.offset, offsetCurve, times);
    this.addPart(state, pose, this.velocity, this.velocityCurve, times);
  }

  /** Pose work ends with this: the pose as it is shown. */
  remember(state: State, pose: Address): void {
    if (state[SHOWS_CUTS] !== 0) return;
    if (state[this.memory.elapsed] > EPSILON) {
      state[this.turn] = 1 - state[this.turn];
      state[this.lastStep] = state[this.memory.elapsed];
    }
    this.poses.store(state, this.latest(state), pose);
  }

  /** Pose work: call it in place of `remember`, for a pose that no cut can follow. */
  forget(state: State): void {
    this.memory.forget(state);
  }

  private latest(state: State): Slot {
    return this.seen + (state[this.turn] | 0) * this.poses.slotsPerPose;
  }

  private older(state: State): Slot {
    return this.seen + (1 - (state[this.turn] | 0)) * this.poses.slotsPerPose;
  }

  private measureOffset(state: State, pose: Address): void {
    const { poses, weight } = this;
    const expected = this.work[0];
    const velocity = this.work[1];
    const step = state[this.lastStep];
    poses.load(state, expected, this.latest(state));
    poses.load(state, velocity, step > 0 ? this.older(state) : this.latest(state));
    poses.subtract(velocity, expected, velocity);
    state[weight] = step > 0 ? Math.min(FURTHEST_EXTRAPOLATION, state[this.memory.elapsed] / step) : 0;
    poses.add(state, expected, expected, velocity, weight);
    poses.subtract(expected, expected, pose);
    poses.store(state, this.offset, expected);
    poses.store(state, this.target, pose);
    poses.store(state, this.velocity, velocity);
    state[this.velocityStep] = step > 0 ? step : 1 / 60;
    state[this.measuredAt] = state[this.elapsed];
    state[this.unknown] = TARGET_VELOCITY;
  }

  /** What has to die away is the difference between the old velocity and the target's. */
  private discountTarget(state: State, pose: Address): void {
    const { poses, weight } = this;
    const before = this.work[0];
    const delta = this.work[1];
    poses.load(state, before, this.target);
    poses.subtract(before, before, pose);
    poses.load(state, delta, this.velocity);
    state[weight] = Math.min(LARGEST_WEIGHT, state[this.velocityStep] / state[this.memory.elapsed]);
    poses.add(state, delta, delta, before, weight);
    poses.store(state, this.velocity, delta);
    state[this.unknown] = NOTHING;
  }

  private addPart(state: State, pose: Address, part: Slot, curve: Curve, times: JointTimes | undefined): void {
    const { poses, weight, progress } = this;
    const delta = this.work[0];
    poses.load(state, delta, part);
    state[weight] = state[progress];
    curve(state, weight);
    if (times) poses.layerByJoint(state, "add", pose, delta, times.weigh(state, progress, curve), weight);
    else poses.add(state, pose, pose, delta, weight);
  }
}

/** Turns a fade's progress into the share of the offset that is left. */
export function offsetCurve(state: State, slot: Slot): void {
  state[slot] = 1 - state[slot] * state[slot] * (3 - 2 * state[slot]);
}
