import { useSyncExternalStore } from "react";
import { selectionStore } from "../document/selection.ts";
import { documentStore } from "../document/store.ts";
import type { Command } from "./command.ts";

function subscribe(listener: () => void) {
  const stops = [documentStore.subscribe(listener), selectionStore.subscribe(listener)];
  return () => stops.forEach((stop) => stop());
}

export function useEnabled(command: Command): boolean {
  return useSyncExternalStore(subscribe, () => command.enabled?.() ?? true);
}
