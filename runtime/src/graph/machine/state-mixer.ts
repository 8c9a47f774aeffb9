import type { SyncMode } from "../../format/fields/sync-fields.ts";
import { passesEnd, settleRange } from "../clock.ts";
import type { NodeBuilder } from "../definition.ts";
import { ask, copyRange, copyTiming, forwardRequest, isShown, type PoseLink } from "../poses/pose-link.ts";
import { PosePair } from "../sync/pose-pair.ts";
import type { PoseWork } from "../poses/pose-work.ts";
import { DT, EPSILON, ONE, type Slot, type State } from "../state.ts";
import { copyTravel, mixTravel } from "../travel.ts";
import type { MachineState } from "./machine-state.ts";
import type { Transition } from "./transition.ts";
import { STACK_LIMIT, type TransitionStack } from "./transition-stack.ts";

function play(state: State, { link, wrapped, steps }: MachineState): void {
  settleRange(state, link);
  if (passesEnd(state, link)) state[wrapped] = 1;
  steps.advance(state);
}

/** Plays a machine's active states, and folds them from the oldest transition to the newest. An interrupted fade stays live. */
export class StateMixer {
  private readonly stack: TransitionStack;
  private readonly out: PoseLink;
  private readonly poses: PoseWork;
  private readonly pairs: Partial<Record<SyncMode, PosePair>> = {};
  /** Where each transition's clock will be, if the machine advances in this update. */
  private readonly nextElapsed: Slot;
  private readonly share: Slot;

  constructor(node: NodeBuilder, stack: TransitionStack, out: PoseLink) {
    this.stack = stack;
    this.out = out;
    this.poses = node.poses;
    for (const syncMode of new Set(stack.transitions.map(({ settings }) => settings.syncMode))) {
      if (syncMode === "disabled") continue;
      this.pairs[syncMode] = new PosePair(node, {
        syncMode,
        eventFilterMode: "none",
        balance: stack.weights,
        leaderShare: ONE,
        followerShare: ONE,
      });
    }
    this.nextElapsed = node.slot(...new Float64Array(STACK_LIMIT + 1));
    this.share = node.slot(0);
  }

  measure(state: State): void {
    const { stack } = this;
    const size = stack.size(state);
    if (size === 0) {
      const { link, steps } = stack.playing(state, 0);
      steps.measure(state);
      return copyTiming(state, this.out, link);
    }
    for (let position = 0; position < size; position++) {
      const { duration, curve, settings } = stack.at(state, position);
      const isHeld = position < size - 1 && settings.interruptionBehavior === "stop-transitioning";
      const elapsed = Math.min(state[duration], state[stack.elapsed + position]! + (isHeld ? 0 : state[DT]));
      state[this.nextElapsed + position] = elapsed;
      state[stack.progress + position] = state[stack.weights + position] =
        elapsed >= state[duration] - EPSILON ? 1 : elapsed / state[duration];
      curve(state, stack.weights + position);
    }
    for (let layer = 0; layer <= size; layer++)
      if (stack.isFirstToPlay(state, layer)) stack.playing(state, layer).steps.measure(state);
    const current = stack.playing(state, 0).link;
    const pair = this.tempoPair(state);
    pair?.measure(state, current, stack.playing(state, 1).link);
    copyTiming(state, this.out, pair ? pair.timing : current);
  }

  advance(state: State): void {
    const { stack, out } = this;
    const size = stack.size(state);
    if (size === 0) return this.advanceAlone(state, stack.playing(state, 0));
    for (let position = 0; position < size; position++)
      state[stack.elapsed + position] = state[this.nextElapsed + position]!;
    for (let layer = 0; layer <= size; layer++)
      if (stack.isFirstToPlay(state, layer)) this.ask(state, stack.playing(state, layer));

    const current = stack.playing(state, 0).link;
    const pair = this.tempoPair(state);
    if (pair) pair.drive(state, out, current, stack.playing(state, 1).link);
    else {
      copyRange(state, current, out);
      state[current.synced] = state[out.synced];
    }
    for (let layer = 0; layer <= size; layer++) {
      if (!stack.isFirstToPlay(state, layer)) continue;
      const playing = stack.playing(state, layer);
      if (layer > 1) this.follow(state, stack.at(state, layer - 1), playing.link);
      play(state, playing);
    }
    if (pair) return;
    copyRange(state, out, current);
    state[out.phase] = state[current.phase];
  }

  collect(state: State): void {
    const { stack, out } = this;
    if (stack.size(state) === 0) {
      const { link, steps } = stack.playing(state, 0);
      steps.collect(state);
      return copyTravel(state, out.travel, link.travel);
    }
    for (let layer = 0; layer <= stack.size(state); layer++) {
      const { link, steps, share } = stack.playing(state, layer);
      if (stack.isFirstToPlay(state, layer)) steps.collect(state);
      state[link.weight] = state[out.weight] * state[share];
      const mode = layer === 0 ? "target" : stack.at(state, layer - 1).settings.extractionMode;
      if (mode === "target") copyTravel(state, out.travel, link.travel);
      else if (mode === "blend") mixTravel(state, out.travel, out.travel, link.travel, stack.weights + layer - 1);
    }
  }

  /** Runs a state that was entered during this update by a step of no length, so that it can be posed and measured. */
  settle(state: State, entered: MachineState, through: Transition, source: MachineState): void {
    const { link, steps } = entered;
    steps.measure(state);
    this.ask(state, entered);
    if (source !== entered) {
      state[source.link.from] = state[source.link.to] = state[source.link.phase];
      if (state[source.link.duration] > EPSILON)
        this.pairs[through.settings.syncMode]?.follow(state, source.link, link);
    }
    steps.advance(state);
    steps.collect(state);
  }

  pose(state: State): void {
    const { stack, poses, out } = this;
    let isEmpty = true;
    for (let layer = 0; layer <= stack.size(state); layer++) {
      const { link, steps } = stack.playing(state, layer);
      const weight = layer === 0 ? ONE : ((stack.weights + layer - 1) as Slot);
      if (state[weight] === 0 || !isShown(state, link)) continue;
      steps.pose(state);
      const transition = isEmpty ? undefined : stack.at(state, layer - 1);
      const weights = transition?.jointTimes?.weigh(state, stack.progress + layer - 1, transition.curve);
      if (isEmpty) poses.copy(out.buffer, link.buffer);
      else if (weights === undefined) poses.blend(state, out.buffer, out.buffer, link.buffer, weight);
      else poses.layerByJoint(state, "blend", out.buffer, link.buffer, weights, weight);
      isEmpty = false;
    }
    if (isEmpty) poses.copy(out.buffer, poses.bind);
  }

  /** What `advance` comes to outside transitions, which is most of the time. */
  private advanceAlone(state: State, only: MachineState): void {
    const { out } = this;
    state[only.share] = state[only.link.share] = 1;
    forwardRequest(state, only.link, out);
    play(state, only);
    copyRange(state, out, only.link);
    state[out.phase] = state[only.link.phase];
  }

  /** The oldest transition sets the tempo, if it syncs. */
  private tempoPair(state: State): PosePair | undefined {
    const { stack } = this;
    return stack.size(state) > 0 && stack.isFirstToPlay(state, 1)
      ? this.pairs[stack.at(state, 0).settings.syncMode]
      : undefined;
  }

  private follow(state: State, { from, settings }: Transition, target: PoseLink): void {
    const { stack } = this;
    const source = stack.shown(state, from ?? stack.current(state)).link;
    if (state[source.duration] > EPSILON) this.pairs[settings.syncMode]?.follow(state, source, target);
  }

  /** Hands a state its true share of the fold, and lets its events through if every filter on the way does. */
  private ask(state: State, which: MachineState): void {
    const { stack } = this;
    let share = 0;
    let rest = 1;
    let emits = false;
    let isOpen = true;
    for (let layer = stack.size(state); layer >= 0; layer--) {
      const weight = layer === 0 ? 1 : state[stack.weights + layer - 1]!;
      const filter = layer === 0 ? "both-nodes" : stack.at(state, layer - 1).settings.eventFilterMode;
      const passesTarget =
        filter === "most-active" ? weight > 0.5 : filter === "both-nodes" || filter === "follower-node-only";
      if (stack.playing(state, layer) === which) {
        share += rest * weight;
        emits ||= isOpen && passesTarget;
      }
      rest *= 1 - weight;
      isOpen &&= filter === "most-active" ? !passesTarget : filter === "both-nodes" || filter === "leader-node-only";
    }
    // A state whose weight runs out in this update still played during it, so its last events are not lost.
    state[this.share] = share > 0 ? share : state[which.share];
    state[which.share] = share;
    ask(state, which.link, this.out, this.share, emits);
  }
}
