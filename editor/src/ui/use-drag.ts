import { type PointerEvent, useEffect, useRef } from "react";
import { onEscape } from "./escape.ts";

/** It stays one object from press to release, so it also serves as the gesture that makes its edits one undo step. */
type Drag<Start> = { readonly start: Start; readonly x: number; readonly y: number; dx: number; hasMoved: boolean };

interface DragOptions<Start> {
  /** Gives what the moves need to know of the press. Undefined starts no drag. */
  readonly begin: (event: PointerEvent) => Start | undefined;
  /** Pixels that the pointer may stray in a click. Only those along X count for a drag that goes `sideways`. */
  readonly slack?: number;
  readonly sideways?: boolean;
  /** Whether the press itself is the first move. */
  readonly leaps?: boolean;
  readonly move: (drag: Drag<Start>, event: PointerEvent) => void;
  readonly click?: (element: HTMLOrSVGElement) => void;
  readonly end?: () => void;
  /** Puts back what the moves changed. With it, Escape calls the drag off. */
  readonly cancel?: (drag: Drag<Start>) => void;
}

/** Gives a function that makes the props of an element which the main button drags. */
export function useDrag<Start>() {
  const held = useRef<Drag<Start>>(undefined);
  const stopListening = useRef<() => void>(undefined);
  useEffect(() => () => stopListening.current?.(), []);
  function release() {
    held.current = undefined;
    stopListening.current?.();
  }
  return ({ begin, slack = -1, sideways, leaps = false, move, click, end, cancel }: DragOptions<Start>) => ({
    onPointerDown(event: PointerEvent) {
      const start = event.button === 0 ? begin(event) : undefined;
      if (start === undefined) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const drag = { start, x: event.clientX, y: event.clientY, dx: 0, hasMoved: leaps };
      held.current = drag;
      if (cancel) {
        stopListening.current = onEscape(() => {
          release();
          cancel(drag);
        });
      }
      if (leaps) move(drag, event);
    },
    onPointerMove(event: PointerEvent) {
      const drag = held.current;
      if (!drag) return;
      drag.dx = event.clientX - drag.x;
      drag.hasMoved ||= Math.hypot(drag.dx, sideways ? 0 : event.clientY - drag.y) > slack;
      if (drag.hasMoved) move(drag, event);
    },
    onPointerUp: (event: PointerEvent<HTMLElement | SVGElement>) =>
      held.current?.hasMoved === false && click?.(event.currentTarget),
    onLostPointerCapture() {
      release();
      end?.();
    },
  });
}
