// The clip set that the viewport plays. Like a parameter's live value, it is no part of the document.
import { useSyncExternalStore } from "react";
import { usePlayer, useProject } from "./workspace.ts";

/** Undefined for the graph's own clips. In the past, it is the set that played then. */
export function useShownClipSet(): string | undefined {
  const { player } = useProject();
  return useSyncExternalStore(player.onFrame, () => player.clipSet);
}

/** An attached game chooses its own. */
export function useCanChooseClipSet(): boolean {
  return usePlayer(({ source }) => source.external?.isLive !== true);
}
