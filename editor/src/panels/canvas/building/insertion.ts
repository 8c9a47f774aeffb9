import { insertNode, splicePorts } from "@animgraph/pipeline/document/edits/wiring/splice.ts";
import type { GraphNode, Model, Point } from "@animgraph/pipeline/document/model.ts";
import { reachOf, type Wire, wireKey, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import type { Node, OnNodeDrag } from "@xyflow/react";
import { currentModel, currentSelection } from "../../../state/workspace.ts";
import { lightDropTarget } from "./drops.ts";
import { continueEdit } from "./place.ts";

/** The distance between the points at which a wire is tested, in screen pixels. */
const STRIDE = 6;

/** How near a drawn wire comes to the middle of a box on the screen. Infinite if it stays outside. */
function distanceWithin(path: SVGPathElement, box: DOMRect): number {
  const bounds = path.getBoundingClientRect();
  const apart =
    bounds.left > box.right || bounds.right < box.left || bounds.top > box.bottom || bounds.bottom < box.top;
  const toScreen = apart ? null : path.getScreenCTM();
  if (!toScreen) return Infinity;
  const inside = ({ x, y }: Point) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const length = path.getTotalLength();
  let nearest = Infinity;
  for (let along = 0; along <= length; along += STRIDE / toScreen.a) {
    const at = path.getPointAtLength(along).matrixTransform(toScreen);
    if (inside(at))
      nearest = Math.min(nearest, Math.hypot(at.x - box.x - box.width / 2, at.y - box.y - box.height / 2));
  }
  return nearest;
}

/** Of the wires that cross a box on the screen and that the node fits into, the one nearest to the box's middle. */
export function wireToSplice(node: GraphNode, box: DOMRect): { wire: Wire; element: Element } | undefined {
  const model = currentModel();
  const { wires } = wiringOf(model, currentSelection().container);
  if (wires.length === 0) return undefined;
  const feeding = reachOf(model, node.id, "upstream");
  const crossing = [...document.querySelectorAll(".react-flow__edge")].flatMap((element) => {
    const path = element.querySelector("path");
    const distance = path ? distanceWithin(path, box) : Infinity;
    const wire = distance < Infinity && wires.find((each) => wireKey(each) === element.getAttribute("data-id"));
    return wire && !feeding.has(wire.to.node) && splicePorts(model, node, wire) ? { wire, element, distance } : [];
  });
  return crossing.sort((a, b) => a.distance - b.distance)[0];
}

/** Where a dragged node is on the screen. Its own element lags a move behind, so that is not asked. */
function screenBox({ position, measured }: Node): DOMRect {
  const viewport = document.querySelector<HTMLElement>(".react-flow__viewport");
  if (!viewport) return new DOMRect();
  const origin = viewport.getBoundingClientRect();
  const zoom = origin.width / viewport.offsetWidth;
  const { width = 0, height = 0 } = measured ?? {};
  return new DOMRect(origin.x + position.x * zoom, origin.y + position.y * zoom, width * zoom, height * zoom);
}

/** The props of a flow that insert a node into the wire it is dragged onto. Holding Alt only moves it. */
export function insertionProps() {
  /** Set while one node that feeds nothing is dragged. Any other drag costs nothing here. */
  let loose: { readonly node: GraphNode; readonly start: Model } | undefined;

  const targetOf = ({ altKey }: { readonly altKey: boolean }, dragged: Node) =>
    loose && !altKey ? wireToSplice(loose.node, screenBox(dragged)) : undefined;

  const onNodeDragStart: OnNodeDrag = (_, { id }, dragged) => {
    const model = currentModel();
    const node = dragged.length === 1 ? model.nodes.get(id) : undefined;
    const feedsNothing = node && wiringOf(model, node.parent ?? "").leaving.get(id)?.length === 0;
    loose = feedsNothing ? { node, start: model } : undefined;
  };

  const onNodeDrag: OnNodeDrag = (event, dragged) => lightDropTarget(targetOf(event, dragged)?.element);

  const onNodeDragStop: OnNodeDrag = (event, dragged) => {
    const target = targetOf(event, dragged);
    if (loose && target) continueEdit(loose.start, insertNode(loose.node.id, target.wire));
    loose = undefined;
    lightDropTarget(undefined);
  };

  return { onNodeDragStart, onNodeDrag, onNodeDragStop };
}
