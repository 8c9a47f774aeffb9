import type { ActionSettings } from "../../format/fields/condition-fields.ts";
import type { Compilation } from "../compile/compilation.ts";
import { inTurn } from "../compile/schedule.ts";
import type { Step } from "../state/state.ts";
import { setTrigger } from "../state/triggers.ts";
import type { Actions } from "../machine/machine-state.ts";

function setParameter(compilation: Compilation, { parameter, triggerValue }: NonNullable<ActionSettings>): Step {
  const slot = compilation.parameterSlots.get(parameter)!;
  const { type } = compilation.parameters.get(parameter)!;
  if (type === "trigger") return (state) => setTrigger(state, slot, triggerValue !== 0);
  const value = type === "bool" ? Number(triggerValue !== 0) : type === "int" ? Math.trunc(triggerValue) : triggerValue;
  return (state) => {
    state[slot] = value;
  };
}

export function compileActions(compilation: Compilation, actions: readonly ActionSettings[]): Actions {
  const those = (mode: string) =>
    inTurn(actions.flatMap((action) => (action?.triggerMode === mode ? setParameter(compilation, action) : [])));
  return { onEnter: those("on-enter"), onExit: those("on-exit") };
}
