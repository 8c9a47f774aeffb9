import { asObject, getKey, type JsonObject, withKey } from "../../json.ts";
import {
  forgetLostNames,
  replaceInTransitions,
  type TransitionList,
  transitionList,
  transitionNames,
  withTransitionList,
} from "../../machine/transition-lists.ts";
import type { Edit, Model, NodeId } from "../../model.ts";
import { updateData } from "../../nodes/update-nodes.ts";
import { insertTransition } from "./place-transition.ts";

function updateList(machine: NodeId, change: (transitions: TransitionList) => TransitionList): Edit {
  return updateData(machine, (data) => {
    const before = transitionList(data);
    return withTransitionList(data, forgetLostNames(before, change(before)));
  });
}

function nameOf(model: Model, state: NodeId | undefined): string | undefined {
  return state === undefined ? undefined : model.nodes.get(state)?.name;
}

/** Adds it where `indexForTransition` says. Without `from` it leaves any state. */
export function addTransition(machine: NodeId, from: NodeId | undefined, to: NodeId): Edit {
  return (model) => {
    const ends = withKey(withKey({}, "from", nameOf(model, from)), "to", nameOf(model, to));
    // One that leads back to its own state can only be meant to restart it.
    const added = from === to ? { ...ends, canRestartState: true } : ends;
    return insertTransition(machine, added)(model);
  };
}

/** If that renames it, the transitions that name it follow. */
export function updateTransition(machine: NodeId, index: number, change: (data: JsonObject) => unknown): Edit {
  return updateList(machine, (transitions) => {
    const changed = transitions.map((item, at) => (at === index ? change(asObject(item)) : item));
    const [was, is] = [getKey(transitions[index], "name"), getKey(changed[index], "name")];
    if (!is || transitionNames(changed).some((name) => name === was)) return changed;
    return replaceInTransitions(changed, "transition", (name) => (name === was ? is : name));
  });
}

/** Moves one end to another state, and keeps all else. A `from` of undefined means any state. */
export function moveTransitionEnd(machine: NodeId, index: number, end: "from" | "to", state: NodeId | undefined): Edit {
  return (model) => updateTransition(machine, index, (data) => withKey(data, end, nameOf(model, state)))(model);
}

export function removeTransitions(machine: NodeId, indices: readonly number[]): Edit {
  return updateList(machine, (transitions) => transitions.filter((_, index) => !indices.includes(index)));
}

export function setEntry(machine: NodeId, state: NodeId): Edit {
  return (model) => updateData(machine, (data) => withKey(data, "entry", nameOf(model, state)))(model);
}
