import type { Edit, Point } from "@animgraph/pipeline/document/model.ts";
import { useReactFlow } from "@xyflow/react";
import { type PointerEvent, useRef } from "react";
import { edit } from "../../../state/workspace.ts";

/** Pixels that the pointer may stray in a click. */
const THRESHOLD = 3;

/**
 * Props that make an element draggable as one undo step. `begin` is called as the button goes down, and returns the
 * edit for each distance dragged, in the graph's units.
 */
export function useNoteDrag(begin: () => (by: Point) => Edit) {
  const flow = useReactFlow();
  const drag = useRef<{ from: Point; editFor: (by: Point) => Edit; hasMoved: boolean }>(undefined);
  const pointOf = ({ clientX, clientY }: PointerEvent) =>
    flow.screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || event.target !== event.currentTarget) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { from: pointOf(event), editFor: begin(), hasMoved: false };
    },
    onPointerMove(event: PointerEvent) {
      const gesture = drag.current;
      if (!gesture) return;
      const { x, y } = pointOf(event);
      const by = { x: x - gesture.from.x, y: y - gesture.from.y };
      gesture.hasMoved ||= Math.hypot(by.x, by.y) * flow.getZoom() > THRESHOLD;
      if (gesture.hasMoved) edit(gesture.editFor(by), gesture);
    },
    onLostPointerCapture() {
      drag.current = undefined;
    },
  };
}
