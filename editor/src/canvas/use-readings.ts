import type { NodeReadings } from "@animgraph/runtime/authoring";
import { useLayoutEffect } from "react";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { player } from "../player/index.ts";

/** Hands a node's live values to `draw` after every frame and every render. It writes to the DOM, past React. */
export function useReadings(id: NodeId, draw: (readings: NodeReadings | undefined) => void): void {
  useLayoutEffect(() => {
    const refresh = () => draw(player.inspect(id));
    refresh();
    return player.onFrame(refresh);
  });
}
