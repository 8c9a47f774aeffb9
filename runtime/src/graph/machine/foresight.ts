// Finds the next moment at which a machine's clocks change something, so that a step can end there. See `substeps.ts`.
import { EPSILON, HORIZON, ONE, type State } from "../state/state.ts";
import { foreseeShare } from "../playback/substeps.ts";
import { type TransitionChooser, waitsForFade } from "./choose-transition.ts";
import type { Transition } from "./transition.ts";
import { PLAYS_OUT, type TransitionStack } from "./transition-stack.ts";

/** Whether a clock can be what a transition last waits for. */
export function isClocked({ settings, exitTime, conditions }: Transition): boolean {
  return settings.carryTimeOver && (exitTime !== undefined || conditions.some(({ foresee }) => foresee));
}

export class Foresight {
  private readonly stack: TransitionStack;
  private readonly chooser: TransitionChooser;
  private readonly wildcards: readonly Transition[];
  /** By state index. */
  private readonly leaving: readonly (readonly Transition[])[];

  constructor(stack: TransitionStack, chooser: TransitionChooser, wildcards: readonly Transition[]) {
    this.stack = stack;
    this.chooser = chooser;
    this.wildcards = wildcards.filter(isClocked);
    this.leaving = stack.states.map(({ leaving }) => leaving.filter(isClocked));
  }

  /** With `hasClocks` the end of every fade counts, since countdowns run from there. */
  foresee(state: State, hasClocks: boolean): void {
    const { stack } = this;
    const size = stack.size(state);
    if (size === 0 && this.wildcards.length + this.leaving[stack.current(state).index]!.length === 0) return;
    this.foreseeStarts(state, this.wildcards, false);
    if (size === 0 || stack.at(state, size - 1).yieldsToTarget)
      this.foreseeStarts(state, this.leaving[stack.layer(state, size).index]!, false);
    if (size > 0) this.foreseeStarts(state, this.leaving[stack.sourceAt(state, size - 1).index]!, true);
    for (let position = 0; position < size; position++) {
      const isTimed = state[stack.isTimed + position] !== 0;
      if (isTimed || (hasClocks && stack.at(state, position).settings.carryTimeOver))
        this.foreseeFade(state, position, isTimed);
    }
  }

  private foreseeStarts(state: State, candidates: readonly Transition[], mustInterrupt: boolean): void {
    const { stack } = this;
    const size = stack.size(state);
    for (let index = 0; index < candidates.length; index++) {
      const candidate = candidates[index]!;
      const { exitShare, conditions } = candidate;
      if (mustInterrupt && !candidate.interrupts) continue;
      const source = this.chooser.sourceOf(state, candidate);
      const isFadingIn = source === stack.layer(state, size) && waitsForFade(candidate, stack.newest(state));
      if (exitShare !== undefined) foreseeShare(state, stack.shown(state, source).link, exitShare);
      for (let at = 0; at < conditions.length; at++) conditions[at]!.foresee?.(state, isFadingIn);
    }
  }

  /** The events that pass change halfway through a fade, and the root motion at its end and where a clip stops or wraps. */
  private foreseeFade(state: State, position: number, isTimed: boolean): void {
    const { stack } = this;
    for (let layer = position; isTimed && layer <= position + 1; layer++) {
      const { link } = stack.playing(state, layer);
      const playsOut = layer === position && state[stack.endings + position] === PLAYS_OUT;
      if (state[link.loops] === 0 || playsOut) foreseeShare(state, link, ONE);
    }
    if (stack.isHeld(state, position)) return;
    const { duration, halfway } = stack.at(state, position);
    const elapsed = state[stack.elapsed + position]!;
    const toHalfway = state[duration] * halfway - elapsed;
    const ahead = isTimed && toHalfway > EPSILON ? toHalfway : state[duration] - elapsed;
    if (ahead > EPSILON && ahead < state[HORIZON]) state[HORIZON] = ahead;
  }
}
