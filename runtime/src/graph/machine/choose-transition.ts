import { EPSILON, type State } from "../state.ts";
import type { MachineState } from "./machine-state.ts";
import type { Transition } from "./transition.ts";
import type { TransitionStack } from "./transition-stack.ts";

/** A still pose is always at its end, and a wrap passed every exit time. */
function hasReachedExitTime(state: State, { link, wrapped }: MachineState, { exitTime }: Transition): boolean {
  if (exitTime === undefined || state[wrapped] !== 0 || state[link.duration] <= EPSILON) return true;
  return (state[link.speed] < 0 ? 1 - state[link.phase] : state[link.phase]) >= exitTime - EPSILON;
}

/** Every condition is asked, even after one has failed, so that each keeps its own time. */
function allHold(state: State, { conditions }: Transition): boolean {
  let holds = true;
  for (let index = 0; index < conditions.length; index++) holds = conditions[index]!.holds(state) && holds;
  return holds;
}

/** Which transitions of a source are looked at. */
type Standing = "idle" | "interrupting" | "from-target";

function mayInterrupt(state: State, stack: TransitionStack, candidate: Transition, standing: Standing): boolean {
  const top = stack.size(state) - 1;
  const newest = stack.at(state, top);
  const { settings } = newest;
  if (candidate === newest) return settings.allowSelfInterruption;
  if (candidate.to === newest.to && !candidate.settings.canRestartState) return false;
  if (settings.interruptionMode !== "always-allowed" && state[stack.weights + top]! >= settings.maxBlendWeight)
    return false;
  if (standing === "from-target") return true;
  for (let position = 0; position < top; position++) if (stack.at(state, position) === candidate) return false;
  if (!candidate.settings.canInterruptOtherTransitions || !settings.canBeInterruptedByOthers) return false;
  if (settings.canBeInterruptedBy.length > 0 && !settings.canBeInterruptedBy.includes(candidate.settings.name))
    return false;
  return !newest.from || !candidate.from || newest.from === candidate.from;
}

function bestOf(
  state: State,
  stack: TransitionStack,
  candidates: readonly Transition[],
  source: MachineState,
  standing: Standing,
  bestSoFar: Transition | undefined,
): Transition | undefined {
  let best = bestSoFar;
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index]!;
    const { canInterruptOtherTransitions, allowSelfInterruption, canRestartState, priority } = candidate.settings;
    if (standing === "interrupting" && !canInterruptOtherTransitions && !allowSelfInterruption) continue;
    if (!allHold(state, candidate) || !hasReachedExitTime(state, stack.shown(state, source), candidate)) continue;
    if (!candidate.from && candidate.allowedFrom?.has(source.index) === false) continue;
    if (
      standing === "idle"
        ? candidate.to === source && !canRestartState
        : !mayInterrupt(state, stack, candidate, standing)
    )
      continue;
    const lead = best ? priority - best.settings.priority : 1;
    if (lead > 0 || (lead === 0 && candidate.index < best!.index)) best = candidate;
  }
  return best;
}

/** The one transition that starts in this update, if any: the highest priority, and then the earliest listed. */
export function chooseTransition(
  state: State,
  stack: TransitionStack,
  wildcards: readonly Transition[],
): Transition | undefined {
  const current = stack.current(state);
  const size = stack.size(state);
  const standing = size === 0 ? "idle" : "interrupting";
  const own = bestOf(state, stack, current.leaving, current, standing, undefined);
  const best = bestOf(state, stack, wildcards, current, standing, own);
  if (size === 0) state[stack.shown(state, current).wrapped] = 0;
  if (size === 0 || !stack.at(state, size - 1).settings.canBeInterruptedByTarget) return best;
  const target = stack.layer(state, size);
  return bestOf(state, stack, target.leaving, target, "from-target", best);
}
