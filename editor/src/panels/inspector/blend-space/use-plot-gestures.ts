import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { type KeyboardEvent, type PointerEvent, type RefObject, useState } from "react";
import { useDrag } from "../../../ui/use-drag.ts";
import { roundTo, type Scale, valueAt } from "./scale.ts";

const DRAG_THRESHOLD = 3;
/** How much finer a step is with Shift held, or with snapping off. */
const FINE = 20;
const ARROWS: Readonly<Record<string, readonly [axis: number, sign: number]>> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
};

/** Something on the plot that the pointer and the arrow keys move. */
export interface Movable {
  readonly position: () => readonly number[];
  /** Undefined for an axis along which it stays. */
  readonly move: (to: readonly (number | undefined)[], gesture?: Gesture) => void;
  readonly snaps: boolean;
  /** Whether it leaps to a press. Otherwise it waits for a drag. */
  readonly leaps: boolean;
}

/** Gives the scales to draw with, which hold still through a drag, and the handlers for each movable thing. */
export function usePlotGestures(area: RefObject<HTMLElement | null>, fitted: readonly Scale[]) {
  const [held, setHeld] = useState<readonly Scale[]>();
  const draggable = useDrag<true>();
  const scales = held ?? fitted;

  function follow(event: PointerEvent, { move, snaps }: Movable, gesture: Gesture) {
    const box = area.current?.getBoundingClientRect();
    if (!box) return;
    const fractions = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    const coarseness = snaps && !event.shiftKey ? 1 : 1 / FINE;
    move(
      scales.map((scale, axis) => roundTo(valueAt(scale, fractions[axis] ?? 0), scale.snap * coarseness)),
      gesture,
    );
  }

  const handlersOf = (movable: Movable) => ({
    ...draggable({
      slack: DRAG_THRESHOLD,
      leaps: movable.leaps,
      begin() {
        setHeld(scales);
        return true;
      },
      move: (drag, event) => follow(event, movable, drag),
      end: () => setHeld(undefined),
    }),
    onKeyDown(event: KeyboardEvent) {
      const [axis = -1, sign = 0] = ARROWS[event.key] ?? [];
      const scale = scales[axis];
      if (!scale) return;
      event.preventDefault();
      const step = event.shiftKey ? scale.snap / FINE : scale.snap;
      const next = roundTo((movable.position()[axis] ?? 0) + sign * step, step);
      movable.move(scales.map((_, each) => (each === axis ? next : undefined)));
    },
  });
  return { scales, handlersOf };
}
