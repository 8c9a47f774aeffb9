import { removeTransitions, setEntry } from "../document/edits/machine/transitions.ts";
import type { Problem } from "../document/locate.ts";
import { childrenOf, type Model } from "../document/model.ts";
import { definitionOf } from "../document/nodes/node-data.ts";
import { transitionsOf } from "../document/machine/transitions.ts";
import { type Cure, cure, mendName, mendWire } from "./mistake-fixes.ts";
import { setAt } from "./place-edits.ts";

const MOST_ENTRIES_OFFERED = 3;

/** The index of the transition that a problem lies in. */
export function transitionOf({ path, place: [key, index] }: Problem): number | undefined {
  return path[0] === "root" && key === "transitions" && typeof index === "number" ? index : undefined;
}

/** Offers an Entry node first, and then the states that no transition leads to. */
export function mendEntry({ node: machine }: Problem, model: Model): Cure[] {
  const targets = new Set(transitionsOf(model, machine).map(({ to }) => to));
  return childrenOf(model, machine)
    .map((state) => ({ state, rank: definitionOf(state)?.junction === "entry" ? 0 : targets.has(state.id) ? 2 : 1 }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_ENTRIES_OFFERED)
    .flatMap(({ state }) => cure(`Start in ${state.name}`, setEntry(machine, state.id)));
}

export function removeTransition(problem: Problem): Cure[] {
  const index = transitionOf(problem);
  return index === undefined ? [] : cure("Remove the transition", removeTransitions(problem.node, [index]));
}

/** Removes the innermost item that holds the problem: a name in a list, a condition, an action or the transition. */
function removeItem(problem: Problem): Cure[] {
  const depth = problem.place.findLastIndex((key) => typeof key === "number");
  const list = problem.place[depth - 1];
  if (list === undefined || list === "transitions") return removeTransition(problem);
  const noun = list === "conditions" ? "the condition" : list === "actions" ? "the action" : "it from the list";
  return cure(`Remove ${noun}`, setAt({ ...problem, place: problem.place.slice(0, depth + 1) }, undefined));
}

/** For the name of a state, a node, a parameter or a transition that is not there. */
export function mendReference(problem: Problem, model: Model): Cure[] {
  const [key] = problem.place;
  if (key === "inputs") return mendWire(problem, model);
  const respelt = mendName(problem, model);
  if (key === "entry") return respelt.length > 0 ? respelt : mendEntry(problem, model);
  return [...respelt, ...removeItem(problem)];
}
