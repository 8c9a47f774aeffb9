import { asList, asObject, getKey, type JsonObject, withKey } from "../json.ts";
import type { Edit, Model, NodeId } from "../model.ts";
import { updateData } from "./update-nodes.ts";

function updateList(machine: NodeId, change: (transitions: readonly unknown[]) => readonly unknown[]): Edit {
  return updateData(machine, (data) => {
    const transitions = change(asList(getKey(data, "transitions")));
    return withKey(data, "transitions", transitions.length > 0 ? transitions : undefined);
  });
}

function nameOf(model: Model, state: NodeId | undefined): string | undefined {
  return state === undefined ? undefined : model.nodes.get(state)?.name;
}

/** Adds it at the end of the list. Without `from` it leaves any state. */
export function addTransition(machine: NodeId, from: NodeId | undefined, to: NodeId): Edit {
  return (model) => {
    const ends = withKey(withKey({}, "from", nameOf(model, from)), "to", nameOf(model, to));
    // One that leads back to its own state can only be meant to restart it.
    const added = from === to ? { ...ends, canRestartState: true } : ends;
    return updateList(machine, (transitions) => [...transitions, added])(model);
  };
}

export function updateTransition(machine: NodeId, index: number, change: (data: JsonObject) => unknown): Edit {
  return updateList(machine, (transitions) =>
    transitions.map((item, at) => (at === index ? change(asObject(item)) : item)),
  );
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
