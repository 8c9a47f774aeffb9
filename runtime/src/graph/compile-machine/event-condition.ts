import type { Condition } from "../machine/transition.ts";
import type { EventList, EventSource } from "../state/events.ts";
import { FIRST_STEP, SETTLING, type State, TICK } from "../state/state.ts";
import type { ConditionContext } from "./conditions.ts";

type Filter = (event: EventSource) => boolean;

function hears(list: EventList, isWanted: Filter, from: number, to: number): boolean {
  for (let index = from; index < to; index++) if (isWanted(list.at(index))) return true;
  return false;
}

function isWithin(path: string, outer: string): boolean {
  return outer === "" || (path.startsWith(outer) && (path.length === outer.length || path[outer.length] === "/"));
}

/**
 * A transition does not hear the states that its source is taking over from, in any machine around it. Otherwise the
 * rest of one attack's cancel window would cancel the next. A junction shows another state, so it hears them all.
 */
function eventFilter(name: string, { compilation, source }: ConditionContext): Filter {
  const names = source && !source.type.junction ? source.path.split("/") : [];
  const around = names.map((_, depth) => ({
    container: names.slice(0, depth).join("/"),
    own: names.slice(0, depth + 1).join("/"),
  }));
  const { machines } = compilation.registry;
  return (event) => {
    if (name !== "" && event.name !== name) return false;
    for (let depth = 0; depth < around.length; depth++) {
      const { container, own } = around[depth]!;
      if (!isWithin(event.node, own)) return !isWithin(event.node, container) || !machines.has(container);
    }
    return true;
  };
}

/** Its own machine's events count at once, and all others in the next update. So do ranges that are under way. */
export function eventCondition(name: string, context: ConditionContext): Condition {
  const { compilation, ownEvents, resettable, carriesTime } = context;
  const isWanted = eventFilter(name, context);
  const { outlet } = compilation;
  // The first step of the update in which it heard another's event, or 0.
  const heardIn = resettable(0, "flag");
  const isDue = (state: State) => state[heardIn] > 0 && state[heardIn] < state[FIRST_STEP];
  if (carriesTime) outlet.awaited.add(name);
  outlet.listen(name, (state) => {
    const { list } = outlet;
    const hasRun = state[ownEvents] === state[TICK];
    const first = hasRun ? state[ownEvents + 1]! | 0 : list.count;
    const last = hasRun ? state[ownEvents + 2]! | 0 : list.count;
    if (isDue(state) && state[SETTLING] === 0) state[heardIn] = 0;
    const hasHeard = hears(list, isWanted, list.stepStart, first) || hears(list, isWanted, last, list.count);
    if (hasHeard && state[heardIn] === 0) state[heardIn] = state[FIRST_STEP];
    return state[heardIn] !== 0;
  });
  return {
    // The clips that send the event foresee it.
    foresee: () => {},
    holds: (state) =>
      isDue(state) ||
      hears(outlet.list, isWanted, state[ownEvents + 1]! | 0, state[ownEvents + 2]! | 0) ||
      outlet.isUnderWay(state, isWanted),
  };
}
