import { countsDown } from "../clock.ts";
import { EPSILON, type State } from "../state.ts";
import type { MachineState } from "./machine-state.ts";
import type { Transition } from "./transition.ts";
import type { TransitionStack } from "./transition-stack.ts";
import type { Verdict } from "./verdicts.ts";
import * as verdict from "./verdicts.ts";

/** A still pose is always at its end, and a wrap passed every exit time. */
function hasReachedExitTime(state: State, { link, wrapped }: MachineState, { exitTime }: Transition): boolean {
  if (exitTime === undefined || state[wrapped] !== 0 || state[link.duration] <= EPSILON) return true;
  return (countsDown(state, link) ? 1 - state[link.phase] : state[link.phase]) >= exitTime - EPSILON;
}

/** Every condition is asked, even after one has failed, so that each keeps its own time. */
function allHold(state: State, { conditions }: Transition): boolean {
  let holds = true;
  for (let index = 0; index < conditions.length; index++) holds = conditions[index]!.holds(state) && holds;
  return holds;
}

/** Which transitions of a source are looked at. */
type Standing = "idle" | "interrupting" | "from-target";

function judgeInterruption(state: State, stack: TransitionStack, candidate: Transition, standing: Standing): Verdict {
  const top = stack.size(state) - 1;
  const newest = stack.at(state, top);
  const { settings } = newest;
  if (candidate === newest) return settings.allowSelfInterruption ? verdict.READY : verdict.RUNNING;
  if (candidate.to === newest.to && !candidate.settings.canRestartState) return verdict.WOULD_RESTART;
  if (settings.interruptionMode !== "always-allowed" && state[stack.weights + top]! >= settings.maxBlendWeight)
    return verdict.TOO_LATE;
  if (standing === "from-target") return verdict.READY;
  for (let position = 0; position < top; position++)
    if (stack.at(state, position) === candidate) return verdict.RUNNING;
  if (!candidate.settings.canInterruptOtherTransitions) return verdict.NO_INTERRUPTER;
  if (!settings.canBeInterruptedByOthers) return verdict.UNINTERRUPTIBLE;
  if (settings.canBeInterruptedBy.length > 0 && !settings.canBeInterruptedBy.includes(candidate.settings.name))
    return verdict.UNLISTED;
  return !newest.from || !candidate.from || newest.from === candidate.from ? verdict.READY : verdict.OTHER_SOURCE;
}

function judge(
  state: State,
  stack: TransitionStack,
  candidate: Transition,
  source: MachineState,
  standing: Standing,
): Verdict {
  const { canInterruptOtherTransitions, allowSelfInterruption, canRestartState } = candidate.settings;
  if (standing === "interrupting" && !canInterruptOtherTransitions && !allowSelfInterruption)
    return verdict.NO_INTERRUPTER;
  if (!allHold(state, candidate)) return verdict.UNMET;
  if (!hasReachedExitTime(state, stack.shown(state, source), candidate)) return verdict.EARLY;
  if (!candidate.from && candidate.allowedFrom?.has(source.index) === false) return verdict.NOT_FROM_HERE;
  if (standing !== "idle") return judgeInterruption(state, stack, candidate, standing);
  return candidate.to === source && !canRestartState ? verdict.WOULD_RESTART : verdict.READY;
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
    const found = judge(state, stack, candidate, source, standing);
    stack.witness?.(found, candidate);
    if (found !== verdict.READY) continue;
    const lead = best ? candidate.settings.priority - best.settings.priority : 1;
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
  stack.witness?.(verdict.CHOOSING);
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
