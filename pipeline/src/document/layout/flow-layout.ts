import { Graph, layout } from "@dagrejs/dagre";
import type { Box, NodeId } from "../model.ts";

const COLUMN_GAP = 48;
export const ROW_GAP = 24;
const STATE_GAP = 80;
/** Dagre's time grows faster than its input, and it recurses along chains. */
const MOST_FOR_DAGRE = 300;
/** Dagre routes each wire through every column it passes, so a box that feeds more than this is placed apart. */
const MOST_LINKS_ROUTED = 12;

export type Boxes = ReadonlyMap<NodeId, Box>;
export type Link = readonly [from: NodeId, to: NodeId];

/** Dagre gives the middle of a box. */
function aroundCentre({ x, y, width, height }: Box): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function byDagre(boxes: Boxes, links: readonly Link[]): Boxes {
  const graph = new Graph().setGraph({ rankdir: "RL", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: 8 });
  const centred = [...boxes].map(([id, { width, height }]) => [id, { x: 0, y: 0, width, height }] as const);
  for (const [id, box] of centred) graph.setNode(id, box);
  for (const [from, to] of links) if (boxes.has(from) && boxes.has(to)) graph.setEdge(to, from, {});
  // Dagre's search for fewer crossings knows nothing of pins. Without it, it keeps the order of the edges.
  layout(graph, { disableOptimalOrderHeuristic: true });
  return new Map(centred.map(([id, box]) => [id, aroundCentre(box)]));
}

/** Each box's column, counted from the right, in an order where a box follows all that it feeds. */
function columnsOf(boxes: Boxes, links: readonly Link[]) {
  const entries = new Map(
    [...boxes].map(([id, box]) => [id, { id, box, column: 0, waitsFor: 0, sources: [] as NodeId[] }]),
  );
  for (const [from, to] of links) {
    const [source, target] = [entries.get(from), entries.get(to)];
    if (!source || !target) continue;
    source.waitsFor++;
    target.sources.push(from);
  }
  const all = [...entries.values()];
  const ordered = new Set<(typeof all)[number]>();
  // What is left after the boxes that feed nothing lies on a cycle, which is entered anywhere.
  for (const start of [...all.filter(({ waitsFor }) => waitsFor === 0), ...all]) {
    const stack = ordered.has(start) ? [] : [start];
    for (let entry = stack.pop(); entry; entry = stack.pop()) {
      ordered.add(entry);
      for (const source of entry.sources.toReversed().flatMap((id) => entries.get(id) ?? [])) {
        if (ordered.has(source)) continue;
        source.column = Math.max(source.column, entry.column + 1);
        if (--source.waitsFor === 0) stack.push(source);
      }
    }
  }
  return [...ordered];
}

/** Plainer than dagre, in linear time: each box lies as high as it can, but no higher than the first box it feeds. */
function inColumns(boxes: Boxes, links: readonly Link[]): Boxes {
  const entries = columnsOf(boxes, links);
  const widths: number[] = [];
  for (const { column, box } of entries) widths[column] = Math.max(widths[column] ?? 0, box.width);
  let left = 0;
  const lefts = widths.map((width) => (left -= width + COLUMN_GAP));
  const bottoms: number[] = [];
  const tops = new Map<NodeId, number>();
  return new Map(
    entries.map(({ id, box, column, sources }) => {
      const y = Math.max(bottoms[column] ?? 0, tops.get(id) ?? 0);
      bottoms[column] = y + box.height + ROW_GAP;
      for (const source of sources) if (!tops.has(source)) tops.set(source, y);
      return [id, { ...box, x: lefts[column] ?? 0, y }];
    }),
  );
}

/**
 * Moves boxes so that links run from left to right and no two overlap. The sources of a box lie in the order of
 * their links. A link to a box that is not given is ignored.
 */
export function layOut(boxes: Boxes, allLinks: readonly Link[]): Boxes {
  const links = allLinks.filter(([from, to]) => from !== to && boxes.has(from) && boxes.has(to));
  if (boxes.size > MOST_FOR_DAGRE) return inColumns(boxes, links);
  const counts = new Map<NodeId, number>();
  for (const [from] of links) counts.set(from, (counts.get(from) ?? 0) + 1);
  const isHub = (id: NodeId) => (counts.get(id) ?? 0) > MOST_LINKS_ROUTED;
  const hubs = new Map([...boxes].filter(([id]) => isHub(id)));
  const others = new Map([...boxes].filter(([id]) => !isHub(id)));
  return new Map([...inColumns(hubs, links), ...byDagre(others, links)]);
}

/** Numbers the boxes that can be reached from the first link's source, the nearest first. */
function walkOrder(links: readonly Link[]): Map<NodeId, number> {
  const order = new Map(links.slice(0, 1).map(([start]) => [start, 0]));
  for (const id of order.keys()) {
    for (const [from, to] of links) if (from === id && !order.has(to)) order.set(to, order.size);
  }
  return order;
}

/** Moves states so that transitions mostly run from left to right, with room between the states for their arrows. */
export function layOutStates(boxes: Boxes, allLinks: readonly Link[]): Boxes {
  const links = allLinks.filter(([from, to]) => from !== to && boxes.has(from) && boxes.has(to));
  if (boxes.size + links.length > MOST_FOR_DAGRE) return inColumns(boxes, links);
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: STATE_GAP, nodesep: STATE_GAP, edgesep: ROW_GAP });
  const centred = new Map([...boxes].map(([id, box]) => [id, { ...box }]));
  for (const [id, box] of centred) graph.setNode(id, box);
  const order = walkOrder(links);
  for (const [from, to] of links) {
    // Left to itself, dagre would break a ring anywhere, and not at the way back to its start.
    if ((order.get(from) ?? -1) > (order.get(to) ?? Infinity)) graph.setEdge(to, from, {});
    else graph.setEdge(from, to, {});
  }
  layout(graph);
  return new Map([...centred].map(([id, box]) => [id, aroundCentre(box)]));
}
