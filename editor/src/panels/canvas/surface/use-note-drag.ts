import type { Edit, Point } from "@animgraph/pipeline/document/model.ts";
import { useReactFlow } from "@xyflow/react";
import type { PointerEvent } from "react";
import { edit } from "../../../state/workspace.ts";
import { useDrag } from "../../../ui/use-drag.ts";

/** Pixels that the pointer may stray in a click. */
const THRESHOLD = 3;

/**
 * Props that make an element draggable as one undo step. `begin` is called as the button goes down, and returns the
 * edit for each distance dragged, in the graph's units.
 */
export function useNoteDrag(begin: () => (by: Point) => Edit) {
  const flow = useReactFlow();
  const pointOf = ({ clientX, clientY }: PointerEvent) =>
    flow.screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });
  return useDrag<{ from: Point; editFor: (by: Point) => Edit }>()({
    slack: THRESHOLD,
    begin: (event) => (event.target === event.currentTarget ? { from: pointOf(event), editFor: begin() } : undefined),
    move(drag, event) {
      const [{ from, editFor }, { x, y }] = [drag.start, pointOf(event)];
      edit(editFor({ x: x - from.x, y: y - from.y }), drag);
    },
  });
}
