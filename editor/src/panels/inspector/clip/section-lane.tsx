import { changeSection } from "@animgraph/pipeline/document/edits/clips/sections.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import type { Section } from "@animgraph/pipeline/document/nodes/sections.ts";
import { ArrowRightToLine, CornerUpRight, Plus, Repeat } from "lucide-react";
import { edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { Lane } from "./timeline/lane.tsx";
import { playheadTime } from "./timeline/use-clip-preview.ts";

/** Seconds. The runtime leaves out a section that starts with another, or at the clip's end. */
export const SHORTEST_SECTION = 0.01;

interface SectionLaneProps {
  readonly slot: GraphNode;
  /** Whether other Slots have a lane too, so that this one has to say whose it is. */
  readonly isShared: boolean;
  readonly clip: string;
  readonly sections: readonly Section[];
  readonly duration: number;
  readonly selected: number | undefined;
  readonly onSelect: (index: number) => void;
  readonly onAdd: (time: number) => void;
  readonly onRemove: (index: number) => void;
  readonly onSeek: (time: number) => void;
}

function badgeOf({ name, next, ends }: Section) {
  if (ends) return <ArrowRightToLine size={10} aria-label="Ends the clip" />;
  if (next === "") return undefined;
  return next === name ? (
    <Repeat size={10} aria-label="Loops" />
  ) : (
    <CornerUpRight size={10} aria-label={`Goes to ${next}`} />
  );
}

/** The sections that one Slot gives the clip. Each is a bar that lasts until the next, and is dragged by its start. */
export function SectionLane({ slot, isShared, clip, sections, duration, onAdd, ...lane }: SectionLaneProps) {
  const starts = sections.map(({ time }) => time);
  const endOf = (time: number) => Math.min(duration, ...starts.filter((start) => start > time));

  /** It stops short of its neighbours, since their order is what plays. */
  function allowed(index: number, time: number): number {
    const now = starts[index]!;
    const earliest = Math.max(-SHORTEST_SECTION, ...starts.filter((start) => start < now)) + SHORTEST_SECTION;
    return Number(Math.max(earliest, Math.min(time, endOf(now) - SHORTEST_SECTION)).toFixed(3));
  }

  const label = `Add section${isShared ? ` in ${slot.name}` : ""} at the playhead`;
  return (
    <Lane
      {...lane}
      title={isShared ? slot.name : "Sections"}
      label={`Sections in ${slot.name}`}
      kind="section"
      duration={duration}
      items={sections.map((section) => ({
        name: section.name,
        time: section.time,
        end: undefined,
        until: endOf(section.time),
        badge: badgeOf(section),
      }))}
      action={<IconButton icon={Plus} label={label} onClick={() => onAdd(playheadTime())} />}
      onAdd={onAdd}
      onMove={(index, { time }, gesture) =>
        edit(changeSection(slot.id, clip, index, { time: allowed(index, time) }), gesture)
      }
    />
  );
}
