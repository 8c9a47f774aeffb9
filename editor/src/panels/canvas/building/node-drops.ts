import { insertNode } from "@animgraph/pipeline/document/edits/wiring/splice.ts";
import type { Point } from "@animgraph/pipeline/document/model.ts";
import { blankNode } from "@animgraph/pipeline/document/nodes/fitting.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { placeNode } from "../../../state/canvas-view.ts";
import { catalog } from "../../../state/page/catalog.ts";
import { draggedNode } from "../../../state/page/drag.ts";
import { clipDrop, parameterDrop, stateParameterDrop } from "./asset-drops.ts";
import { type Drop, dropProps } from "./drops.ts";
import { wireToSplice } from "./insertion.ts";
import { placeAnd } from "./place.ts";

/** How near to a wire, in screen pixels, a node from the palette must be held. */
const REACH = 14;

function wireNear({ x, y }: Point, definition: NodeDefinition) {
  return wireToSplice(blankNode(definition), new DOMRect(x - REACH, y - REACH, 2 * REACH, 2 * REACH));
}

const nodeDrop: Drop = {
  targetAt(at) {
    const dragged = draggedNode();
    return dragged && wireNear(at, dragged)?.element;
  },
  drop(type, at) {
    const definition = catalog.get(type);
    if (!definition) return;
    const wire = wireNear(at, definition)?.wire;
    if (wire) placeAnd(definition, at, (id) => insertNode(id, wire));
    else placeNode(definition, at);
  },
};

/** Makes a state machine's canvas take the nodes, clips and parameters that are dragged from the panels. */
export const stateDropProps = dropProps({ node: nodeDrop, clip: clipDrop, parameter: stateParameterDrop });

/** Makes a blend tree's canvas take the nodes, clips and parameters that are dragged from the panels. */
export const nodeDropProps = dropProps({ node: nodeDrop, clip: clipDrop, parameter: parameterDrop });
