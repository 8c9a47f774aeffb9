import { anyStateId } from "../../any-state.ts";
import { boundsOf, boxesIn, groupBoxAround, holds, notesIn } from "../../layout/boxes.ts";
import { type Boxes, type Link, layOut, layOutStates, ROW_GAP } from "../../layout/flow-layout.ts";
import { entryOf, isMachine, transitionsOf } from "../../machine/transitions.ts";
import type { Box, Edit, Model, NodeId } from "../../model.ts";
import { portsOfNode } from "../../nodes/node-data.ts";
import { type Wire, wiringOf } from "../../nodes/wires.ts";
import { moveNodes } from "../nodes.ts";
import { placeBoxes, shifted } from "./notes.ts";

/** The entry state's come first, so that a layout starts from it. */
function transitionLinksIn(model: Model, machine: NodeId): Link[] {
  const entry = entryOf(model, machine);
  const links = transitionsOf(model, machine).flatMap(({ isFromAnyState, from, to }): Link[] => {
    const source = isFromAnyState ? anyStateId(machine) : from;
    return source === undefined || to === undefined ? [] : [[source, to]];
  });
  return links.sort(([a], [b]) => Number(b === entry) - Number(a === entry));
}

function layOutIn(model: Model, container: NodeId, boxes: Boxes, links: readonly Link[]): Boxes {
  return (isMachine(model.nodes.get(container)) ? layOutStates : layOut)(boxes, links);
}

/** Wires are in the order of their inputs, which puts what feeds Pose 1 above what feeds Pose 2. */
function linksIn(model: Model, container: NodeId): Link[] {
  if (isMachine(model.nodes.get(container))) return transitionLinksIn(model, container);
  const portIndex = ({ to }: Wire) => {
    const node = model.nodes.get(to.node);
    return node ? Object.keys(portsOfNode(model, node).inputs).indexOf(to.port) : 0;
  };
  return wiringOf(model, container)
    .wires.map((wire) => ({ wire, index: portIndex(wire) }))
    .sort((a, b) => a.index - b.index)
    .map(({ wire }) => [wire.from.node, wire.to.node]);
}

/** The smallest group that holds each node and note. */
function ownersIn(model: Model, container: NodeId, boxes: ReadonlyMap<NodeId, Box>): Map<NodeId, NodeId | undefined> {
  const groups = notesIn(model, container)
    .filter(([, { kind }]) => kind === "group")
    .sort(([, a], [, b]) => a.width * a.height - b.width * b.height);
  return new Map([...boxes].map(([id, box]) => [id, groups.find(([, group]) => holds(group, box))?.[0]]));
}

/** Lays out a container so that its links run from left to right. A group is laid out inside, then placed as one. */
export function arrange(container: NodeId): Edit {
  return (model) => {
    const boxes = boxesIn(model, container);
    const owners = ownersIn(model, container, boxes);
    const links = linksIn(model, container);

    function contentsOf(group: NodeId | undefined): [NodeId, Box][] {
      const members = [...boxes]
        .filter(([id]) => owners.get(id) === group)
        .map(([id, box]) => {
          const contents = model.notes.has(id) ? contentsOf(id) : [];
          const bounds = boundsOf(contents.map(([, inner]) => inner));
          return { id, contents, box: bounds ? groupBoxAround(bounds) : box };
        });
      const groupOf = new Map(members.flatMap(({ id, contents }) => contents.map(([inner]) => [inner, id] as const)));
      const placed = layOutIn(
        model,
        container,
        new Map(members.map(({ id, box }) => [id, box])),
        links.map(([from, to]) => [groupOf.get(from) ?? from, groupOf.get(to) ?? to]),
      );
      return members.flatMap(({ id, contents, box }) => {
        const { x, y } = placed.get(id) ?? box;
        return shifted([[id, box], ...contents], { x: x - box.x, y: y - box.y });
      });
    }

    const placed = contentsOf(undefined);
    return moveNodes(placed.filter(([id]) => id === anyStateId(container)))(placeBoxes(placed)(model));
  };
}

/** Gives a position to every node that has none, below those that have one. */
export const placeUnplaced: Edit = (model) => {
  const placements = [...model.nodes.values()].flatMap(({ id: container, children = [] }) => {
    const markers = children.length > 0 && isMachine(model.nodes.get(container)) ? [anyStateId(container)] : [];
    if ([...children, ...markers].every((id) => model.positions.has(id))) return [];
    const boxes = [...boxesIn(model, container)];
    const isPlaced = (id: NodeId) => model.positions.has(id) || model.notes.has(id);
    const taken = boundsOf(boxes.flatMap(([id, box]) => (isPlaced(id) ? box : [])));
    const placed = layOutIn(
      model,
      container,
      new Map(boxes.filter(([id]) => !isPlaced(id))),
      linksIn(model, container),
    );
    return shifted([...placed], { x: 0, y: taken ? taken.y + taken.height + ROW_GAP : 0 });
  });
  return moveNodes(placements)(model);
};
