// The clip set that the viewport plays. Like a parameter's live value, it is no part of the document.
import { replacementsIn } from "@animgraph/pipeline/document/clip-sets.ts";
import { useSyncExternalStore } from "react";
import { currentTracks } from "./tracks.ts";
import { currentModel, usePlayer, useProject } from "./workspace.ts";

/** Undefined for the graph's own clips. In the past, it is the set that played then. */
export function useShownClipSet(): string | undefined {
  const { player } = useProject();
  return useSyncExternalStore(player.onFrame, () => player.clipSet);
}

/** An attached game chooses its own. */
export function useCanChooseClipSet(): boolean {
  return usePlayer(({ source }) => source.external?.isLive !== true);
}

/** A recording names a clip by the graph's own id. This is the clip that played for it in a frame. */
export function clipPlayedAt(id: string, frame: number): string {
  const set = currentTracks().tracks.clipSets.find(({ from, to }) => from <= frame && frame <= to);
  return (set && replacementsIn(currentModel().settings, set.value).get(id)) ?? id;
}
