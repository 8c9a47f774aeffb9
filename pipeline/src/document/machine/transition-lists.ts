// A machine's transitions as its file has them. An empty list of limits means no limit, so one must never empty by chance.
import { transitionFields } from "@animgraph/runtime/authoring";
import { asList, getKey, isObject, withKey } from "../json.ts";
import { type Replace, replaceReferences, type Target } from "../nodes/references.ts";

export type TransitionList = readonly unknown[];

export function transitionList(machineData: unknown): TransitionList {
  return asList(getKey(machineData, "transitions"));
}

export function withTransitionList(machineData: unknown, list: TransitionList): unknown {
  const isSame = list.length === 0 && transitionList(machineData).length === 0;
  return isSame ? machineData : withKey(machineData, "transitions", list.length > 0 ? list : undefined);
}

export function replaceInTransitions(list: TransitionList, to: Target, replace: Replace): TransitionList {
  return list.map((item) => (isObject(item) ? replaceReferences(transitionFields, item, to, replace) : item));
}

export function transitionNames(list: TransitionList): string[] {
  return list.map((item) => getKey(item, "name")).filter((name): name is string => typeof name === "string");
}

/** Takes the names that only `before` has out of the lists of transitions that may interrupt. */
export function forgetLostNames(before: TransitionList, after: TransitionList): TransitionList {
  const left = new Set(transitionNames(after));
  const lost = new Set<unknown>(transitionNames(before).filter((name) => !left.has(name)));
  return after.map((item) => {
    const allowed = asList(getKey(item, "canBeInterruptedBy"));
    const kept = allowed.filter((name) => !lost.has(name));
    if (kept.length === allowed.length) return item;
    if (kept.length > 0) return withKey(item, "canBeInterruptedBy", kept);
    return withKey(withKey(item, "canBeInterruptedBy", undefined), "canBeInterruptedByOthers", false);
  });
}

/** The transitions that are copied when some states stay behind. One from any state keeps all the states it may leave. */
export function copiedWithout(list: TransitionList, behind: ReadonlySet<unknown>): TransitionList {
  const copied = list.filter((item) => !behind.has(getKey(item, "from")) && !behind.has(getKey(item, "to")));
  return forgetLostNames(list, copied);
}

/** Limits transitions to the states at hand. One that may leave none of them is disabled, or it would leave them all. */
export function limitedTo(list: TransitionList, states: ReadonlySet<unknown>): TransitionList {
  return list.map((item) => {
    const allowed = asList(getKey(item, "allowTransitionsFrom"));
    const kept = allowed.filter((name) => states.has(name));
    if (kept.length === allowed.length) return item;
    if (kept.length > 0) return withKey(item, "allowTransitionsFrom", kept);
    const unlimited = withKey(item, "allowTransitionsFrom", undefined);
    return getKey(item, "from") ? unlimited : withKey(unlimited, "disabled", true);
  });
}

/** The transitions that still have somewhere to come from and to go once some states are gone. */
export function withoutStates(list: TransitionList, gone: ReadonlySet<unknown>): TransitionList {
  const left = list.flatMap((item) => {
    if (gone.has(getKey(item, "from")) || gone.has(getKey(item, "to"))) return [];
    const allowed = asList(getKey(item, "allowTransitionsFrom"));
    const kept = allowed.filter((name) => !gone.has(name));
    if (kept.length === allowed.length) return [item];
    if (kept.length > 0) return [withKey(item, "allowTransitionsFrom", kept)];
    return getKey(item, "from") ? [withKey(item, "allowTransitionsFrom", undefined)] : [];
  });
  return forgetLostNames(list, left);
}
