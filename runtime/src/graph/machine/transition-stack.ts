import { copySlots, type Slot, type State, type StateLayout } from "../state/state.ts";
import { type MachineState, NO_STATE } from "./machine-state.ts";
import type { Transition } from "./transition.ts";
import { STARTED, type Verdict } from "./verdicts.ts";

/** Is told what the machine decides, as it does. */
export type VerdictListener = (verdict: Verdict, about?: Transition, source?: MachineState) => void;

/** Transitions that can run at once. One more has room, for the moment between its start and the cut that it causes. */
export const STACK_LIMIT = 4;

/** The source is heard to its end. */
export const PLAYS_OUT = 0;
/** It is heard while it is the heavier. */
export const CANCELS = 1;
/** It was cancelled before it had faded in halfway, so it is never the heavier. Or it has played out, and wrapped. */
export const SILENCES = 2;

/**
 * Where a machine is: its current state, which stays the source until its fade ends, and the running
 * transitions, oldest first. Layer 0 is the current state, and layer n the target of the nth transition.
 */
export class TransitionStack {
  readonly states: MachineState[] = [];
  /** The document's. */
  readonly transitions: Transition[] = [];
  /** Those, and then one into each state for `crossFade`. */
  readonly fades: Transition[] = [];
  readonly currentIndex: Slot;
  readonly count: Slot;
  /** Rows with a slot per transition. */
  readonly indices: Slot;
  /** The index of the state that it leaves. */
  readonly sources: Slot;
  /** 1 if a clock started it, so that its fade is played to the exact moment too. */
  readonly isTimed: Slot;
  /** What it does to its source: one of the three above. */
  readonly endings: Slot;
  readonly elapsed: Slot;
  readonly progress: Slot;
  readonly weights: Slot;
  /** What a weight counts for in the step's tempo and root motion. */
  readonly meanWeights: Slot;
  /** For Fade Height: its weight, and how far its target was lifted above its source, in the step before. */
  readonly lastWeights: Slot;
  readonly lastLifts: Slot;
  private readonly rows: readonly Slot[];
  /** Set by a debugger, for as long as it replays an update. */
  onVerdict: VerdictListener | undefined = undefined;

  constructor(layout: StateLayout, path: string, statePaths: readonly string[], transitionKeys: readonly string[]) {
    const row = (value: number) => Array.from({ length: STACK_LIMIT + 1 }, () => value);
    this.currentIndex = layout.allocateLasting(path, "current", [NO_STATE], statePaths);
    this.count = layout.allocateLasting(path, "transition count", [0]);
    this.indices = layout.allocateLasting(path, "transitions", row(-1), transitionKeys);
    this.elapsed = layout.allocateLasting(path, "elapsed", row(0));
    this.progress = layout.allocate(row(0));
    this.weights = layout.allocate(row(0));
    this.meanWeights = layout.allocate(row(0));
    this.sources = layout.allocateLasting(path, "sources", row(NO_STATE), statePaths);
    this.isTimed = layout.allocateLasting(path, "timed", row(0));
    this.endings = layout.allocateLasting(path, "endings", row(0));
    this.lastWeights = layout.allocateLasting(path, "last weights", row(0));
    this.lastLifts = layout.allocateLasting(path, "last lifts", row(0));
    const { indices, sources, isTimed, endings, elapsed, progress, weights, meanWeights } = this;
    this.rows = [
      indices,
      sources,
      isTimed,
      endings,
      elapsed,
      progress,
      weights,
      meanWeights,
      this.lastWeights,
      this.lastLifts,
    ];
  }

  /** False before its first update, after a rewind, and when an edit took away its current state. */
  hasBegun(state: State): boolean {
    return state[this.currentIndex] !== NO_STATE;
  }

  /** The mask bounds it, because a restored snapshot may hold anything. */
  size(state: State): number {
    return state[this.count] & 7;
  }

  current(state: State): MachineState {
    return this.states[state[this.currentIndex] | 0]!;
  }

  at(state: State, position: number): Transition {
    return this.fades[state[this.indices + position]! | 0]!;
  }

  newest(state: State): Transition | undefined {
    const size = this.size(state);
    return size > 0 ? this.at(state, size - 1) : undefined;
  }

  sourceAt(state: State, position: number): MachineState {
    return this.states[state[this.sources + position]! | 0]!;
  }

  /** Whether it was interrupted, and keeps the weight that it had then. */
  isHeld(state: State, position: number): boolean {
    const { interruptionBehavior } = this.at(state, position).settings;
    return position < this.size(state) - 1 && interruptionBehavior === "stop-transitioning";
  }

  layer(state: State, layer: number): MachineState {
    return layer === 0 ? this.current(state) : this.at(state, layer - 1).to;
  }

  /** The state that gives a state's pose: itself, or the one that a Hub or an Exit Node holds. */
  shown(state: State, of: MachineState): MachineState {
    return of.held === undefined || state[of.held] === NO_STATE ? of : this.states[state[of.held] | 0]!;
  }

  playing(state: State, layer: number): MachineState {
    return this.shown(state, this.layer(state, layer));
  }

  /** Through a Hub, two layers can play one state. It is run for the first of them only. */
  isFirstToPlay(state: State, layer: number): boolean {
    for (let earlier = 0; earlier < layer; earlier++)
      if (this.playing(state, earlier) === this.playing(state, layer)) return false;
    return true;
  }

  isActive(state: State, of: MachineState): boolean {
    if (!this.hasBegun(state)) return false;
    for (let layer = this.size(state); layer >= 0; layer--) {
      if (this.layer(state, layer) === of || this.playing(state, layer) === of) return true;
    }
    return false;
  }

  hasReachedExit(state: State): boolean {
    return this.hasBegun(state) && this.current(state).node.type.junction === "exit";
  }

  push(state: State, transition: Transition, source: MachineState, isTimed: boolean, ending: number): void {
    this.onVerdict?.(STARTED, transition);
    const position = this.size(state);
    for (let row = 0; row < this.rows.length; row++) state[this.rows[row]! + position] = 0;
    state[this.indices + position] = transition.index;
    state[this.sources + position] = source.index;
    state[this.isTimed + position] = isTimed ? 1 : 0;
    state[this.endings + position] = ending;
    state[this.count] = position + 1;
  }

  /** Takes the oldest transitions off. The last one's target becomes the current state. */
  shift(state: State, count: number): void {
    const left = this.size(state) - count;
    state[this.currentIndex] = this.layer(state, count).index;
    for (let row = 0; row < this.rows.length; row++) copySlots(state, this.rows[row]!, this.rows[row]! + count, left);
    state[this.count] = left;
  }

  /** After a load or an edit. It drops the transitions from the first one on that is gone, or whose source is. */
  resume(state: State): void {
    const isWhole = (position: number) => state[this.indices + position]! >= 0 && state[this.sources + position]! >= 0;
    let count = 0;
    while (this.hasBegun(state) && count < this.size(state) && isWhole(count)) count++;
    state[this.count] = count;
    // Shares are not kept, but a state that fades out in the next step is heard with the last one that it had.
    for (let position = 0; position < count; position++) {
      const left = 1 - state[this.elapsed + position]! / state[this.at(state, position).duration];
      state[this.playing(state, position).share] = left > 0 ? left : 0;
    }
  }
}
