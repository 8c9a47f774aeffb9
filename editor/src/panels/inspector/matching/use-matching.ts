import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { type DatabaseReadings, inspectMatching, inspectTakes, type MatchReadings } from "@animgraph/runtime/debug";
import { useEffect, useMemo, useState } from "react";
import type { Player } from "../../../state/player/player.ts";
import { usePlayer, useProject } from "../../../state/workspace.ts";

/** Figures that changed with every frame could not be read. */
const MILLISECONDS_BETWEEN_READINGS = 250;

/** Reads the player after every change while it is paused, and a few times a second while it plays. */
export function useSampled<Value>(read: (player: Player) => Value): Value {
  const { player } = useProject();
  const [value, setValue] = useState(() => read(player));
  useEffect(() => {
    let readAt = -Infinity;
    function sample() {
      if (player.playing && performance.now() - readAt < MILLISECONDS_BETWEEN_READINGS) return;
      readAt = performance.now();
      setValue(read(player));
    }
    sample();
    const stops = [player.onFrame(sample), player.store.subscribe(sample)];
    return () => stops.forEach((stop) => stop());
  }, [player, read]);
  return value;
}

/** Undefined while the node does not play in the frame on show. */
export function readMatch({ source }: Player, id: NodeId): MatchReadings | undefined {
  const path = source.paths.get(id);
  const readings = path === undefined ? undefined : inspectMatching(source.instance, path);
  // The copy reads `search` now, and once.
  return readings && { ...readings };
}

/** What the takes of the open document's node hold. Undefined until it has been compiled with some. */
export function useDatabase(id: NodeId, tag?: string): DatabaseReadings | undefined {
  const { player } = useProject();
  const { graph, paths } = usePlayer(() => player.compiled);
  const path = paths.get(id);
  return useMemo(() => (path === undefined ? undefined : inspectTakes(graph, path, tag)), [graph, path, tag]);
}
