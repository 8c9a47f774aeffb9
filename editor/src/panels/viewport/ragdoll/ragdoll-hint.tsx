import { inspectRagdoll } from "@animgraph/runtime/authoring";
import { RotateCcw } from "lucide-react";
import { useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { loadPhysics } from "../../../state/load-physics.ts";
import { openedStore } from "../../../state/opened.ts";
import { viewportStore } from "../../../state/page/viewport.ts";
import { physicsStore } from "../../../state/world/physics-store.ts";
import { currentPlayer, eachProject, usePlayer } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { shovableJoints } from "./shovable.ts";

function onShovableChange(listener: () => void) {
  return eachProject((project) => [
    project.player.onFrame(listener),
    ...[project.selection, project.player.store, openedStore(project)].map((store) => store.subscribe(listener)),
  ]);
}

/** Says that a click shoves, or why nothing falls yet. */
export function RagdollHint() {
  const status = useStore(physicsStore, (state) => state.status);
  const isWanted = usePlayer(
    ({ source }) => source.kind !== "recorded" && inspectRagdoll(source.instance) !== undefined,
  );
  const canShove = useSyncExternalStore(onShovableChange, () => shovableJoints().length > 0);
  const isFree = useStore(viewportStore, ({ shown, pick }) => shown !== undefined && !pick);
  if (!isWanted || !isFree || (status === "ready" && !canShove)) return null;
  return (
    <div className="corner-label viewport-hint">
      {status === "ready" && (
        <>
          <output className="truncate">Click the body to shove it</output>
          <IconButton icon={RotateCcw} label="Start over" onClick={() => currentPlayer().restart()} />
        </>
      )}
      {status === "failed" && (
        <>
          <output className="truncate">Physics did not load</output>
          <IconButton icon={RotateCcw} label="Load physics again" onClick={() => void loadPhysics()} />
        </>
      )}
      {(status === "unused" || status === "loading") && <output className="truncate">Loading physics…</output>}
    </div>
  );
}
