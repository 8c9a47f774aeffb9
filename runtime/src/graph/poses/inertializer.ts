import type { Address } from "../../pose/heap.ts";
import type { NodeBuilder } from "../definition.ts";
import type { Curve, JointTimes } from "../joints/joint-times.ts";
import type { PoseWork } from "./pose-work.ts";
import { DT, EPSILON, ONE, type Slot, type State, TICK } from "../state.ts";

/** A long hitch must not fling the pose: it is carried on by this many of its last steps at most. */
const FURTHEST_EXTRAPOLATION = 2;
const LARGEST_WEIGHT = 1000;

/**
 * Hides a cut. The pose that would have come next differs from the new one by an offset, in position and in velocity,
 * and both die away along a cubic. It remembers the last two poses that it saw, so after a skipped pose it just cuts.
 */
export class Inertializer {
  readonly elapsed: Slot;
  readonly duration: Slot;
  private readonly poses: PoseWork;
  private readonly work: readonly [Address, Address, Address];
  /** The update that the cut is in, and the last that was posed. */
  private readonly cutTick: Slot;
  private readonly posedTick: Slot;
  /** Which of the two poses in `seen` is the latest: 0 or 1. */
  private readonly turn: Slot;
  /** Poses in the state, two floats to a slot. */
  private readonly seen: Slot;
  private readonly offset: Slot;
  private readonly velocity: Slot;
  /** The seconds from the older pose to the latest, or 0 without one. */
  private readonly lastStep: Slot;
  /** The seconds that the velocity is a difference over, or 0 while there is no offset. */
  private readonly velocityStep: Slot;
  private readonly progress: Slot;
  private readonly weight: Slot;
  private readonly velocityCurve: Curve;

  constructor(node: NodeBuilder) {
    const memory = (name: string, count = 1) =>
      node.memory(`inertia ${name}`, new Float64Array(count * node.poses.slotsPerPose));
    this.poses = node.poses;
    this.work = [node.scratchPose(), node.scratchPose(), node.scratchPose()];
    this.elapsed = node.state("inertia elapsed", 0);
    this.duration = node.state("inertia duration", 0);
    this.cutTick = node.state("inertia cut", -1);
    this.posedTick = node.state(`inertia posed ${node.poses.slotsPerPose}`, -1);
    this.lastStep = node.state("inertia last step", 0);
    this.velocityStep = node.state("inertia velocity step", 0);
    this.turn = node.state("inertia turn", 0);
    this.seen = memory("seen", 2);
    this.offset = memory("offset");
    this.velocity = memory("velocity");
    this.progress = node.slot(0);
    this.weight = node.slot(0);
    this.velocityCurve = (state, slot) => {
      const rest = 1 - state[slot];
      state[slot] = Math.min(
        LARGEST_WEIGHT,
        (state[slot] * rest * rest * state[this.duration]) / state[this.velocityStep],
      );
    };
  }

  isRunning(state: State): boolean {
    return state[this.elapsed] < state[this.duration] - EPSILON;
  }

  /** Logic: marks a cut in this update, or in the next when called between updates. */
  start(state: State, duration: Slot, inNextUpdate: boolean): void {
    state[this.cutTick] = state[TICK] + (inNextUpdate ? 1 : 0);
    state[this.elapsed] = 0;
    state[this.duration] = state[duration];
  }

  advance(state: State): void {
    if (state[this.cutTick] !== state[TICK])
      state[this.elapsed] = Math.min(state[this.duration], state[this.elapsed] + state[DT]);
  }

  /** Pose work: if this update's pose is known already, puts it in the buffer, so that asking again changes nothing. */
  recall(state: State, pose: Address): boolean {
    const isKnown = state[this.posedTick] === state[TICK];
    if (isKnown) this.poses.load(state, pose, this.latest(state));
    return isKnown;
  }

  /** Pose work: adds what is left of the offset to the new pose, and remembers the result. */
  apply(state: State, pose: Address, times: JointTimes | undefined): void {
    const isContinuous = state[this.posedTick] === state[TICK] - 1;
    const moves = state[DT] > EPSILON;
    if (!isContinuous) state[this.lastStep] = state[this.velocityStep] = 0;
    else if (this.isRunning(state)) {
      if (state[this.cutTick] === state[TICK]) this.measureOffset(state, pose);
      else if (state[this.cutTick] === state[TICK] - 1 && moves && state[this.velocityStep] > 0)
        this.discountTarget(state, pose);
      if (state[this.velocityStep] > 0) {
        state[this.progress] = state[this.elapsed] / state[this.duration];
        this.addPart(state, pose, this.offset, offsetCurve, times);
        this.addPart(state, pose, this.velocity, this.velocityCurve, times);
      }
    }
    if (isContinuous && moves) {
      state[this.turn] = 1 - state[this.turn];
      state[this.lastStep] = state[DT];
    }
    this.poses.store(state, this.latest(state), pose);
    state[this.posedTick] = state[TICK];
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
    state[weight] = step > 0 ? Math.min(FURTHEST_EXTRAPOLATION, state[DT] / step) : 0;
    poses.add(state, expected, expected, velocity, weight);
    poses.subtract(expected, expected, pose);
    poses.store(state, this.offset, expected);
    poses.store(state, this.velocity, velocity);
    state[this.velocityStep] = step > 0 ? step : 1 / 60;
  }

  /** The target's own velocity shows only in the update after the cut. What has to die away is the difference. */
  private discountTarget(state: State, pose: Address): void {
    const { poses, weight } = this;
    const before = this.work[0];
    const delta = this.work[1];
    const neutral = this.work[2];
    poses.subtract(neutral, poses.bind, poses.bind);
    poses.load(state, delta, this.offset);
    poses.subtract(delta, neutral, delta);
    poses.load(state, before, this.latest(state));
    poses.add(state, before, before, delta, ONE);
    poses.subtract(before, before, pose);
    poses.load(state, delta, this.velocity);
    state[weight] = Math.min(LARGEST_WEIGHT, state[this.velocityStep] / state[DT]);
    poses.add(state, delta, delta, before, weight);
    poses.store(state, this.velocity, delta);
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

function offsetCurve(state: State, slot: Slot): void {
  state[slot] = 1 - state[slot] * state[slot] * (3 - 2 * state[slot]);
}
