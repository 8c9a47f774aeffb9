// Which of the transitions that are ready in one step starts, and what becomes of the others' triggers.
import { FOLLOW_UP, type State } from "../state/state.ts";
import { consumeTrigger } from "../state/triggers.ts";
import type { Transition } from "./transition.ts";

/** How long a state is likely to last. */
const ENDS_WITH_CLIP = 0;
const ENDS_LATER = 1;
export const STAYS = 2;

/** What a way out says of the state that it leaves. */
export function lastingnessBy({ exitTime, settings, to }: Transition): number {
  const types = settings.conditions.map((condition) => condition?.type);
  const followsClip = exitTime !== undefined || types.some((type) => type === "motion" || type === "play-time");
  if (followsClip && to.node.type.junction !== "exit") return ENDS_WITH_CLIP;
  return followsClip || types.some((type) => type === "time" || type === "state" || type === "ragdoll")
    ? ENDS_LATER
    : STAYS;
}

function isAnyStateTrigger({ from, allowedFrom, triggers }: Transition): boolean {
  return !from && !allowedFrom && triggers.length > 0;
}

function outranks(a: Transition, b: Transition): boolean {
  return a.settings.priority === b.settings.priority ? a.index < b.index : a.settings.priority > b.settings.priority;
}

function losesItsTrigger(candidate: Transition, ready: readonly Transition[], count: number): boolean {
  for (let index = 0; index < count; index++) {
    const other = ready[index]!;
    if (other.triggers[0]?.slot === candidate.triggers[0]!.slot && outranks(other, candidate)) return true;
  }
  return false;
}

/**
 * Triggers from any state at one priority all fire, a step apart, and the last one stays. That is the one whose state
 * lasts longest, so that a death outlasts a flinch, or else the earliest listed.
 */
function firstOfGroup(best: Transition, ready: readonly Transition[], count: number): Transition {
  let first = best;
  for (let index = 0; index < count; index++) {
    const each = ready[index]!;
    if (!isAnyStateTrigger(each) || each.settings.priority !== best.settings.priority) continue;
    const lead = first.to.lastingness - each.to.lastingness;
    if ((lead > 0 || (lead === 0 && each.index > first.index)) && !losesItsTrigger(each, ready, count)) first = each;
  }
  return first;
}

/** Picks among the first `count` of `ready`. A trigger that loses gets a further step, unless another trigger outranks it. */
export function pickTransition(state: State, ready: readonly Transition[], count: number): Transition {
  let best = ready[0]!;
  for (let index = 1; index < count; index++) if (outranks(ready[index]!, best)) best = ready[index]!;
  if (isAnyStateTrigger(best)) best = firstOfGroup(best, ready, count);
  for (let index = 0; index < count; index++) {
    const loser = ready[index]!;
    if (loser === best) continue;
    const isOutranked = !isAnyStateTrigger(loser) || best.settings.priority > loser.settings.priority;
    for (let at = 0; at < loser.triggers.length; at++) {
      const { slot, isHeld } = loser.triggers[at]!;
      if (best.triggers.length === 0 || !isOutranked) state[FOLLOW_UP] = 1;
      else if (!isHeld) consumeTrigger(state, slot);
    }
  }
  return best;
}
