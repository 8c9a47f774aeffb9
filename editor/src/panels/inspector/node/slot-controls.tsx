import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { clipsOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Instance } from "@animgraph/runtime";
import { Play, Square } from "lucide-react";
import { currentPlayer, usePlayer } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { notify } from "../../../ui/notices.ts";
import { Section } from "../../../widgets/forms/section.tsx";

/** The order waits for a step of time: what is on show before that is a trial update, which the step undoes. */
function order(slot: NodeId, give: (instance: Instance, path: string) => void) {
  const player = currentPlayer();
  player.goLive();
  const stopWaiting = player.onUpdate(() => {
    stopWaiting();
    const { instance, paths } = player.source;
    const path = paths.get(slot);
    try {
      if (path !== undefined) give(instance, path);
    } catch (error) {
      const lines = [...describeError(error), "A Slot runs only while its pose leads to the Final Output."];
      notify({ severity: "warning", title: "The Slot did nothing", lines });
    }
  });
}

/** Plays a Slot's clips as game code would. */
export function SlotControls({ node }: { readonly node: GraphNode }) {
  const playing = usePlayer((state) => state.playing);
  const clips = clipsOf(node);
  if (clips.length === 0) return null;
  const stop = (
    <Button variant="quiet" icon={Square} onClick={() => order(node.id, (instance, path) => instance.stop(path))}>
      Stop
    </Button>
  );
  return (
    <Section title="Try it" action={stop}>
      <div className="button-row">
        {clips.map((clip) => (
          <Button
            key={clip}
            icon={Play}
            aria-label={`Play ${clip}`}
            onClick={() => order(node.id, (instance, path) => instance.play(path, clip))}
          >
            <span className="truncate">{clip}</span>
          </Button>
        ))}
      </div>
      {!playing && <p className="hint">Playback is paused, so a clip waits until it goes on.</p>}
    </Section>
  );
}
