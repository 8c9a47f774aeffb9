import type { NodeDefinition } from "@animgraph/runtime";
import type { DragEvent } from "react";

/** The `dataTransfer` types of what the panels offer. The data is a node type, a clip's id or a parameter's name. */
export const dragTypes = {
  node: "application/x-animgraph-node-type",
  clip: "application/x-animgraph-clip",
  parameter: "application/x-animgraph-parameter",
} as const;

/** A browser hides a drag's data until the drop, and the wire has to light up before that. */
let dragged: NodeDefinition | undefined;

export function startNodeDrag(event: DragEvent, definition: NodeDefinition): void {
  event.dataTransfer.setData(dragTypes.node, definition.type);
  event.dataTransfer.effectAllowed = "copy";
  dragged = definition;
}

export const draggedNode = () => dragged;
