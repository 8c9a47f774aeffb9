import type { NodeId } from "./model.ts";

export const ANY_STATE_SIZE = { width: 112, height: 36 };

/** Names a machine's Any State marker among the model's positions and on the canvas. It is no node of the document. */
export function anyStateId(machine: NodeId): NodeId {
  return `${machine} any`;
}
