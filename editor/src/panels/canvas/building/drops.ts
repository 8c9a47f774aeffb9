import type { Point } from "@animgraph/pipeline/document/model.ts";
import type { DragEvent } from "react";
import { dragTypes } from "../../../state/page/drag.ts";
import { releaseFocus } from "../../../ui/focus.ts";

type DragKind = keyof typeof dragTypes;

/** What a canvas does with one kind of dragged thing. Points are on the screen. */
export interface Drop {
  /** The node, pin or wire that a drop here would change. */
  readonly targetAt: (at: Point) => Element | undefined;
  readonly drop: (data: string, at: Point) => void;
}

let lit: Element | undefined;

/** Marks what a drop would change, and nothing else. It goes past React, since it runs on every move of a drag. */
export function lightDropTarget(element: Element | undefined): void {
  if (element === lit) return;
  lit?.removeAttribute("data-drop-target");
  element?.setAttribute("data-drop-target", "");
  lit = element;
}

/** The props that make an element take these kinds of drop. */
export function dropProps(drops: Partial<Record<DragKind, Drop>>) {
  function accept(event: DragEvent) {
    const kind = (Object.keys(drops) as DragKind[]).find((each) => event.dataTransfer.types.includes(dragTypes[each]));
    const drop = kind && drops[kind];
    if (!drop) return undefined;
    event.preventDefault();
    return { ...drop, type: dragTypes[kind], at: { x: event.clientX, y: event.clientY } };
  }
  function onDragOver(event: DragEvent) {
    const held = accept(event);
    lightDropTarget(held?.targetAt(held.at));
  }
  return {
    onDragEnter: onDragOver,
    onDragOver,
    onDragLeave({ currentTarget, relatedTarget }: DragEvent) {
      if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) lightDropTarget(undefined);
    },
    onDrop(event: DragEvent) {
      lightDropTarget(undefined);
      const held = accept(event);
      if (!held) return;
      releaseFocus();
      held.drop(event.dataTransfer.getData(held.type), held.at);
    },
  };
}
