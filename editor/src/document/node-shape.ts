import type { Field } from "@animgraph/runtime/authoring";
import type { GraphNode, Model } from "./model.ts";
import { clipsOf, definitionOf, portsOfNode } from "./node-data.ts";

/** What a node shows on the canvas and the room it takes, known before it is drawn. Sizes match `node.css`. */
export const NODE_WIDTH = 168;
const NARROW_WIDTH = 128;
const FRAME_HEIGHT = 48;
const ROW_HEIGHT = 22;
const CLIP_ROW_HEIGHT = 18;
export const MOST_CLIPS_SHOWN = 6;

/** The attributes edited on the node itself: those of a constant, which has no input to carry its value. */
export function inlineAttributes(model: Model, node: GraphNode): [string, Field][] {
  if (Object.keys(portsOfNode(model, node).inputs).length > 0) return [];
  return Object.entries(definitionOf(node)?.attributes ?? {}).filter(
    ([, { kind }]) => kind === "number" || kind === "boolean",
  );
}

export function nodeWidth(node: GraphNode): number {
  return definitionOf(node)?.isResult ? NARROW_WIDTH : NODE_WIDTH;
}

export function nodeSize(model: Model, node: GraphNode): { width: number; height: number } {
  const { inputs, outputs } = portsOfNode(model, node);
  const rows = Object.keys(inputs).length + Object.keys(outputs).length + inlineAttributes(model, node).length;
  const clips = Math.min(clipsOf(node).length, MOST_CLIPS_SHOWN + 1);
  const clipsHeight = clips > 0 ? (clips + 1) * CLIP_ROW_HEIGHT : 0;
  return { width: nodeWidth(node), height: FRAME_HEIGHT + rows * ROW_HEIGHT + clipsHeight };
}
