import { useSyncExternalStore } from "react";
import type { Command } from "../../state/page/commands.ts";
import { eachProject } from "../../state/workspace.ts";

function subscribe(listener: () => void) {
  return eachProject(({ document, selection, player }) => [
    document.subscribe(listener),
    selection.subscribe(listener),
    player.store.subscribe(listener),
  ]);
}

export function useEnabled(command: Command): boolean {
  return useSyncExternalStore(subscribe, () => command.enabled?.() ?? true);
}
