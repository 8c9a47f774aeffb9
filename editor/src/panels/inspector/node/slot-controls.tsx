import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { clipsOf, storedAttributes } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Instance } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
import { Link, Play, SkipForward, Square } from "lucide-react";
import { Fragment } from "react";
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

/** The document may hold anything here, which the Problems panel reports. */
function sectionsOf(node: GraphNode, clip: string): string[] {
  const listAt = (owner: unknown, key: string) => [getKey(owner, key)].filter(Array.isArray).flat<unknown[][]>();
  const entry = listAt(storedAttributes(node), "clips").find((each) => getKey(each, "clip") === clip);
  const names = listAt(entry, "sections").map((section) => getKey(section, "name"));
  return [...new Set(names.filter((name) => typeof name === "string"))].filter(Boolean);
}

function SectionControls({ node, clip }: { readonly node: GraphNode; readonly clip: string }) {
  const sections = sectionsOf(node, clip);
  const jump = (section: string) =>
    order(node.id, (instance, path) => {
      const isPlaying = inspectNode(instance, path)?.clips[0]?.clip === clip;
      if (!isPlaying || !instance.jumpToSection(path, section)) instance.play(path, clip, { section });
    });
  const link = (from: string, to: string) => order(node.id, (instance, path) => instance.linkSections(path, from, to));
  if (sections.length === 0) return null;
  return (
    <fieldset className="button-row slot-sections" aria-label={`Sections of ${clip}`}>
      {sections.map((section, index) => (
        <Fragment key={section}>
          {index > 0 && (
            <Button
              variant="quiet"
              icon={Link}
              aria-label={`Link ${sections[index - 1]} to ${section}`}
              title={`Go on to ${section} when ${sections[index - 1]} ends`}
              onClick={() => link(sections[index - 1]!, section)}
            />
          )}
          <Button
            icon={SkipForward}
            aria-label={`Jump to ${section}`}
            title={`Play ${clip} from ${section}`}
            onClick={() => jump(section)}
          >
            <span className="truncate">{section}</span>
          </Button>
        </Fragment>
      ))}
    </fieldset>
  );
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
      {clips.map((clip) => (
        <SectionControls key={clip} node={node} clip={clip} />
      ))}
      {!playing && <p className="hint">Playback is paused, so a clip waits until it goes on.</p>}
    </Section>
  );
}
