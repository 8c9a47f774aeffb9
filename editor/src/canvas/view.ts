import type { NodeDefinition } from "@animgraph/runtime";
import type { ReactFlowInstance, Viewport } from "@xyflow/react";
import { addNode } from "../document/edits/nodes.ts";
import { childrenOf, type NodeId, newNodeId, type Point } from "../document/model.ts";
import { placementProblem } from "../document/node-data.ts";
import { NODE_WIDTH, nodeSize } from "../document/node-shape.ts";
import { goToNode, selectionStore, selectNodes } from "../document/selection.ts";
import { documentStore, edit } from "../document/store.ts";
import { notify } from "../ui/notices.ts";

export const FRAMING = { padding: "28px", maxZoom: 1.15 } as const;
const HEADER_MIDDLE = 18;
const CLEARANCE = 16;

interface View {
  readonly flow: Pick<ReactFlowInstance, "fitView" | "zoomIn" | "zoomOut" | "screenToFlowPosition" | "getViewport">;
  readonly container: NodeId;
  readonly element: HTMLElement;
}

let view: View | undefined;
/** The pan and zoom that each container was left with. */
const lastViewports = new Map<string, Viewport>();

/** Tells one container's canvas from every other's, those of earlier documents included. */
export function viewKey(container: NodeId): string {
  return `${documentStore.getState().openCount} ${container}`;
}

export function lastViewport(container: NodeId): Viewport | undefined {
  return lastViewports.get(viewKey(container));
}

/** Lets menus and panels act on the canvas that is showing. Returns the function that ends it. */
export function attachView(attached: View): () => void {
  const key = viewKey(attached.container);
  view = attached;
  return () => {
    lastViewports.set(key, attached.flow.getViewport());
    if (view === attached) view = undefined;
  };
}

export function zoom(direction: "in" | "out"): void {
  void (direction === "in" ? view?.flow.zoomIn() : view?.flow.zoomOut());
}

/** Frames these nodes, or all when there are none. */
export function frameNodes(ids: Iterable<NodeId> = []): void {
  const nodes = [...ids].map((id) => ({ id }));
  void view?.flow.fitView(nodes.length > 0 ? { ...FRAMING, nodes } : FRAMING);
}

/** Selects a node and brings it into view, in whichever container it is. */
export function revealNode(id: NodeId): void {
  const container = documentStore.getState().model.nodes.get(id)?.parent;
  goToNode(id);
  if (container === undefined) return;
  if (container === view?.container) frameNodes([id]);
  // A canvas with no view to return to frames the selection as it opens.
  else lastViewports.delete(viewKey(container));
}

/** Adds a node to the open container and selects it: under a point of the screen, or else in a free spot. */
export function placeNode(definition: NodeDefinition, screenPoint?: Point): void {
  if (!view) return;
  const { container } = selectionStore.getState();
  const problem = placementProblem(documentStore.getState().model, container, definition);
  if (problem) return notify({ severity: "warning", title: `${definition.name} cannot be added`, lines: [problem] });
  const { left, top, width, height } = view.element.getBoundingClientRect();
  const at = view.flow.screenToFlowPosition(screenPoint ?? { x: left + width / 2, y: top + height / 3 });
  const corner = { x: at.x - NODE_WIDTH / 2, y: at.y - HEADER_MIDDLE };
  const id = newNodeId();
  const position = screenPoint ? corner : freeSpotNear(corner, definition);
  edit(addNode({ id, container, definition, position }));
  selectNodes([id]);
}

/** The nearest place to `start` where a new node covers no other. */
function freeSpotNear(start: Point, { type }: NodeDefinition): Point {
  const { model } = documentStore.getState();
  const size = nodeSize(model, { id: "", name: "", parent: undefined, children: undefined, data: { type } });
  const boxes = childrenOf(model, selectionStore.getState().container).map((node) => ({
    ...(model.positions.get(node.id) ?? start),
    ...nodeSize(model, node),
  }));
  const isFree = ({ x, y }: Point) =>
    boxes.every(
      (box) => x >= box.x + box.width || y >= box.y + box.height || x + size.width <= box.x || y + size.height <= box.y,
    );
  const beside = boxes.flatMap((box) => [
    { x: box.x, y: box.y + box.height + CLEARANCE },
    { x: box.x, y: box.y - size.height - CLEARANCE },
    { x: box.x - size.width - 3 * CLEARANCE, y: box.y },
  ]);
  const distance = ({ x, y }: Point) => Math.hypot(x - start.x, y - start.y);
  return [start, ...beside.sort((a, b) => distance(a) - distance(b))].find(isFree) ?? start;
}
