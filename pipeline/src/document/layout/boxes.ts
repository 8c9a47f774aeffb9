import { ANY_STATE_SIZE, anyStateId } from "../any-state.ts";
import { isMachine } from "../machine/transitions.ts";
import { type Box, childrenOf, type Model, type NodeId, type Note, type Point } from "../model.ts";
import { nodeSize } from "./node-shape.ts";

const GROUP_MARGIN = 20;
const GROUP_TITLE_HEIGHT = 28;
const ANY_STATE_GAP = 32;

export function notesIn(model: Model, container: NodeId): [NodeId, Note][] {
  return [...model.notes].filter(([, note]) => note.container === container);
}

/** Where a marker that was never placed lies: in the corner of a new canvas, or above whatever covers that. */
function anyStateHome(others: readonly Box[]): Point {
  const [x, y] = [ANY_STATE_GAP, ANY_STATE_GAP];
  const { width, height } = ANY_STATE_SIZE;
  const isCovered = others.some(
    (box) => box.x < x + width && x < box.x + box.width && box.y < y + height && y < box.y + box.height,
  );
  const taken = isCovered && boundsOf(others);
  return { x, y: taken ? taken.y - height - ANY_STATE_GAP : y };
}

/** The room that each node, note and marker of a container takes. */
export function boxesIn(model: Model, container: NodeId): Map<NodeId, Box> {
  const boxes = new Map<NodeId, Box>(notesIn(model, container));
  for (const node of childrenOf(model, container)) {
    boxes.set(node.id, { x: 0, y: 0, ...model.positions.get(node.id), ...nodeSize(model, node) });
  }
  if (isMachine(model.nodes.get(container))) {
    const id = anyStateId(container);
    boxes.set(id, { ...(model.positions.get(id) ?? anyStateHome([...boxes.values()])), ...ANY_STATE_SIZE });
  }
  return boxes;
}

/** Undefined when there are no boxes. */
export function boundsOf(boxes: Iterable<Box>): Box | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return left > right ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
}

export function contains(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/** The shortest distance between two boxes. It is 0 if they touch. */
export function gapBetween(a: Box, b: Box): number {
  const across = Math.max(a.x - b.x - b.width, b.x - a.x - a.width, 0);
  return Math.hypot(across, Math.max(a.y - b.y - b.height, b.y - a.y - a.height, 0));
}

/** A group holds what is smaller than itself and has its middle inside, so a card that grows stays in its group. */
export function holds(group: Box, { x, y, width, height }: Box): boolean {
  const middle = { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
  return width * height < group.width * group.height && contains(group, middle);
}

/** The box of a group around these contents. */
export function groupBoxAround({ x, y, width, height }: Box): Box {
  return {
    x: x - GROUP_MARGIN,
    y: y - GROUP_MARGIN - GROUP_TITLE_HEIGHT,
    width: width + 2 * GROUP_MARGIN,
    height: height + 2 * GROUP_MARGIN + GROUP_TITLE_HEIGHT,
  };
}
