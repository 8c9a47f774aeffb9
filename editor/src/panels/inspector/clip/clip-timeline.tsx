import type { Contact } from "@animgraph/pipeline/clips/feet/contacts.ts";
import type { Foot } from "@animgraph/pipeline/clips/feet/feet.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import { useState } from "react";
import { ContactLanes, ProposalActions } from "./contact-proposal.tsx";
import { curveRows } from "./curve-rows.tsx";
import { useMomentRows } from "./moment-rows.tsx";
import { useSectionRows } from "./section-rows.tsx";
import type { Selected } from "./timeline/rows.ts";
import { Timeline } from "./timeline/timeline.tsx";
import type { ClipPreview } from "./timeline/use-clip-preview.ts";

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

/** A clip's events, markers, sections and curves, above the fields of the selected one. */
export function ClipTimeline({ id, clip, duration, preview, feet, proposal, onProposal }: ClipTimelineProps) {
  const [selected, select] = useState<Selected>();
  const context = { id, clip, duration, seek: preview.seek, selected, select };
  const [moments, sections, curves] = [useMomentRows(context), useSectionRows(context), curveRows(context)];
  const fields = moments.fields ?? sections.fields ?? curves.fields;

  // Undo removes a new item. When Redo brings it back, its name must not take the keyboard.
  if (selected?.isNew && !fields) select(undefined);

  return (
    <>
      <Timeline duration={duration} preview={preview}>
        {moments.lanes}
        {proposal && (
          <ContactLanes
            feet={feet}
            contacts={proposal}
            duration={duration}
            onChange={onProposal}
            onSeek={preview.seek}
          />
        )}
        {sections.lanes}
        {curves.lanes}
      </Timeline>
      {proposal ? (
        <ProposalActions clip={id} contacts={proposal} duration={duration} onDone={() => onProposal(undefined)} />
      ) : (
        fields
      )}
    </>
  );
}
