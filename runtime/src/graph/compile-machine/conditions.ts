import { compare } from "../../format/compare.ts";
import type { ConditionSettings } from "../../format/fields/condition-fields.ts";
import type { DocumentPath } from "../../format/diagnostics.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import { drawRandom } from "../state/random.ts";
import { DT, EPSILON, HORIZON, type SavedKind, type Slot, type State, type Step } from "../state/state.ts";
import { TIME_TOLERANCE } from "../playback/substeps.ts";
import { isTriggered } from "../state/triggers.ts";
import type { Condition } from "../machine/transition.ts";

export interface ConditionContext {
  readonly compilation: Compilation;
  readonly machine: GraphNode;
  /** The state that the transition leaves, unless that is any. */
  readonly source: GraphNode | undefined;
  readonly place: DocumentPath;
  readonly carriesTime: boolean;
  /** The step in which the machine last collected, then where its own events began and ended in the list. */
  readonly ownEvents: Slot;
  /** A slot that goes back to its initial value whenever the transition's conditions are reset. */
  readonly resettable: (initial: number, kind: SavedKind) => Slot;
}

export type Settings<Type> = Extract<ConditionSettings, { type: Type }>;

export const never: Condition = { holds: () => false };

export function parameterCondition(
  settings: Settings<"parameter">,
  { compilation, resettable }: ConditionContext,
): Condition {
  const { parameter, test, value = 0, rangeValue, timeRequirement } = settings;
  const source = compilation.parameterSlots.get(parameter)!;
  const { type, holdTime } = compilation.parameters.get(parameter)!;
  const isTrigger = type === "trigger";
  const bounds = compilation.layout.allocate([...compilation.registry.numbersOf(value), rangeValue]);
  const subject = isTrigger ? compilation.layout.allocate([0]) : source;
  const timer = timeRequirement > 0 ? resettable(0, "amount") : undefined;
  return {
    slots: [subject, timer],
    type,
    holds(state) {
      if (isTrigger) state[subject] = isTriggered(state, source) ? 1 : 0;
      const passes = compare(test, state, subject, bounds);
      if (timer === undefined) return passes;
      state[timer] = passes ? state[timer] + state[DT] : 0;
      return passes && state[timer] >= timeRequirement - EPSILON;
    },
    trigger: isTrigger ? { slot: source, isHeld: holdTime > 0 } : undefined,
    foresee:
      timer === undefined
        ? undefined
        : (state) => {
            const ahead = timeRequirement - state[timer];
            if (ahead > EPSILON && ahead < state[HORIZON] && compare(test, state, subject, bounds))
              state[HORIZON] = ahead;
          },
  };
}

export function vector2Condition(
  { parameter, operation, test, value, rangeValue }: Settings<"vector2">,
  { compilation }: ConditionContext,
): Condition {
  const vector = compilation.parameterSlots.get(parameter)!;
  const slack = test === ">=" ? -EPSILON : test === "<=" ? EPSILON : 0;
  const bounds = compilation.layout.allocate([value + slack, rangeValue]);
  const length = compilation.layout.allocate([0]);
  const subject = { length, "get-x": vector, "get-y": vector + 1 }[operation];
  return {
    slots: [subject],
    holds(state) {
      state[length] = Math.sqrt(state[vector] * state[vector] + state[vector + 1]! * state[vector + 1]!);
      return compare(test, state, subject, bounds);
    },
  };
}

export function tagCondition({ tags, test }: Settings<"tag">, { compilation }: ConditionContext): Condition {
  const slots = tags.map((tag) => compilation.parameterSlots.get(tag)!);
  const countsAll = test === "all-tags-active" || test === "one-or-more-tags-inactive";
  const wanted = test === "all-tags-active" || test === "no-tag-active";
  return {
    slots,
    holds(state) {
      let active = 0;
      for (let index = 0; index < slots.length; index++) if (state[slots[index]!] !== 0) active++;
      return (active === (countsAll ? slots.length : 0)) === wanted;
    },
  };
}

const UNDRAWN = -1;

export function timeCondition(settings: Settings<"time">, { resettable }: ConditionContext): Condition {
  const { countdownTime, useRandomization, minRandomTime, maxRandomTime } = settings;
  const elapsed = resettable(0, "amount");
  const countdown = resettable(UNDRAWN, "amount");
  const draw: Step = (state) => {
    if (!useRandomization) state[countdown] = countdownTime;
    else if (state[countdown] === UNDRAWN) {
      drawRandom(state, countdown);
      state[countdown] = minRandomTime + state[countdown] * (maxRandomTime - minRandomTime);
    }
  };
  const foresee = (state: State, isFadingIn: boolean) => {
    if (isFadingIn) return;
    draw(state);
    const ahead = state[countdown] - state[elapsed];
    if (ahead > TIME_TOLERANCE && ahead < state[HORIZON]) state[HORIZON] = ahead;
  };
  return {
    slots: [elapsed, countdown],
    foresee: useRandomization || countdownTime > 0 ? foresee : undefined,
    holds(state, isFadingIn) {
      if (isFadingIn) return false;
      draw(state);
      state[elapsed] = Math.min(state[countdown], state[elapsed] + state[DT]);
      return state[elapsed] + TIME_TOLERANCE >= state[countdown];
    },
  };
}
