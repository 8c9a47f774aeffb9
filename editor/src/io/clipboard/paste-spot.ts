import type { Point } from "@animgraph/pipeline/document/model.ts";

let pointer: Point | undefined;

/** Follows the pointer, but not into a menu, so that Paste in a context menu lands where that was opened. */
export function trackPointer(): void {
  const track = ({ target, clientX, clientY }: PointerEvent) => {
    if (!(target instanceof Element) || target.closest("[role=menu], [role=dialog]")) return;
    if (target === document.documentElement) return;
    pointer = target.closest(".react-flow") ? { x: clientX, y: clientY } : undefined;
  };
  window.addEventListener("pointermove", track, { capture: true, passive: true });
}

/** The canvas's point under the pointer, or one well in view when the pointer is elsewhere. */
export function pasteSpot(): Point | undefined {
  const [canvas, plane] = [document.querySelector(".react-flow"), document.querySelector(".react-flow__viewport")];
  if (!canvas || !plane) return undefined;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const { x, y } = pointer ? { x: pointer.x - left, y: pointer.y - top } : { x: width / 4, y: height / 4 };
  const spot = new DOMMatrix(getComputedStyle(plane).transform).inverse().transformPoint({ x, y });
  return { x: spot.x, y: spot.y };
}
