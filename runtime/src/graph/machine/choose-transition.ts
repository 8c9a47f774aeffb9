import { countsDown } from "../playback/clock.ts";
import { EPSILON, type State } from "../state/state.ts";
import type { MachineState } from "./machine-state.ts";
import { pickTransition } from "./rank-transitions.ts";
import type { Transition } from "./transition.ts";
import type { TransitionStack } from "./transition-stack.ts";
import type { Verdict } from "./verdicts.ts";
import * as verdict from "./verdicts.ts";

/** Every condition is asked, even after one has failed, so that each keeps its own time. */
function allHold(state: State, { conditions }: Transition, isFadingIn: boolean): boolean {
  let holds = true;
  for (let index = 0; index < conditions.length; index++) holds = conditions[index]!.holds(state, isFadingIn) && holds;
  return holds;
}

function mayLeave({ from, allowedFrom }: Transition, source: MachineState): boolean {
  return from ? from === source : (allowedFrom?.has(source.index) ?? true);
}

/** Whether its countdowns wait for its source to fade in. They run meanwhile where a file spells out the interruption. */
export function waitsForFade({ from, settings }: Transition, fade: Transition | undefined): boolean {
  if (!fade) return false;
  return (from ? fade.settings.canBeInterruptedByTarget : settings.canInterruptOtherTransitions) !== true;
}

/** Decides which of a machine's transitions starts in a step. */
export class TransitionChooser {
  private readonly stack: TransitionStack;
  private readonly wildcards: readonly Transition[];
  /** The first `readyCount` could start in this step. */
  private readonly ready: Transition[];
  private readyCount = 0;
  private fade: Transition | undefined = undefined;

  constructor(stack: TransitionStack, wildcards: readonly Transition[]) {
    this.stack = stack;
    this.wildcards = wildcards;
    this.ready = [...stack.transitions];
  }

  /** Of those that are ready, the highest priority, and then the earliest listed. `fade` is the newest as of the step's start. */
  choose(state: State, fade: Transition | undefined): Transition | undefined {
    const { stack, ready } = this;
    stack.onVerdict?.(verdict.CHOOSING);
    const size = stack.size(state);
    const target = stack.layer(state, size);
    const source = size === 0 ? target : stack.sourceAt(state, size - 1);
    const hearsTarget = size === 0 || stack.at(state, size - 1).yieldsToTarget;
    this.readyCount = 0;
    this.fade = fade;
    if (source !== target) this.judgeAll(state, source.leaving, size, target);
    this.judgeAll(state, this.wildcards, size, target);
    if (hearsTarget) {
      this.judgeAll(state, target.leaving, size, target);
      if (size === 0 || !this.isTooLate(state)) state[stack.shown(state, target).wrapped] = 0;
    }
    return this.readyCount === 0 ? undefined : pickTransition(state, ready, this.readyCount);
  }

  /** Call it in a step of no length, as a fade begins. It notes which transitions are ready from the start. */
  noteReady(state: State, target: MachineState): void {
    for (let list = 0; list < 2; list++) {
      const candidates = list === 0 ? target.leaving : this.wildcards;
      for (let index = 0; index < candidates.length; index++) {
        const each = candidates[index]!;
        const isReady = each.triggers.length === 0 && allHold(state, each, true);
        state[each.wasReady] = isReady && this.hasReachedExitTime(state, each, target) ? 1 : 0;
      }
    }
  }

  /** The state that a transition would leave, if it started now. During a fade that is as a rule the one being entered. */
  sourceOf(state: State, candidate: Transition): MachineState {
    const { stack } = this;
    const size = stack.size(state);
    const target = stack.layer(state, size);
    if (candidate.from || size === 0) return candidate.from ?? target;
    const hearsTarget = stack.at(state, size - 1).yieldsToTarget;
    // A trigger or an exit time is about what plays now, whatever the fade allows its target's own transitions.
    const leavesTarget = candidate.allowedFrom
      ? hearsTarget && mayLeave(candidate, target)
      : hearsTarget || candidate.triggers.length > 0 || candidate.exitTime !== undefined;
    return leavesTarget ? target : stack.sourceAt(state, size - 1);
  }

  private judgeAll(state: State, candidates: readonly Transition[], size: number, target: MachineState): void {
    for (let index = 0; index < candidates.length; index++) {
      const candidate = candidates[index]!;
      const source = size === 0 ? target : this.sourceOf(state, candidate);
      const found = this.judge(state, candidate, source, size, target);
      if (found === verdict.UNMET || found === verdict.EARLY) state[candidate.wasReady] = 0;
      this.stack.onVerdict?.(found, candidate, source);
      if (found === verdict.READY) this.ready[this.readyCount++] = candidate;
    }
  }

  private judge(
    state: State,
    candidate: Transition,
    source: MachineState,
    size: number,
    target: MachineState,
  ): Verdict {
    const { stack } = this;
    // One that lists the state being entered counts as that state's own.
    const isTargets = source === target && (candidate.from ?? candidate.allowedFrom) !== undefined;
    if (size > 0 && !isTargets && !candidate.interrupts && !candidate.settings.allowSelfInterruption)
      return candidate.allowedFrom?.has(target.index) ? verdict.TARGET_BARRED : verdict.NO_INTERRUPTER;
    if (!allHold(state, candidate, source === target && waitsForFade(candidate, this.fade))) return verdict.UNMET;
    if (!this.hasReachedExitTime(state, candidate, source)) return verdict.EARLY;
    if (size > 0 && candidate === stack.at(state, size - 1) && candidate.settings.allowSelfInterruption)
      return verdict.READY;
    if (!mayLeave(candidate, source))
      return mayLeave(candidate, target) ? verdict.TARGET_BARRED : verdict.NOT_FROM_HERE;
    if (candidate.to === target && !candidate.settings.canRestartState) return verdict.WOULD_RESTART;
    if (size === 0) return verdict.READY;
    if (this.isTooLate(state)) return verdict.TOO_LATE;
    if (source === target && this.isStale(state, candidate)) return verdict.STALE;
    return isTargets ? verdict.READY : this.judgeInterruption(state, candidate, source !== target);
  }

  private judgeInterruption(state: State, candidate: Transition, leavesSource: boolean): Verdict {
    const { stack } = this;
    const size = stack.size(state);
    const { settings, yieldsToOthers } = stack.at(state, size - 1);
    for (let position = 0; leavesSource && position < size; position++)
      if (stack.at(state, position) === candidate) return verdict.RUNNING;
    if (!candidate.interrupts) return verdict.NO_INTERRUPTER;
    if (!yieldsToOthers) return verdict.UNINTERRUPTIBLE;
    const isListed =
      settings.canBeInterruptedBy.length === 0 || settings.canBeInterruptedBy.includes(candidate.settings.name);
    return isListed ? verdict.READY : verdict.UNLISTED;
  }

  /**
   * Whether it has been ready since the fade began, and answers nothing new: it would turn straight back, repeat the
   * fade's own test, or leave a synced target that started past its exit time. Such a one waits for the fade's end.
   */
  private isStale(state: State, candidate: Transition): boolean {
    const fade = this.stack.newest(state)!;
    if (state[candidate.wasReady] === 0 || !waitsForFade(candidate, fade)) return false;
    if (candidate.exitTime || this.stack.isActive(state, candidate.to)) return true;
    for (let index = 0; index < candidate.parameters.length; index++)
      if (fade.parameters.includes(candidate.parameters[index]!)) return true;
    return false;
  }

  private isTooLate(state: State): boolean {
    const { stack } = this;
    const top = stack.size(state) - 1;
    const { interruptionMode, maxBlendWeight } = stack.at(state, top).settings;
    return interruptionMode !== "always-allowed" && state[stack.weights + top]! >= maxBlendWeight;
  }

  /** A wrap passed every exit time. A still pose is at its end, but is left by itself only once it has faded in. */
  private hasReachedExitTime(state: State, { exitTime, conditions }: Transition, source: MachineState): boolean {
    if (exitTime === undefined) return true;
    const { stack } = this;
    const { link, wrapped } = stack.shown(state, source);
    if (state[link.duration] <= EPSILON) return conditions.length > 0 || stack.size(state) === 0;
    if (state[wrapped] !== 0) return true;
    return (countsDown(state, link) ? 1 - state[link.phase] : state[link.phase]) >= exitTime - EPSILON;
  }
}
