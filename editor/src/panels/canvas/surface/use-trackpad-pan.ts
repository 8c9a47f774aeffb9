import { useReactFlow } from "@xyflow/react";
import { type RefObject, useEffect } from "react";

/** A wheel's notch scrolls at least this many pixels, except on macOS, where it scrolls a multiple of the step. */
const LEAST_NOTCH = 40;
const MAC_WHEEL_STEP = 4.000244140625;
/** Events closer than this, in milliseconds, belong to one swipe, however fast it becomes. */
const SWIPE_PAUSE = 150;

/** Browsers do not say which device scrolled. A swipe starts with small steps, or goes sideways. */
function startsSwipe({ deltaMode, deltaX, deltaY }: WheelEvent): boolean {
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return false;
  return deltaX !== 0 || (Math.abs(deltaY) < LEAST_NOTCH && deltaY % MAC_WHEEL_STEP !== 0);
}

/** Two fingers pan. A wheel, and a pinch, which comes with `ctrlKey`, are left for React Flow to zoom by. */
export function useTrackpadPan(element: RefObject<HTMLElement | null>): void {
  const { getViewport, setViewport } = useReactFlow();
  useEffect(() => {
    let lastSwipe = -Infinity;
    function pan(event: WheelEvent) {
      const isOwned = event.target instanceof Element && event.target.closest(".nowheel, .react-flow__panel");
      if (isOwned || event.ctrlKey || event.metaKey) return;
      if (event.timeStamp - lastSwipe > SWIPE_PAUSE && !startsSwipe(event)) return;
      lastSwipe = event.timeStamp;
      event.preventDefault();
      event.stopPropagation();
      const { x, y, zoom } = getViewport();
      void setViewport({ x: x - event.deltaX, y: y - event.deltaY, zoom });
    }
    const canvas = element.current;
    canvas?.addEventListener("wheel", pan, { capture: true, passive: false });
    return () => canvas?.removeEventListener("wheel", pan, { capture: true });
  }, [element, getViewport, setViewport]);
}
