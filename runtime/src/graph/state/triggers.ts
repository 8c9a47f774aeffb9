// A trigger parameter is three slots: the step that it is due in, and then these.
import { DT, EPSILON, FIRST_STEP, type Slot, type State, type Step, TICK } from "./state.ts";

export const WAITED = 1;
const CONSUMED_IN = 2;

export const TRIGGER_MEMORY: readonly number[] = [0, 0];

/** Makes it due in the next step, or takes it back. */
export function setTrigger(state: State, trigger: Slot, isOn: boolean): void {
  state[trigger] = isOn ? state[TICK] + 1 : 0;
  state[trigger + WAITED] = 0;
}

/** One that the game set lasts through all the steps of its update. A consumed one lasts to the end of that step. */
export function isTriggered(state: State, trigger: Slot): boolean {
  const due = state[trigger];
  const consumedIn = state[trigger + CONSUMED_IN]!;
  return (due === state[TICK] || due === state[FIRST_STEP]) && (consumedIn < due || consumedIn === state[TICK]);
}

export function consumeTrigger(state: State, trigger: Slot): void {
  if (isTriggered(state, trigger)) state[trigger + CONSUMED_IN] = state[TICK];
}

/** The work, at the end of each step, that keeps a trigger due until it is consumed or has waited for so long. */
export function holdTrigger(trigger: Slot, holdTime: number): Step {
  return (state) => {
    if (state[trigger] !== state[TICK] || state[trigger + CONSUMED_IN] === state[TICK]) return;
    state[trigger + WAITED]! += state[DT];
    // It lasts to the end of the update in which its time runs out, however that is split into steps.
    state[trigger] = state[trigger + WAITED]! < holdTime - EPSILON ? state[TICK] + 1 : state[FIRST_STEP];
  };
}
