import { compare } from "../../format/compare.ts";
import type { ConditionSettings } from "../../format/fields/condition-fields.ts";
import type { DocumentPath } from "../../format/diagnostics.ts";
import type { Compilation, GraphNode } from "../compile/compilation.ts";
import { DT, EPSILON, HORIZON, type SavedKind, type Slot } from "../state/state.ts";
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
