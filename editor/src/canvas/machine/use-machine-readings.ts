import type { MachineReadings } from "@animgraph/runtime/authoring";
import { useLayoutEffect } from "react";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { player } from "../../player/index.ts";

/** Hands a machine's live values to `draw` after every frame and every render. It writes to the DOM, past React. */
export function useMachineReadings(machine: NodeId, draw: (readings: MachineReadings | undefined) => void): void {
  useLayoutEffect(() => {
    const refresh = () => draw(player.inspectMachine(machine));
    refresh();
    return player.onFrame(refresh);
  });
}
