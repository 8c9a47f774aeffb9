import type { Point } from "@animgraph/pipeline/document/model.ts";

/** What is drawn somewhere on the canvas. */
export type Hit =
  { readonly kind: "canvas" } | { readonly kind: "node" | "wire"; readonly id: string; readonly element: Element };

/** Undefined outside the canvas, and on what floats over it. */
export function hitOf(target: EventTarget | null): Hit | undefined {
  if (!(target instanceof Element) || !target.closest(".react-flow__renderer")) return undefined;
  const element = target.closest(".react-flow__node, .react-flow__edge");
  const id = element?.getAttribute("data-id");
  if (!element || !id) return { kind: "canvas" };
  return { kind: element.matches(".react-flow__edge") ? "wire" : "node", id, element };
}

export function hitAt({ x, y }: Point): Hit | undefined {
  return hitOf(document.elementFromPoint(x, y));
}

export function wireElement(key: string): Element | null {
  return document.querySelector(`.react-flow__edge[data-id="${CSS.escape(key)}"]`);
}

export function centreOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
