import { Graph, layout } from "@dagrejs/dagre";
import { childrenOf, type Edit, type GraphNode, type Model, type NodeId, type Point } from "../model.ts";
import { portsOfNode } from "../node-data.ts";
import { NODE_WIDTH, nodeSize } from "../node-shape.ts";
import { type Wire, wiringOf } from "../wires.ts";
import { moveNodes } from "./nodes.ts";

const COLUMN_GAP = 48;
const ROW_GAP = 24;
/** Dagre's time grows faster than its input, and it recurses along chains. */
const MOST_FOR_DAGRE = 800;
/** Dagre routes each wire through every column it passes, so a node that feeds more than this is placed apart. */
const MOST_WIRES_ROUTED = 12;

type Placement = readonly [NodeId, Point];

function byFlow(model: Model, nodes: readonly GraphNode[], wires: readonly Wire[]): Placement[] {
  const graph = new Graph().setGraph({ rankdir: "RL", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: 8 });
  const boxes = nodes.map((node) => ({ node, box: { ...nodeSize(model, node), x: 0, y: 0 } }));
  for (const { node, box } of boxes) graph.setNode(node.id, box);
  // Dagre's search for fewer crossings knows nothing of pins. Without it, it keeps the order of the edges, and
  // going backward in port order puts Pose 1 above Pose 2.
  const portIndex = ({ to }: Wire) => {
    const node = model.nodes.get(to.node);
    return node ? Object.keys(portsOfNode(model, node).inputs).indexOf(to.port) : 0;
  };
  for (const { from, to } of wires.toSorted((a, b) => portIndex(a) - portIndex(b))) {
    if (from.node !== to.node && graph.hasNode(from.node) && graph.hasNode(to.node))
      graph.setEdge(to.node, from.node, {});
  }
  layout(graph, { disableOptimalOrderHeuristic: true });
  return boxes.map(({ node, box }) => [node.id, { x: box.x - box.width / 2, y: box.y - box.height / 2 }]);
}

function inGrid(model: Model, nodes: readonly GraphNode[]): Placement[] {
  const rows = Math.ceil(Math.sqrt(nodes.length));
  let y = 0;
  return nodes.map((node, index) => {
    if (index % rows === 0) y = 0;
    const position = { x: Math.floor(index / rows) * (NODE_WIDTH + COLUMN_GAP), y };
    y += nodeSize(model, node).height + ROW_GAP;
    return [node.id, position];
  });
}

function place(model: Model, container: NodeId, nodes: readonly GraphNode[]): Placement[] {
  if (nodes.length > MOST_FOR_DAGRE) return inGrid(model, nodes);
  const { wires, leaving } = wiringOf(model, container);
  const hubs = nodes.filter(({ id }) => (leaving.get(id)?.length ?? 0) > MOST_WIRES_ROUTED);
  const others = nodes.filter((node) => !hubs.includes(node));
  const hubsWidth = Math.ceil(Math.sqrt(hubs.length)) * (NODE_WIDTH + COLUMN_GAP);
  const atLeft = inGrid(model, hubs).map(([id, { x, y }]): Placement => [id, { x: x - hubsWidth, y }]);
  return [...atLeft, ...byFlow(model, others, wires)];
}

/** Lays out a container's nodes so that poses flow from left to right. */
export function arrange(container: NodeId): Edit {
  return (model) => moveNodes(place(model, container, childrenOf(model, container)))(model);
}

/** Gives a position to every node that has none, below those that have one. */
export const placeUnplaced: Edit = (model) => {
  const placements = [...model.nodes.keys()].flatMap((container) => {
    const nodes = childrenOf(model, container);
    const unplaced = nodes.filter(({ id }) => !model.positions.has(id));
    if (unplaced.length === 0) return [];
    const top = nodes.reduce((lowest, node) => {
      const position = model.positions.get(node.id);
      return position ? Math.max(lowest, position.y + nodeSize(model, node).height + ROW_GAP) : lowest;
    }, 0);
    return place(model, container, unplaced).map(([id, { x, y }]): Placement => [id, { x, y: y + top }]);
  });
  return moveNodes(placements)(model);
};
