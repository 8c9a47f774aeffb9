import { addNode } from "@animgraph/pipeline/document/edits/nodes.ts";
import { boundsOf, boxesIn, contains } from "@animgraph/pipeline/document/layout/boxes.ts";
import { NODE_WIDTH, nodeSize } from "@animgraph/pipeline/document/layout/node-shape.ts";
import {
  applyEdits,
  type Box,
  type Edit,
  newNodeId,
  type NodeId,
  type Point,
  ROOT_ID,
} from "@animgraph/pipeline/document/model.ts";
import { blankNode } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { placementProblem } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { startMatching } from "@animgraph/pipeline/quick-fixes/matching-fixes.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { getViewportForBounds, type ReactFlowInstance } from "@xyflow/react";
import { restorePanels } from "../ui/layout/panes.ts";
import { notify } from "../ui/notices.ts";
import { goToNode, selectNodes } from "./select.ts";
import { currentClipRigs, currentModel, currentProject, currentSelection, currentSource, edit } from "./workspace.ts";

/** The bottom leaves room for the canvas's tools. */
export const FRAMING = { padding: { x: "28px", top: "28px", bottom: "48px" }, maxZoom: 1.15 } as const;
export const MINIMAP_SIZE = { width: 132, height: 80 };
export const MIN_ZOOM = 0.01;
/** Below this, a card's text is too small to read. */
const READABLE_ZOOM = 0.4;
const HEADER_MIDDLE = 18;
const CLEARANCE = 16;

interface View {
  readonly flow: Pick<ReactFlowInstance, "setViewport" | "zoomIn" | "zoomOut" | "screenToFlowPosition" | "getViewport">;
  readonly container: NodeId;
  readonly element: HTMLElement;
}

let view: View | undefined;

/** Lets menus and panels act on the canvas that is showing. Returns the function that ends it. */
export function attachView(attached: View): () => void {
  view = attached;
  return () => {
    if (view === attached) view = undefined;
  };
}

export function zoom(direction: "in" | "out"): void {
  void (direction === "in" ? view?.flow.zoomIn() : view?.flow.zoomOut());
}

/** Frames these nodes, or everything when there are none. */
export function frameNodes(ids: Iterable<NodeId> = []): void {
  if (!view) return;
  const boxes = boxesIn(currentModel(), view.container);
  const chosen = [...ids].flatMap((id) => boxes.get(id) ?? []);
  const framed = chosen.length > 0 ? chosen : [...boxes.values()];
  const bounds = boundsOf(framed);
  if (!bounds) return;
  const { clientWidth, clientHeight } = view.element;
  const fit = (bottom: `${number}px`) =>
    getViewportForBounds(bounds, clientWidth, clientHeight, MIN_ZOOM, FRAMING.maxZoom, { ...FRAMING.padding, bottom });
  const snug = fit(FRAMING.padding.bottom);
  const isUnderMinimap = ({ x, y, width, height }: Box) =>
    (x + width) * snug.zoom + snug.x > clientWidth - MINIMAP_SIZE.width - CLEARANCE &&
    (y + height) * snug.zoom + snug.y > clientHeight - MINIMAP_SIZE.height - CLEARANCE;
  void view.flow.setViewport(framed.some(isUnderMinimap) ? fit(`${MINIMAP_SIZE.height + CLEARANCE}px`) : snug);
}

/** The nearest place to the middle of the canvas where something of this size covers no node or comment. */
export function freeSpotInView({ width, height }: Pick<Box, "width" | "height">): Point {
  if (!view) return { x: 0, y: 0 };
  const screen = view.element.getBoundingClientRect();
  const { x, y } = view.flow.screenToFlowPosition({ x: screen.x + screen.width / 2, y: screen.y + screen.height / 2 });
  return freeSpotNear({ x: x - width / 2, y: y - height / 2 }, { width, height });
}

/** Frames a node or a note unless all of it shows already, large enough to be read. */
export function bringIntoView(id: NodeId): void {
  const box = view && boxesIn(currentModel(), view.container).get(id);
  if (!view || !box) return;
  restorePanels("canvas");
  if (view.flow.getViewport().zoom < READABLE_ZOOM || !contains(shownArea(view), box)) frameNodes([id]);
}

/** Applies an edit that places nodes itself. If one lands out of view, frames it with the nodes that were showing. */
export function editAndShowAdded(change: Edit): void {
  const before = currentModel();
  edit(change);
  if (!view) return;
  const [area, after] = [shownArea(view), currentModel()];
  const boxes = [...boxesIn(after, view.container)].filter(([id]) => after.nodes.has(id));
  const wanted = boxes.filter(([id, box]) => !before.nodes.has(id) || contains(area, box));
  if (wanted.some(([, box]) => !contains(area, box))) frameNodes(wanted.map(([id]) => id));
}

function shownArea({ flow, element }: View): Box {
  const { x, y, zoom } = flow.getViewport();
  return { x: -x / zoom, y: -y / zoom, width: element.clientWidth / zoom, height: element.clientHeight / zoom };
}

/** Selects a node and brings it into view, in whichever container it is. */
export function revealNode(id: NodeId): void {
  const container = currentModel().nodes.get(id)?.parent;
  restorePanels("canvas");
  goToNode(id);
  if (container === undefined) return;
  if (container === view?.container) frameNodes([id]);
  // A canvas with no view to return to frames the selection as it opens.
  else currentProject().setView(container, undefined);
}

/** Adds a node to the open container and selects it: under a point of the screen, or else in a free spot. */
export function placeNode(definition: NodeDefinition, screenPoint?: Point): void {
  if (!view) return;
  const { container } = currentSelection();
  const problem = placementProblem(currentModel(), container, definition);
  if (problem) return notify({ severity: "warning", title: `${definition.name} cannot be added`, lines: [problem] });
  const { left, top, width, height } = view.element.getBoundingClientRect();
  const at = view.flow.screenToFlowPosition(screenPoint ?? { x: left + width / 2, y: top + height / 3 });
  const corner = { x: at.x - NODE_WIDTH / 2, y: at.y - HEADER_MIDDLE };
  const id = newNodeId();
  const unplaced = { ...blankNode(definition), id, name: "" };
  const position = screenPoint ? corner : freeSpotNear(corner, nodeSize(currentModel(), unplaced));
  restorePanels("canvas");
  const { rig } = currentProject().character;
  const edits = [
    addNode({ id, container, definition, position }),
    ...(rig ? [startMatching(id, rig, currentClipRigs())] : []),
  ];
  edit((model) => applyEdits(model, edits));
  selectNodes([id]);
}

/** The nearest place to `start` where a new node covers no other. */
function freeSpotNear(start: Point, size: Pick<Box, "width" | "height">): Point {
  const model = currentModel();
  const boxes = [...boxesIn(model, currentSelection().container)].flatMap(([id, box]) =>
    model.notes.get(id)?.kind === "group" ? [] : box,
  );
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

/** Leads to a node of the graph on show. A referenced graph's nodes lead to their Reference. */
export function revealPath(path: string): void {
  const [[id] = []] = [...currentSource().paths]
    .filter(([, each]) => `${path}/`.startsWith(`${each}/`))
    .sort(([, a], [, b]) => b.length - a.length);
  if (id !== undefined && id !== ROOT_ID && currentModel().nodes.has(id)) revealNode(id);
}
