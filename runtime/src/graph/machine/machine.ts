import type { EventOutlet } from "../state/events.ts";
import type { Inertializer } from "../blending/inertializer.ts";
import { passesEnd } from "../playback/clock.ts";
import { copyTiming, type PoseLink } from "../playback/pose-link.ts";
import type { VelocitySmoother } from "../blending/velocity-smoother.ts";
import { consumeTrigger, isTriggered } from "../state/triggers.ts";
import { DT, EPSILON, FOLLOW_UP, ON_CLOCK, SETTLING, type Slot, type State, TICK, ZERO } from "../state/state.ts";
import type { Announcer } from "./announcer.ts";
import { TransitionChooser } from "./choose-transition.ts";
import { Foresight, isClocked } from "./foresight.ts";
import { type MachineState, NO_STATE, signal } from "./machine-state.ts";
import { lastingnessBy } from "./rank-transitions.ts";
import type { StateMixer } from "./state-mixer.ts";
import type { Transition } from "./transition.ts";
import { CANCELS, PLAYS_OUT, SILENCES, STACK_LIMIT, type TransitionStack } from "./transition-stack.ts";

export interface MachineParts {
  readonly stack: TransitionStack;
  readonly mixer: StateMixer;
  readonly announcer: Announcer;
  /** It holds five poses, so a nested machine has one only if its own transitions can cut. */
  readonly inertializer: Inertializer | undefined;
  /** The seconds over which to hide a cut that a machine inside has made in this step, or 0. */
  readonly innerCut: Slot;
  /** 0 until a cut is possible, since the inertializer copies every pose. */
  readonly keepsPoses: Slot;
  /** 1 if code has entered a state part of the way in since the last step. */
  readonly hasOffsets: Slot;
  readonly smoother: VelocitySmoother | undefined;
  /** 1 unless the latest transition cancelled its source. A way out of a Hub takes this from the way in. */
  readonly playsOut: Slot;
  /** The index of the transition that is being inertialized. */
  readonly inertialized: Slot;
  readonly entry: MachineState;
  readonly out: PoseLink;
  readonly outlet: EventOutlet;
  readonly ownEvents: Slot;
  readonly savedStep: Slot;
}

/** A ring of Hubs must end. */
const MOST_HUBS = 8;

/** A state machine's rules: when states are entered and left, and what that sets off. */
export class Machine {
  readonly stack: TransitionStack;
  /** Whether a clock can start any of its transitions. */
  readonly hasClocks: boolean;
  readonly parts: MachineParts;
  /** Hides this one's cuts if it has no inertializer. It then cuts only into a state that a `crossFade` still shows. */
  outermost: Machine = this;
  private readonly wildcards: readonly Transition[];
  private readonly chooser: TransitionChooser;
  private readonly foresight: Foresight;

  constructor(parts: MachineParts) {
    this.parts = parts;
    this.stack = parts.stack;
    const enabled = parts.stack.transitions.filter(({ settings }) => !settings.disabled);
    this.wildcards = enabled.filter(({ from }) => !from);
    for (const transition of enabled) {
      const { from, allowedFrom = [] } = transition;
      from?.leaving.push(transition);
      for (const source of from ? [from] : Array.from(allowedFrom, (index) => parts.stack.states[index]!))
        source.lastingness = Math.min(source.lastingness, lastingnessBy(transition));
    }
    this.hasClocks = enabled.some(isClocked);
    this.chooser = new TransitionChooser(parts.stack, this.wildcards);
    this.foresight = new Foresight(parts.stack, this.chooser, this.wildcards);
  }

  measure(state: State): void {
    const { announcer, mixer, hasOffsets } = this.parts;
    this.begin(state);
    if (state[hasOffsets] !== 0) {
      state[hasOffsets] = 0;
      announcer.announce(state);
      mixer.skipOffsets(state);
    }
    mixer.measure(state);
  }

  advance(state: State): void {
    const { announcer, inertializer, mixer } = this.parts;
    announcer.announce(state);
    inertializer?.advance(state);
    mixer.advance(state);
  }

  /** Transitions are tested after the states have played, so none of this step's events or root motion is lost. */
  collect(state: State): void {
    const { stack } = this;
    const { mixer, smoother, outlet, ownEvents, out, innerCut } = this.parts;
    state[ownEvents] = state[TICK];
    state[ownEvents + 1] = outlet.list.count;
    mixer.collectCurrent(state);
    smoother?.apply(state, out.travel);
    mixer.collectFades(state);
    smoother?.remember(state, out.travel);
    state[ownEvents + 2] = outlet.list.count;
    if (state[innerCut] !== 0) {
      if (stack.size(state) > 0) state[FOLLOW_UP] = 1;
      this.hideInnerCut(state);
    }
    // An Entry node picks its state as soon as it is entered, since it may have nothing of its own to show.
    if ((state[SETTLING] === 0 || stack.current(state).node.type.junction === "entry") && this.moveOn(state)) {
      if (stack.size(state) === 0) copyTiming(state, out, stack.playing(state, 0).link);
      if (state[ON_CLOCK] !== 0) state[FOLLOW_UP] = 1;
    }
    // A machine that was entered in this step has yet to hear the update's triggers.
    if (state[SETTLING] !== 0 && this.hearsTrigger(state)) state[FOLLOW_UP] = 1;
    this.silenceNewLaps(state);
    if (this.hasClocks || stack.size(state) > 0) this.foresight.foresee(state, this.hasClocks);
  }

  pose(state: State): void {
    const { keepsPoses, mixer, out } = this.parts;
    const inertializer = state[keepsPoses] === 0 ? undefined : this.parts.inertializer;
    if (inertializer?.recall(state, out.buffer)) return;
    // The offset belongs to the current state. Laid over a later fade too, it would push the pose past that fade's target.
    const shows = mixer.poseCurrent(state);
    if (shows) inertializer?.apply(state, out.buffer, this.inertialized(state)?.jointTimes);
    mixer.poseFades(state, shows);
    inertializer?.remember(state, out.buffer);
  }

  /** The transition whose offset is still dying away, if any. */
  inertialized(state: State): Transition | undefined {
    const { inertializer, inertialized } = this.parts;
    return inertializer?.isRunning(state) && state[inertialized] >= 0
      ? this.stack.fades[state[inertialized] | 0]
      : undefined;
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
    if (route) return this.startFromCode(state, route);
    signal(state, current, "exit");
    this.enterAtOnce(state, target);
    if (current !== target) signal(state, current, "end");
    signal(state, target, "enter");
    this.parts.inertializer?.start(state, ZERO, true);
  }

  /** From code, between updates: fades to a state and starts it afresh, whatever is running. */
  crossFade(state: State, target: MachineState, seconds: number): void {
    const { stack } = this;
    const fade = stack.fades[stack.transitions.length + target.index]!;
    this.begin(state);
    state[fade.duration] = seconds;
    this.startFromCode(state, fade);
  }

  /** The offset is laid on the current state alone, so the fades end too, and it hides those cuts with the inner one. */
  private hideInnerCut(state: State): void {
    const { stack } = this;
    const { inertializer, smoother, inertialized, innerCut } = this.parts;
    if (stack.size(state) > 0) this.end(state, stack.size(state));
    inertializer?.start(state, innerCut, false);
    smoother?.start(state, true);
    state[inertialized] = -1;
    state[innerCut] = 0;
  }

  private startFromCode(state: State, transition: Transition): void {
    const { stack } = this;
    // A trigger is always news.
    for (let index = 0; index < stack.transitions.length; index++) {
      const { wasReady, triggers } = stack.transitions[index]!;
      state[wasReady] = triggers.length === 0 ? 1 : 0;
    }
    this.start(state, transition, stack.layer(state, stack.size(state)), true);
    if (transition.settings.offset > 0) state[this.parts.hasOffsets] = 1;
    if (state[this.outermost.parts.innerCut] !== 0) this.outermost.hideInnerCut(state);
  }

  /** A looping source that was only playing out to its end is not heard again from its start. */
  private silenceNewLaps(state: State): void {
    const { stack } = this;
    for (let position = 0; position < stack.size(state); position++) {
      const { link } = stack.playing(state, position);
      // Asked first: a call that is seldom reached is never optimized, and boxes its floats.
      if (passesEnd(state, link) && state[link.wraps] !== 0 && state[stack.endings + position] === PLAYS_OUT)
        state[stack.endings + position] = SILENCES;
    }
  }

  /** A state that still shows cannot be in two places of its clip, and a full stack has no room. */
  private mustCut(state: State, target: MachineState): boolean {
    return this.stack.isActive(state, target) || this.stack.size(state) === STACK_LIMIT;
  }

  /** Ends the fades that are over, and starts a transition if one is ready. Returns whether anything changed. */
  private moveOn(state: State): boolean {
    const { stack, chooser } = this;
    const { announcer } = this.parts;
    const fade = stack.newest(state);
    const hasEnded = fade !== undefined && this.endFinished(state);
    const chosen = chooser.choose(state, fade);
    if (!chosen) {
      const size = stack.size(state);
      if (size === 0 || state[stack.progress + size - 1] !== 1) return hasEnded;
      this.end(state, size);
      announcer.announce(state);
      return true;
    }
    this.take(state, chosen);
    return true;
  }

  /** Starts a transition. A Hub that it cuts to is passed at once, if there is a way out. No time passes meanwhile. */
  private take(state: State, first: Transition): void {
    const { savedStep } = this.parts;
    state[savedStep] = state[DT];
    state[DT] = 0;
    let next: Transition | undefined = first;
    for (let hubs = 0; next; hubs++) next = this.enter(state, next, hubs < MOST_HUBS);
    state[DT] = state[savedStep];
  }

  /** Starts a transition and runs its target, so that it can be posed. Returns the way on from a Hub. */
  private enter(state: State, transition: Transition, goesOn: boolean): Transition | undefined {
    const { stack, chooser } = this;
    const { to, triggers, settings } = transition;
    const source = chooser.sourceOf(state, transition);
    const shown = stack.shown(state, source);
    const wasSettling = state[SETTLING] !== 0;
    this.start(state, transition, source, false);
    this.parts.announcer.announce(state);
    state[SETTLING] = 1;
    if (settings.offset > 0) this.parts.mixer.skipOffsets(state);
    this.parts.mixer.settle(state, stack.shown(state, to), transition, shown);
    state[SETTLING] = wasSettling ? 1 : 0;
    if (stack.size(state) > 0) chooser.noteReady(state, to);
    for (let index = 0; index < triggers.length; index++) consumeTrigger(state, triggers[index]!.slot);
    const isInHub = to.node.type.junction === "hub" && stack.size(state) === 0;
    return goesOn && isInHub && settings.carryTimeOver ? chooser.choose(state, undefined) : undefined;
  }

  private hearsTrigger(state: State): boolean {
    for (let index = 0; index < this.wildcards.length; index++) {
      const trigger = this.wildcards[index]!.triggers[0];
      if (trigger && isTriggered(state, trigger.slot)) return true;
    }
    return false;
  }

  /**
   * Ends a finished fade, and those under it, as soon as nothing above leaves a state of theirs. One that bars its
   * target's transitions waits for the newest to end, as in O3DE.
   */
  private endFinished(state: State): boolean {
    const { stack } = this;
    const size = stack.size(state);
    for (let count = size; count > 0; count--) {
      const { to, yieldsToTarget } = stack.at(state, count - 1);
      if (state[stack.progress + count - 1] !== 1 || !yieldsToTarget) continue;
      if (count < size && stack.sourceAt(state, count) !== to) continue;
      this.end(state, count);
      this.parts.announcer.announce(state);
      return true;
    }
    return false;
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

  private start(state: State, transition: Transition, source: MachineState, isFromCode: boolean): void {
    const { stack } = this;
    const { inertializer, smoother, inertialized, playsOut, announcer } = this.parts;
    const { to: target, settings, duration } = transition;
    const cuts = settings.blend === "inertialization" || this.mustCut(state, target);
    const isCrossFade = transition.listed < 0;
    if (!transition.playsOut || isFromCode) state[playsOut] = 0;
    else if (source.held === undefined) state[playsOut] = 1;
    const size = stack.size(state);
    const restarts = isCrossFade || settings.canRestartState || (size > 0 && stack.at(state, size - 1) === transition);
    if (target !== source || restarts) {
      this.prepare(state, target, source);
      if (settings.syncMode === "disabled") state[target.offset] = settings.offset;
    }
    transition.actions.onEnter(state);
    if (target !== source) signal(state, source, "exit");
    const isTimed = state[ON_CLOCK] !== 0 && settings.carryTimeOver && !isFromCode;
    const isLighter = size > 0 && stack.layer(state, size) === source && state[stack.weights + size - 1]! < 0.5;
    stack.push(state, transition, source, isTimed, state[playsOut] !== 0 ? PLAYS_OUT : isLighter ? SILENCES : CANCELS);
    this.silenceNewLaps(state);
    announcer.noteChange(state);
    if (!cuts && state[duration] > EPSILON) return;
    this.end(state, stack.size(state));
    if (!cuts) return;
    inertializer?.start(state, duration, isFromCode && !isCrossFade);
    smoother?.start(state, settings.extractionMode !== "target");
    state[inertialized] = transition.index;
    if (!inertializer && (isCrossFade || size > 0)) state[this.outermost.parts.innerCut] = state[duration];
  }

  /** Ends so many transitions, oldest first. The last one's target becomes the current state. */
  private end(state: State, count: number): void {
    const { stack } = this;
    const old = stack.current(state);
    const next = stack.layer(state, count);
    for (let position = 0; position < count; position++) {
      const { actions, resetConditions, to } = stack.at(state, position);
      actions.onExit(state);
      resetConditions(state);
      signal(state, to, "enter");
      if (to !== next && to !== old) signal(state, to, "end");
    }
    if (old !== next) signal(state, old, "end");
    const showsTheSame = next.held !== undefined && state[stack.at(state, count - 1).duration] <= EPSILON;
    if (!showsTheSame) this.parts.inertializer?.stop(state);
    stack.shift(state, count);
    this.parts.announcer.noteChange(state);
  }
}
