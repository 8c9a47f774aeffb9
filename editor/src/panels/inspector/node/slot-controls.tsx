import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { clipsOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { readSection, storedSections } from "@animgraph/pipeline/document/nodes/sections.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Instance } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
import { Link, Pencil, Play, SkipForward, Square } from "lucide-react";
import { Fragment } from "react";
import { openClip } from "../../../state/opened.ts";
import { currentPlayer, usePlayer } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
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

function sectionsOf(node: GraphNode, clip: string): string[] {
  const sections = storedSections(node, clip).map(readSection);
  return [...new Set(sections.sort((a, b) => a.time - b.time).map(({ name }) => name))].filter(Boolean);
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
          <span key={clip} className="slot-clip">
            <Button
              icon={Play}
              aria-label={`Play ${clip}`}
              onClick={() => order(node.id, (instance, path) => instance.play(path, clip))}
            >
              <span className="truncate">{clip}</span>
            </Button>
            <IconButton
              icon={Pencil}
              label={`Open the timeline of ${clip}`}
              hint="its sections and events"
              onClick={() => openClip(clip)}
            />
          </span>
        ))}
      </div>
      {clips.map((clip) => (
        <SectionControls key={clip} node={node} clip={clip} />
      ))}
      {!playing && <p className="hint">Playback is paused, so a clip waits until it goes on.</p>}
    </Section>
  );
}
