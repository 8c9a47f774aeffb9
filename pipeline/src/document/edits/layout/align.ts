import { boundsOf, boxesIn } from "../../layout/boxes.ts";
import type { Box, Edit, Model, NodeId } from "../../model.ts";
import { moveNodes } from "../nodes.ts";

type Axis = "x" | "y";

const SIZE = { x: "width", y: "height" } as const;
const LEAST_GAP = 24;

function boxesOf(model: Model, ids: ReadonlySet<NodeId>): [NodeId, Box][] {
  const container = model.nodes.get([...ids][0] ?? "")?.parent;
  return container === undefined ? [] : [...boxesIn(model, container)].filter(([id]) => ids.has(id));
}

/**
 * Lines nodes up on an axis: by their starts when `edge` is 0, by their ends when it is 1.
 * Those that would then cover each other are moved apart along the line.
 */
export function alignNodes(ids: ReadonlySet<NodeId>, axis: Axis, edge: 0 | 1): Edit {
  return (model) => {
    const along = axis === "x" ? "y" : "x";
    const boxes = boxesOf(model, ids).sort(([, a], [, b]) => a[along] - b[along]);
    const bounds = boundsOf(boxes.map(([, box]) => box));
    if (!bounds) return model;
    let end = -Infinity;
    const moves = boxes.map(([id, box]) => {
      const start = box[along] < end ? end + LEAST_GAP : box[along];
      end = start + box[SIZE[along]];
      return [
        id,
        { ...box, [along]: start, [axis]: bounds[axis] + edge * (bounds[SIZE[axis]] - box[SIZE[axis]]) },
      ] as const;
    });
    return moveNodes(moves)(model);
  };
}

/** Makes the gaps between nodes equal on an axis. The outer two stay, if there is room between them. */
export function distributeNodes(ids: ReadonlySet<NodeId>, axis: Axis): Edit {
  return (model) => {
    const boxes = boxesOf(model, ids).sort(([, a], [, b]) => a[axis] - b[axis]);
    const bounds = boundsOf(boxes.map(([, box]) => box));
    if (!bounds || boxes.length < 3) return model;
    const free = boxes.reduce((left, [, box]) => left - box[SIZE[axis]], bounds[SIZE[axis]]);
    const gap = Math.max(free / (boxes.length - 1), LEAST_GAP);
    let next = bounds[axis];
    const moves = boxes.map(([id, box]) => {
      const start = next;
      next += box[SIZE[axis]] + gap;
      return [id, { ...box, [axis]: start }] as const;
    });
    return moveNodes(moves)(model);
  };
}
