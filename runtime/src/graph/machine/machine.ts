import type { EventOutlet } from "../events.ts";
import type { Inertializer } from "../poses/inertializer.ts";
import { copyTiming, type PoseLink } from "../poses/pose-link.ts";
import { DT, EPSILON, SETTLING, type Slot, type State, TICK, ZERO } from "../state.ts";
import type { Announcer } from "./announcer.ts";
import { chooseTransition } from "./choose-transition.ts";
import { type MachineState, NO_STATE, signal } from "./machine-state.ts";
import type { StateMixer } from "./state-mixer.ts";
import type { Transition } from "./transition.ts";
import { STACK_LIMIT, type TransitionStack } from "./transition-stack.ts";

export interface MachineParts {
  readonly stack: TransitionStack;
  readonly mixer: StateMixer;
  readonly announcer: Announcer;
  /** Only a machine that can cut has one, since it copies every pose. */
  readonly inertializer: Inertializer | undefined;
  /** The index of the transition that is being inertialized. */
  readonly inertialized: Slot;
  readonly entry: MachineState;
  readonly out: PoseLink;
  readonly outlet: EventOutlet;
  readonly ownEvents: Slot;
  readonly savedStep: Slot;
}

/** A state machine's rules: when states are entered and left, and what that sets off. */
export class Machine {
  readonly stack: TransitionStack;
  private readonly parts: MachineParts;
  private readonly wildcards: readonly Transition[];

  constructor(parts: MachineParts) {
    this.parts = parts;
    this.stack = parts.stack;
    const enabled = parts.stack.transitions.filter(({ settings }) => !settings.disabled);
    this.wildcards = enabled.filter(({ from }) => !from);
    for (const transition of enabled) transition.from?.leaving.push(transition);
  }

  measure(state: State): void {
    this.begin(state);
    if (this.stack.dropMissing(state)) this.parts.announcer.noteChange(state);
    this.parts.mixer.measure(state);
  }

  advance(state: State): void {
    const { announcer, inertializer, mixer } = this.parts;
    announcer.announce(state);
    inertializer?.advance(state);
    mixer.advance(state);
  }

  /** Transitions are tested after the states have played, so none of this update's events or travel is lost. */
  collect(state: State): void {
    const { stack } = this;
    const { mixer, announcer, outlet, ownEvents, out } = this.parts;
    state[ownEvents] = state[TICK];
    state[ownEvents + 1] = outlet.list.count;
    mixer.collect(state);
    state[ownEvents + 2] = outlet.list.count;
    // An Entry node picks its state as soon as it is entered, since it may have nothing of its own to show.
    if (state[SETTLING] !== 0 && stack.current(state).node.type.junction !== "entry") return;

    const chosen = chooseTransition(state, stack, this.wildcards);
    if (chosen) {
      const source = stack.shown(state, chosen.from ?? stack.current(state));
      this.start(state, chosen, false);
      announcer.announce(state);
      this.settle(state, stack.shown(state, chosen.to), chosen, source);
      // After the target has run, so that it sees the trigger that it was entered by.
      for (let index = 0; index < chosen.conditions.length; index++) chosen.conditions[index]!.consume?.(state);
    } else if (stack.size(state) > 0 && state[stack.progress + stack.size(state) - 1] === 1) {
      this.endAll(state);
      announcer.announce(state);
    } else return;
    if (stack.size(state) === 0) copyTiming(state, out, stack.playing(state, 0).link);
  }

  pose(state: State): void {
    const { inertializer, mixer, out } = this.parts;
    if (inertializer?.recall(state, out.buffer)) return;
    mixer.pose(state);
    inertializer?.apply(state, out.buffer, this.inertialized(state)?.jointTimes);
  }

  /** The transition whose offset is still dying away, if any. */
  inertialized(state: State): Transition | undefined {
    const { inertializer, inertialized } = this.parts;
    return inertializer?.isRunning(state) && state[inertialized] >= 0
      ? this.stack.transitions[state[inertialized] | 0]
      : undefined;
  }

  inertializedProgress(state: State): number {
    const { inertializer } = this.parts;
    return inertializer ? state[inertializer.elapsed] / state[inertializer.duration] : 1;
  }

  /** From code, between updates. It ignores conditions, and fades by a transition that leads there if it may and can. */
  moveTo(state: State, target: MachineState, fades: boolean): void {
    const { stack } = this;
    const wasRunning = stack.hasBegun(state);
    if (!wasRunning && !fades) return this.enterAtOnce(state, target);
    this.begin(state);
    const current = stack.current(state);
    const direct = current.leaving
      .filter(({ to }) => to === target)
      .sort((a, b) => b.settings.priority - a.settings.priority);
    const route = fades ? (direct[0] ?? this.wildcards.find(({ to }) => to === target)) : undefined;
    if (route) return this.start(state, route, true);
    signal(state, current, "exit");
    this.enterAtOnce(state, target);
    if (current !== target) signal(state, current, "end");
    signal(state, target, "enter");
    this.parts.inertializer?.start(state, ZERO, true);
  }

  private begin(state: State): void {
    if (!this.stack.hasBegun(state)) this.enterAtOnce(state, this.parts.entry);
  }

  private enterAtOnce(state: State, target: MachineState): void {
    const { stack } = this;
    this.prepare(state, target, stack.hasBegun(state) ? stack.current(state) : undefined);
    state[stack.currentIndex] = target.index;
    state[stack.count] = 0;
  }

  /** Rewinds a state that is being entered, with the conditions that it starts afresh. */
  private prepare(state: State, target: MachineState, source: MachineState | undefined): void {
    const shown = source && this.stack.shown(state, source);
    target.rewind(state);
    if (target.held !== undefined) state[target.held] = shown && shown.held === undefined ? shown.index : NO_STATE;
    for (let index = 0; index < target.leaving.length; index++) target.leaving[index]!.resetConditions(state);
    for (let index = 0; index < this.wildcards.length; index++) this.wildcards[index]!.resetConditions(state);
    signal(state, target, "entering");
    this.parts.announcer.noteChange(state, target);
  }

  private start(state: State, transition: Transition, betweenUpdates: boolean): void {
    const { stack } = this;
    const { inertializer, inertialized, announcer } = this.parts;
    const { to: target, settings, duration } = transition;
    const source = transition.from ?? stack.current(state);
    // A state that still shows cannot be in two places of its clip, and a full stack has no room.
    const cuts =
      settings.blend === "inertialization" || stack.isActive(state, target) || stack.size(state) === STACK_LIMIT;
    if (target !== source || settings.canRestartState) this.prepare(state, target, source);
    transition.actions.onEnter(state);
    if (target !== source) signal(state, source, "exit");
    stack.push(state, transition);
    announcer.noteChange(state);
    if (!cuts && state[duration] > EPSILON) return;
    this.endAll(state);
    if (!cuts) return;
    inertializer?.start(state, duration, betweenUpdates);
    state[inertialized] = transition.index;
  }

  /** Ends every transition, oldest first. The newest one's target becomes the current state. */
  private endAll(state: State): void {
    const { stack } = this;
    const size = stack.size(state);
    const old = stack.current(state);
    const next = stack.layer(state, size);
    for (let position = 0; position < size; position++) {
      const { actions, resetConditions, to } = stack.at(state, position);
      actions.onExit(state);
      resetConditions(state);
      signal(state, to, "enter");
      if (to !== next && to !== old) signal(state, to, "end");
    }
    if (old !== next) signal(state, old, "end");
    state[stack.currentIndex] = next.index;
    state[stack.count] = 0;
    this.parts.announcer.noteChange(state);
  }

  private settle(state: State, entered: MachineState, through: Transition, source: MachineState): void {
    const { mixer, savedStep } = this.parts;
    const wasSettling = state[SETTLING] !== 0;
    state[savedStep] = state[DT];
    state[DT] = 0;
    state[SETTLING] = 1;
    mixer.settle(state, entered, through, source);
    state[SETTLING] = wasSettling ? 1 : 0;
    state[DT] = state[savedStep];
  }
}
