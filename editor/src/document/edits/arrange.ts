import { boundsOf, boxesIn, groupBoxAround, holds, notesIn } from "../boxes.ts";
import { type Link, layOut, ROW_GAP } from "../flow-layout.ts";
import type { Box, Edit, Model, NodeId } from "../model.ts";
import { portsOfNode } from "../node-data.ts";
import { type Wire, wiringOf } from "../wires.ts";
import { moveNodes } from "./nodes.ts";
import { placeBoxes, shifted } from "./notes.ts";

/** In the order of their inputs, which puts what feeds Pose 1 above what feeds Pose 2. */
function linksIn(model: Model, container: NodeId): Link[] {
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

/** Lays out a container so that poses flow from left to right. A group is laid out inside, then placed as one. */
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
      const placed = layOut(
        new Map(members.map(({ id, box }) => [id, box])),
        links.map(([from, to]) => [groupOf.get(from) ?? from, groupOf.get(to) ?? to]),
      );
      return members.flatMap(({ id, contents, box }) => {
        const { x, y } = placed.get(id) ?? box;
        return shifted([[id, box], ...contents], { x: x - box.x, y: y - box.y });
      });
    }

    return placeBoxes(contentsOf(undefined))(model);
  };
}

/** Gives a position to every node that has none, below those that have one. */
export const placeUnplaced: Edit = (model) => {
  const placements = [...model.nodes.values()].flatMap(({ id: container, children = [] }) => {
    if (children.every((id) => model.positions.has(id))) return [];
    const boxes = [...boxesIn(model, container)];
    const isPlaced = (id: NodeId) => model.positions.has(id) || model.notes.has(id);
    const taken = boundsOf(boxes.flatMap(([id, box]) => (isPlaced(id) ? box : [])));
    const placed = layOut(new Map(boxes.filter(([id]) => !isPlaced(id))), linksIn(model, container));
    return shifted([...placed], { x: 0, y: taken ? taken.y + taken.height + ROW_GAP : 0 });
  });
  return moveNodes(placements)(model);
};
