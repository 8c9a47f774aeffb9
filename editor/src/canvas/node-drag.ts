import type { NodeDefinition } from "@animgraph/runtime";
import { catalog } from "@animgraph/runtime/authoring";
import type { DragEvent } from "react";
import { placeNode } from "./view.ts";

const NODE_TYPE = "application/x-animgraph-node-type";

export function startNodeDrag(event: DragEvent, { type }: NodeDefinition): void {
  event.dataTransfer.setData(NODE_TYPE, type);
  event.dataTransfer.effectAllowed = "copy";
}

/** Makes an element take the nodes that are dragged from the palette. */
export const nodeDropProps = {
  onDragOver(event: DragEvent) {
    if (event.dataTransfer.types.includes(NODE_TYPE)) event.preventDefault();
  },
  onDrop(event: DragEvent) {
    const definition = catalog.get(event.dataTransfer.getData(NODE_TYPE));
    if (!definition) return;
    event.preventDefault();
    placeNode(definition, { x: event.clientX, y: event.clientY });
  },
};
