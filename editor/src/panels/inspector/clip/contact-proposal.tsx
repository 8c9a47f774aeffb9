import { lackingIn } from "@animgraph/pipeline/quick-fixes/copy-timeline.ts";
import { clipSetCells } from "@animgraph/pipeline/document/clip-sets.ts";
import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import { acceptContacts, type MarkerPlan, planMarkers } from "@animgraph/pipeline/clips/feet/accept-contacts.ts";
import type { Contact } from "@animgraph/pipeline/clips/feet/contacts.ts";
import { feetOfPair, type Foot, footTitle, footWords, pairOf } from "@animgraph/pipeline/clips/feet/feet.ts";
import { useId, useState } from "react";
import { edit, useModel } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { Lane } from "./timeline/lane.tsx";

/** The share of the clip that a contact added by hand starts with. */
const NEW_CONTACT_SHARE = 0.2;

interface ProposalProps {
  readonly contacts: readonly Contact[];
  readonly duration: number;
}

interface ContactLanesProps extends ProposalProps {
  readonly feet: readonly Foot[];
  readonly onChange: (contacts: readonly Contact[]) => void;
  readonly onSeek: (time: number) => void;
}

export function ContactLanes({ feet, contacts, duration, onChange, onSeek }: ContactLanesProps) {
  return feet.map(({ name: foot }) => {
    const own = contacts.filter((contact) => contact.foot === foot);
    const replace = (next: Contact[]) => onChange([...contacts.filter((contact) => contact.foot !== foot), ...next]);
    return (
      <Lane
        key={foot}
        title={footTitle(foot)}
        kind="contact"
        duration={duration}
        items={own.map(({ down, up }, index) => ({
          name: `${footWords(foot)} ${index + 1}`,
          time: rounded(down),
          end: rounded(up),
        }))}
        onMove={(index, { time, end = time }) => replace(own.with(index, { foot, down: time, up: end }))}
        onRemove={(index) => replace(own.toSpliced(index, 1))}
        onAdd={(down) => replace([...own, { foot, down, up: (down + NEW_CONTACT_SHARE * duration) % duration }])}
        onSeek={onSeek}
      />
    );
  });
}

interface ProposalActionsProps extends ProposalProps {
  readonly clip: string;
  readonly onDone: () => void;
}

function describeMarkers({ pair, atLandings }: MarkerPlan, contacts: readonly Contact[]): string {
  if (pair === undefined) return "The clip keeps its sync markers.";
  const place = atLandings ? "start, as in the other clips" : "middle";
  if (contacts.every(({ foot }) => pairOf(foot) === pair)) return `Each gets a sync marker at its ${place}.`;
  const [left, right] = feetOfPair(pair).map(footTitle);
  return `${left} and ${right} get a sync marker at each contact's ${place}.`;
}

export function ProposalActions({ clip, contacts, duration, onDone }: ProposalActionsProps) {
  const id = useId();
  const settings = useModel((model) => model.settings);
  // A replacement needs them if the clip that it replaces has them.
  const [footsteps, setFootsteps] = useState(() =>
    clipSetCells(settings).some((cell) => cell.replacement === clip && lackingIn(settings, clip, cell.clip).footsteps),
  );

  function accept() {
    edit(acceptContacts(clip, contacts, { duration, footsteps }));
    onDone();
  }

  return (
    <div className="clip-details property-list">
      <p className="hint">
        {contacts.length > 0
          ? `Drag to adjust. ${describeMarkers(planMarkers(settings, clip, contacts), contacts)}`
          : "No foot lifts and lands in this clip. Check the joints under Feet, or add contacts by hand."}
      </p>
      <div className="clip-actions">
        <label htmlFor={id}>
          <Checkbox id={id} label="Footstep events too" checked={footsteps} onChange={setFootsteps} />
          Footstep events too
        </label>
        <Button onClick={onDone}>Discard</Button>
        <Button variant="primary" disabled={contacts.length === 0} onClick={accept}>
          Accept
        </Button>
      </div>
    </div>
  );
}
