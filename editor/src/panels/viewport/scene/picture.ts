import type { BodyReadings } from "@animgraph/runtime/authoring";
import { type PointerEvent, useLayoutEffect } from "react";
import { createStore } from "zustand/vanilla";
import type { Triple } from "../../../state/world/terrain.ts";
import type { Lens, Pixel } from "./lens.ts";

/** What the stage drew last, in the graph's world, for the marks that lie over it. */
export interface Picture {
  readonly lens: Lens;
  /** The middle of the character. */
  readonly centre: Triple;
  /** Where each joint of the rig is. */
  readonly joints: () => (Triple | undefined)[];
  /** The ragdoll's bodies, while they are drawn. */
  readonly bodies: readonly BodyReadings[];
  /** Where a point in the character's own space is. */
  readonly fromModel: (point: Triple) => Triple;
  /** The height of the ground below or above a point. */
  readonly groundAt: (point: Triple) => number;
}

/** Changes with every frame drawn, so React must not read it: see `usePicture`. */
export const pictureStore = createStore<{ readonly picture: Picture | undefined }>(() => ({ picture: undefined }));

/** Calls `draw`, which writes to the DOM itself, after each render and for each new picture. */
export function usePicture(draw: (picture: Picture) => void): void {
  useLayoutEffect(() => {
    const redraw = () => {
      const { picture } = pictureStore.getState();
      if (picture) draw(picture);
    };
    redraw();
    return pictureStore.subscribe(redraw);
  });
}

/** Where a pointer is, within an element that covers the picture. */
export function pixelOf({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">, within: Element): Pixel {
  const { left, top } = within.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** The same for an event on one of the marks. */
export function pixelIn(event: PointerEvent): Pixel {
  return pixelOf(event, event.currentTarget.closest("svg") ?? event.currentTarget);
}

export function moveTo(element: Element | null | undefined, { x, y }: Pixel): void {
  element?.setAttribute("transform", `translate(${x.toFixed(2)} ${y.toFixed(2)})`);
}

/** Keeps a label beside its mark at `x`, on the side that has more room. */
export function faceLabel(label: Element | null, x: number, width: number, gap: number): void {
  const isLeft = x > width * 0.6;
  label?.setAttribute("x", String(isLeft ? -gap : gap));
  label?.setAttribute("text-anchor", isLeft ? "end" : "start");
}
