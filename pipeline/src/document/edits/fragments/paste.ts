import { placementProblem, splitWire } from "@animgraph/runtime/authoring";
import { anyStateId } from "../../any-state.ts";
import { getKey, withKey } from "../../json.ts";
import { notesIn } from "../../layout/boxes.ts";
import {
  limitedTo,
  replaceInTransitions,
  type TransitionList,
  transitionList,
  transitionNames,
  withTransitionList,
} from "../../machine/transition-lists.ts";
import { entryOf, isMachine } from "../../machine/transitions.ts";
import { childrenOf, type Edit, type Model, type NodeId, type Point, ROOT_ID, withDescendants } from "../../model.ts";
import { freeNames } from "../../names.ts";
import { definitionOf } from "../../nodes/node-data.ts";
import { updateData, withNodes, withSources } from "../../nodes/update-nodes.ts";
import { followPaths, pathFollower } from "../../references/node-references.ts";
import { insertTransition } from "../machine/place-transition.ts";
import { moveNodes, withEntry, withMarkerPlaced } from "../nodes.ts";
import { adopt } from "./adopt.ts";

/** The top left corner of some nodes. */
export function cornerOf(model: Model, ids: readonly NodeId[]): Point {
  const points = ids.flatMap((id) => model.positions.get(id) ?? []);
  if (points.length === 0) return { x: 0, y: 0 };
  return points.reduce((a, b) => ({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) }));
}

/** Why some of a fragment's nodes cannot lie in a container. Empty when all can. */
export function pasteProblems(model: Model, fragment: Model, container: NodeId): string[] {
  const machine = container === ROOT_ID ? "machine" : "nested-machine";
  const placement = isMachine(model.nodes.get(container)) ? machine : "blend-tree";
  const definitions = new Set(childrenOf(fragment, ROOT_ID).flatMap((node) => definitionOf(node) ?? []));
  return [...definitions].flatMap((definition) => placementProblem(definition, placement) ?? []);
}

/** Gives each name that is present already a free one. */
function newNames(wanted: readonly string[], present: readonly string[]): Map<string, string> {
  const existing = new Set(present);
  const free = freeNames([...present, ...wanted]);
  const clashing = new Set(wanted.filter((each) => existing.has(each)));
  // A copy of "Motion 2" is "Motion 3", not "Motion 2 2".
  return new Map([...clashing].map((name) => [name, free(name.replace(/(?<=.) \d+$/, ""))]));
}

function addTransitions(machine: NodeId, copies: TransitionList): Edit {
  return (model) => {
    const data = model.nodes.get(machine)?.data;
    const renamed = newNames(transitionNames(copies), transitionNames(transitionList(data)));
    const named = replaceInTransitions(copies, "transition", (name) => renamed.get(name) ?? name).map((item) => {
      const name = getKey(item, "name");
      return typeof name === "string" ? withKey(item, "name", renamed.get(name) ?? name) : item;
    });
    const [first, second] = named;
    if (first && !second) return insertTransition(machine, first)(model);
    // Several stay together and in order, since their order decides ties.
    return updateData(machine, () => withTransitionList(data, [...transitionList(data), ...named]))(model);
  };
}

/** Adds a fragment's nodes, with their top left at `corner`. Their ids must be new, as `readFragment` makes them. */
export function paste(pasted: Model, container: NodeId, corner: Point): Edit {
  return (before) => {
    const parent = before.nodes.get(container);
    const ids = pasted.nodes.get(ROOT_ID)?.children ?? [];
    if (!parent || ids.length === 0 || pasteProblems(before, pasted, container).length > 0) return before;
    const { model, fragment } = adopt(before, pasted);

    const tops = childrenOf(fragment, ROOT_ID);
    const renamed = newNames(
      tops.map(({ name }) => name),
      childrenOf(model, container).map(({ name }) => name),
    );
    const nameOf = (name: string) => renamed.get(name) ?? name;
    const follow = (source: string) => {
      const wire = splitWire(source);
      return wire ? `${nameOf(wire.node)}.${wire.port}` : source;
    };

    const inner = ids.flatMap((id) => withDescendants(fragment, id).slice(1));
    const entry = fragment.nodes.get(entryOf(fragment, ROOT_ID) ?? "") ?? tops[0];
    const from = cornerOf(fragment, ids);
    const notes = new Map([...model.notes, ...fragment.notes]);
    for (const [id, note] of notesIn(fragment, ROOT_ID)) {
      const [x, y] = [Math.round(note.x + corner.x - from.x), Math.round(note.y + corner.y - from.y)];
      notes.set(id, { ...note, container, x, y });
    }
    let added = withNodes({ ...model, notes }, [
      withEntry(model, { ...parent, children: [...(parent.children ?? []), ...ids] }, entry && nameOf(entry.name)),
      ...tops.map((node) => ({
        ...withSources(node, follow),
        name: nameOf(node.name),
        parent: container,
      })),
      ...inner.flatMap((id) => fragment.nodes.get(id) ?? []),
    ]);
    added = followPaths(fragment, added, [...ids, ...inner]);
    if (isMachine(parent)) {
      const states = new Set([...tops, ...childrenOf(model, container)].map(({ name }) => name));
      const limited = limitedTo(transitionList(fragment.nodes.get(ROOT_ID)?.data), states);
      const copies = replaceInTransitions(limited, "state", nameOf);
      const followPath = pathFollower(fragment, ROOT_ID, added, container);
      added = addTransitions(container, replaceInTransitions(copies, "node", followPath))(added);
    }
    const markers = [...ids, ...inner].map(anyStateId).filter((id) => fragment.positions.has(id));
    const shifted = (dx: number, dy: number) => (id: NodeId) => {
      const { x, y } = fragment.positions.get(id) ?? from;
      return [id, { x: x + dx, y: y + dy }] as const;
    };
    return moveNodes([
      ...ids.map(shifted(corner.x - from.x, corner.y - from.y)),
      ...[...inner, ...markers].map(shifted(0, 0)),
    ])(withMarkerPlaced(added, container));
  };
}
