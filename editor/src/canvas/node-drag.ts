import { insertNode } from "@animgraph/pipeline/document/edits/wiring/splice.ts";
import type { Point } from "@animgraph/pipeline/document/model.ts";
import { blankNode } from "@animgraph/pipeline/document/nodes/fitting.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import type { DragEvent } from "react";
import { catalog } from "../state/page/catalog.ts";
import { clipDrop, parameterDrop } from "./building/asset-drops.ts";
import { dragTypes, type Drop, dropProps } from "./building/drops.ts";
import { wireToSplice } from "./building/insertion.ts";
import { placeAnd } from "./building/place.ts";
import { placeNode } from "./view.ts";

/** How near to a wire, in screen pixels, a node from the palette must be held. */
const REACH = 14;

/** A browser hides a drag's data until the drop, and the wire has to light up before that. */
let dragged: NodeDefinition | undefined;

export function startNodeDrag(event: DragEvent, definition: NodeDefinition): void {
  event.dataTransfer.setData(dragTypes.node, definition.type);
  event.dataTransfer.effectAllowed = "copy";
  dragged = definition;
}

function wireNear({ x, y }: Point, definition: NodeDefinition) {
  return wireToSplice(blankNode(definition), new DOMRect(x - REACH, y - REACH, 2 * REACH, 2 * REACH));
}

const nodeDrop: Drop = {
  targetAt: (at) => dragged && wireNear(at, dragged)?.element,
  drop(type, at) {
    const definition = catalog.get(type);
    if (!definition) return;
    const wire = wireNear(at, definition)?.wire;
    if (wire) placeAnd(definition, at, (id) => insertNode(id, wire));
    else placeNode(definition, at);
  },
};

/** Makes a state machine's canvas take the nodes and clips that are dragged from the panels. */
export const stateDropProps = dropProps({ node: nodeDrop, clip: clipDrop });

/** Makes a blend tree's canvas take the nodes, clips and parameters that are dragged from the panels. */
export const nodeDropProps = dropProps({ node: nodeDrop, clip: clipDrop, parameter: parameterDrop });
