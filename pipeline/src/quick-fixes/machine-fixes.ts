import { removeTransitions, setEntry } from "../document/edits/machine/transitions.ts";
import type { Problem } from "../document/locate.ts";
import { transitionsOf } from "../document/machine/transitions.ts";
import { childrenOf, type Model } from "../document/model.ts";
import { definitionOf } from "../document/nodes/node-data.ts";
import { fixName, fixWire } from "./mistake-fixes.ts";
import { setAt } from "./place-edits.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

const MOST_ENTRIES_OFFERED = 3;

/** The index of the transition that a problem lies in. */
export function transitionOf({ path, place: [key, index] }: Problem): number | undefined {
  return path[0] === "root" && key === "transitions" && typeof index === "number" ? index : undefined;
}

/** Offers an Entry node first, and then the states that no transition leads to. */
export function fixEntry({ node: machine }: Problem, model: Model): QuickFix[] {
  const targets = new Set(transitionsOf(model, machine).map(({ to }) => to));
  return childrenOf(model, machine)
    .map((state) => ({ state, rank: definitionOf(state)?.junction === "entry" ? 0 : targets.has(state.id) ? 2 : 1 }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_ENTRIES_OFFERED)
    .flatMap(({ state }) => quickFix(`Start in ${state.name}`, setEntry(machine, state.id)));
}

export function removeTransition(problem: Problem): QuickFix[] {
  const index = transitionOf(problem);
  return index === undefined ? [] : quickFix("Remove the transition", removeTransitions(problem.node, [index]));
}

/** Removes the innermost item that holds the problem: a name in a list, a condition, an action or the transition. */
function removeItem(problem: Problem): QuickFix[] {
  const depth = problem.place.findLastIndex((key) => typeof key === "number");
  const list = problem.place[depth - 1];
  if (list === undefined || list === "transitions") return removeTransition(problem);
  const noun = list === "conditions" ? "the condition" : list === "actions" ? "the action" : "it from the list";
  return quickFix(`Remove ${noun}`, setAt({ ...problem, place: problem.place.slice(0, depth + 1) }, undefined));
}

/** For the name of a state, a node, a parameter or a transition that is not there. */
export function fixReference(problem: Problem, model: Model): QuickFix[] {
  const [key] = problem.place;
  if (key === "inputs") return fixWire(problem, model);
  const respelt = fixName(problem, model);
  if (key === "entry") return respelt.length > 0 ? respelt : fixEntry(problem, model);
  return [...respelt, ...removeItem(problem)];
}
