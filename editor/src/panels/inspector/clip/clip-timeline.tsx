import type { Contact } from "@animgraph/pipeline/clips/feet/contacts.ts";
import type { Foot } from "@animgraph/pipeline/clips/feet/feet.ts";
import {
  changeMoment,
  type MomentList,
  removeMoment,
  updateMoments,
} from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import { asList, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { readMoment } from "@animgraph/pipeline/document/moments.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { Plus } from "lucide-react";
import { useState } from "react";
import { edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { ContactLanes, ProposalActions } from "./contact-proposal.tsx";
import { MomentFields } from "./moment-fields.tsx";
import { Lane } from "./timeline/lane.tsx";
import { withinClip } from "./timeline/scale.ts";
import { Timeline } from "./timeline/timeline.tsx";
import { type ClipPreview, playheadTime } from "./timeline/use-clip-preview.ts";

const LANES = [
  { list: "events", title: "Events", kind: "event" },
  { list: "markers", title: "Markers", kind: "marker" },
] as const;

interface ClipTimelineProps {
  readonly id: string;
  readonly clip: JsonObject;
  readonly duration: number;
  readonly preview: ClipPreview;
  readonly feet: readonly Foot[];
  /** Foot contacts that wait to be accepted. */
  readonly proposal: readonly Contact[] | undefined;
  readonly onProposal: (contacts: readonly Contact[] | undefined) => void;
}

/** A clip's events and markers, above the fields of the selected one. */
export function ClipTimeline({ id, clip, duration, preview, feet, proposal, onProposal }: ClipTimelineProps) {
  const [selected, select] = useState<{ list: MomentList; index: number; isNew?: boolean }>();
  const stored = selected && asList(clip[selected.list])[selected.index];

  // Undo removes a new moment. When Redo brings it back, its name must not take the keyboard.
  if (selected?.isNew && stored === undefined) select(undefined);

  function remove(list: MomentList, index: number) {
    edit(removeMoment(id, list, index));
    select(undefined);
  }

  const lanes = LANES.map(({ list, title, kind }) => {
    const items = asList(clip[list]).map(readMoment);
    const names = items.map(({ name }) => name);
    function add(time: number) {
      const moment = { name: freeName(kind, names), time: withinClip(time, duration) };
      edit(updateMoments(id, list, (moments) => [...moments, moment]));
      select({ list, index: items.length, isNew: true });
      preview.seek(time);
    }
    return (
      <Lane
        key={list}
        {...{ title, kind, duration, items }}
        selected={selected?.list === list ? selected.index : undefined}
        action={<IconButton icon={Plus} label={`Add ${kind} at the playhead`} onClick={() => add(playheadTime())} />}
        onSelect={(index) => select({ list, index })}
        onMove={(index, { time, end }, gesture) => edit(changeMoment(id, list, index, { time, end }), gesture)}
        onRemove={(index) => remove(list, index)}
        onAdd={add}
        onSeek={preview.seek}
      />
    );
  });

  return (
    <>
      <Timeline duration={duration} preview={preview}>
        {lanes}
        {proposal && (
          <ContactLanes
            feet={feet}
            contacts={proposal}
            duration={duration}
            onChange={onProposal}
            onSeek={preview.seek}
          />
        )}
      </Timeline>
      {proposal && (
        <ProposalActions clip={id} contacts={proposal} duration={duration} onDone={() => onProposal(undefined)} />
      )}
      {!proposal && selected && stored !== undefined && (
        <MomentFields
          key={`${selected.list} ${selected.index}`}
          clip={id}
          {...selected}
          stored={stored}
          duration={duration}
          onRemove={() => remove(selected.list, selected.index)}
        />
      )}
    </>
  );
}
