import type { SyncMode } from "../../format/fields/sync-fields.ts";
import { passesEnd, settleRange } from "../playback/clock.ts";
import type { NodeBuilder } from "../node/definition.ts";
import { ask, copyRange, copyTiming, forwardRequest, isAsked, isShown, type PoseLink } from "../playback/pose-link.ts";
import { PosePair } from "../blending/pose-pair.ts";
import type { PoseWork } from "../poses/pose-work.ts";
import { DT, EPSILON, ONE, type Slot, type State } from "../state/state.ts";
import { copyRootMotion, fadeRootMotion, LEAP, LIFT } from "../playback/root-motion.ts";
import type { MachineState } from "./machine-state.ts";
import type { Transition } from "./transition.ts";
import { PLAYS_OUT, SILENCES, STACK_LIMIT, type TransitionStack } from "./transition-stack.ts";

function play(state: State, { link, wrapped, steps }: MachineState): void {
  settleRange(state, link);
  if (passesEnd(state, link)) state[wrapped] = 1;
  steps.advance(state);
}

/** Plays a machine's active states, and folds them from the oldest transition to the newest. An interrupted fade stays live. */
export class StateMixer {
  private readonly stack: TransitionStack;
  private readonly out: PoseLink;
  /** What its Pass Through states show. */
  private readonly input: PoseLink | undefined;
  private readonly poses: PoseWork;
  private readonly pairs: Partial<Record<SyncMode, PosePair>> = {};
  /** Where each transition's clock will be, if the machine advances in this update. */
  private readonly nextElapsed: Slot;
  private readonly share: Slot;
  private readonly scratch: Slot;

  constructor(node: NodeBuilder, stack: TransitionStack, out: PoseLink, input: PoseLink | undefined) {
    this.input = input;
    this.stack = stack;
    this.out = out;
    this.poses = node.poses;
    for (const syncMode of new Set(stack.transitions.map(({ settings }) => settings.syncMode))) {
      if (syncMode === "disabled") continue;
      this.pairs[syncMode] = new PosePair(node, {
        syncMode,
        eventFilterMode: "none",
        balance: stack.meanWeights,
        leaderShare: ONE,
        followerShare: ONE,
      });
    }
    this.nextElapsed = node.slot(...new Float64Array(STACK_LIMIT + 1));
    this.share = node.slot(0);
    this.scratch = node.slot(0, 0);
  }

  measure(state: State): void {
    const { stack } = this;
    const size = stack.size(state);
    if (size === 0) {
      const { link, steps } = stack.playing(state, 0);
      steps.measure(state);
      return copyTiming(state, this.out, link);
    }
    for (let position = 0; position < size; position++) this.weigh(state, position);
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
      if (layer > (pair ? 1 : 0)) this.follow(state, layer - 1, playing.link);
      play(state, playing);
    }
    if (pair) return;
    copyRange(state, out, current);
    state[out.phase] = state[current.phase];
  }

  collectCurrent(state: State): void {
    const { link, steps } = this.stack.playing(state, 0);
    steps.collect(state);
    copyRootMotion(state, this.out.travel, link.travel);
  }

  collectFades(state: State): void {
    const { stack, out } = this;
    const size = stack.size(state);
    if (size === 0) return;
    for (let position = 0; position < size; position++) {
      const { link, steps } = stack.playing(state, position + 1);
      const { extractionMode, fadeHeight } = stack.at(state, position).settings;
      const isFirst = stack.isFirstToPlay(state, position + 1);
      if (isFirst) steps.collect(state);
      if (extractionMode === "target") copyRootMotion(state, out.travel, link.travel);
      if (extractionMode !== "blend") continue;
      const keepsLeaps = isFirst && !fadeHeight && !this.sharesLeap(state, link);
      const lift = state[link.travel + LIFT]! - state[out.travel + LIFT]!;
      fadeRootMotion(
        state,
        out.travel,
        link.travel,
        stack.meanWeights + position,
        stack.weights + position,
        keepsLeaps,
      );
      if (!fadeHeight) continue;
      // Only each step's rise is weighted then, so what the change of weight adds to the height is taken back.
      const gained = state[stack.weights + position]! - state[stack.lastWeights + position]!;
      state[out.travel + LEAP]! -= gained * state[stack.lastLifts + position]!;
      state[stack.lastWeights + position] = state[stack.weights + position]!;
      state[stack.lastLifts + position] = lift;
    }
    for (let layer = 0; layer <= size; layer++) {
      const { link, share } = stack.playing(state, layer);
      state[link.weight] = state[out.weight] * state[share];
    }
  }

  /** Moves the clocks of the states that start part of the way in. What they skip gives no events or root motion. */
  skipOffsets(state: State): void {
    const { stack, scratch } = this;
    state[scratch] = state[DT];
    for (let layer = stack.size(state); layer >= 0; layer--) {
      const { link, steps, offset } = stack.layer(state, layer);
      if (state[offset] === 0) continue;
      state[DT] = state[offset];
      state[offset] = 0;
      steps.measure(state);
      ask(state, link, this.out, ONE, false);
      settleRange(state, link);
      steps.advance(state);
    }
    state[DT] = state[scratch];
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

  /** Returns whether the current state has any weight. Without, the bind pose stands in. */
  poseCurrent(state: State): boolean {
    const { link, steps } = this.stack.playing(state, 0);
    const shows = isShown(state, link);
    if (shows) steps.pose(state);
    this.poses.copy(this.out.buffer, shows ? link.buffer : this.poses.bind);
    return shows;
  }

  poseFades(state: State, currentShows: boolean): void {
    const { stack, poses, out } = this;
    let isEmpty = !currentShows;
    for (let position = 0; position < stack.size(state); position++) {
      const { link, steps } = stack.playing(state, position + 1);
      const weight = (stack.weights + position) as Slot;
      if (state[weight] === 0 || !isShown(state, link)) continue;
      steps.pose(state);
      const { jointTimes, curve } = stack.at(state, position);
      if (isEmpty) poses.copy(out.buffer, link.buffer);
      else if (!jointTimes) poses.blend(state, out.buffer, out.buffer, link.buffer, weight);
      else {
        const weights = jointTimes.weigh(state, stack.progress + position, curve);
        poses.layerByJoint(state, "blend", out.buffer, link.buffer, weights, weight);
      }
      isEmpty = false;
    }
  }

  /** Works out a transition's clock and weights for the end of this step. */
  private weigh(state: State, position: number): void {
    const { stack, scratch } = this;
    const { duration, curve } = stack.at(state, position);
    const weight = stack.weights + position;
    const before = state[stack.elapsed + position]!;
    const elapsed = Math.min(state[duration], before + (stack.isHeld(state, position) ? 0 : state[DT]));
    const progress = elapsed >= state[duration] - EPSILON ? 1 : elapsed / state[duration];
    state[this.nextElapsed + position] = elapsed;
    state[stack.progress + position] = state[weight] = progress;
    curve(state, weight);
    state[stack.meanWeights + position] = state[weight]!;
    if (state[stack.isTimed + position] === 0 || elapsed <= before) return;
    // Simpson's rule, which is exact for a cubic.
    state[scratch] = before / state[duration];
    state[scratch + 1] = (state[scratch] + progress) / 2;
    curve(state, scratch);
    curve(state, scratch + 1);
    state[stack.meanWeights + position] = (state[scratch] + 4 * state[scratch + 1]! + state[weight]!) / 6;
  }

  /** What `advance` comes to outside transitions, which is most of the time. */
  private advanceAlone(state: State, only: MachineState): void {
    const { out } = this;
    state[only.share] = state[only.link.share] = 1;
    state[only.isCancelled] = 0;
    forwardRequest(state, only.link, out);
    play(state, only);
    copyRange(state, out, only.link);
    state[out.phase] = state[only.link.phase];
  }

  /** Whether the current state shows an input that takes no sync. A synced target then follows it, at its tempo. */
  private showsFixedInput(state: State): boolean {
    return (
      this.input !== undefined &&
      state[this.input.follows] === 0 &&
      this.stack.playing(state, 0).node.type.showsInput === true
    );
  }

  /** Whether both sides of a fade show the input's jump, whose height must count only once. */
  private sharesLeap(state: State, target: PoseLink): boolean {
    if (!this.input) return false;
    const leap = state[this.input.travel + LEAP]!;
    return state[target.travel + LEAP] === leap && Math.abs(state[this.out.travel + LEAP]! - leap) < EPSILON * EPSILON;
  }

  /** The oldest transition sets the tempo, if it syncs. */
  private tempoPair(state: State): PosePair | undefined {
    const { stack } = this;
    return stack.size(state) > 0 && stack.isFirstToPlay(state, 1) && !this.showsFixedInput(state)
      ? this.pairs[stack.at(state, 0).settings.syncMode]
      : undefined;
  }

  private follow(state: State, position: number, target: PoseLink): void {
    const { stack } = this;
    const source = stack.shown(state, stack.sourceAt(state, position)).link;
    if (state[source.duration] > EPSILON && isAsked(state, source))
      this.pairs[stack.at(state, position).settings.syncMode]?.follow(state, source, target);
  }

  /** Hands a state its true share of the fold, and lets its events through if every filter on the way does. */
  private ask(state: State, which: MachineState): void {
    const { stack } = this;
    let share = 0;
    let rest = 1;
    let emits = false;
    let isOpen = true;
    let isCancelled = false;
    let isSilenced = false;
    for (let layer = stack.size(state); layer >= 0; layer--) {
      const weight = layer === 0 ? 1 : state[stack.weights + layer - 1]!;
      const filter = layer === 0 ? "both-nodes" : stack.at(state, layer - 1).settings.eventFilterMode;
      const isHeavier = weight > 0.5 + EPSILON;
      const passesTarget = filter === "most-active" ? isHeavier : filter !== "leader-node-only" && filter !== "none";
      if (stack.playing(state, layer) === which) {
        share += rest * weight;
        state[which.isCancelled] = (isCancelled || isSilenced) && !emits ? 1 : 0;
        emits ||= isOpen && passesTarget && !isSilenced;
      }
      rest *= 1 - weight;
      isSilenced = filter === "automatic" && state[stack.endings + layer - 1] === SILENCES;
      isCancelled ||= filter === "automatic" && isHeavier && state[stack.endings + layer - 1] !== PLAYS_OUT;
      if (filter === "automatic") isOpen &&= !isCancelled;
      else isOpen &&= filter === "most-active" ? !isHeavier : filter === "both-nodes" || filter === "leader-node-only";
    }
    // A state whose weight runs out in this update still played during it, so its last events are not lost.
    state[this.share] = share > 0 ? share : state[which.share];
    state[which.share] = share;
    ask(state, which.link, this.out, this.share, emits);
  }
}
