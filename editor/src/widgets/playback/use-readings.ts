import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { NodeReadings } from "@animgraph/runtime/authoring";
import { useLayoutEffect } from "react";
import { currentPlayer, onFrame } from "../../state/workspace.ts";

/** Hands a node's live values to `draw` after every frame and every render. It writes to the DOM, past React. */
export function useReadings(id: NodeId, draw: (readings: NodeReadings | undefined) => void): void {
  useLayoutEffect(() => {
    const refresh = () => draw(currentPlayer().inspect(id));
    refresh();
    return onFrame(refresh);
  });
}
