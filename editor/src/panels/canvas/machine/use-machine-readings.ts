import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { MachineReadings } from "@animgraph/runtime/authoring";
import { useLayoutEffect } from "react";
import { currentPlayer, onFrame } from "../../../state/workspace.ts";

/** Hands a machine's live values to `draw` after every frame and every render. It writes to the DOM, past React. */
export function useMachineReadings(machine: NodeId, draw: (readings: MachineReadings | undefined) => void): void {
  useLayoutEffect(() => {
    const refresh = () => draw(currentPlayer().inspectMachine(machine));
    refresh();
    return onFrame(refresh);
  });
}
