import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import { acceptContacts, marksLandings } from "@animgraph/pipeline/clips/feet/accept-contacts.ts";
import type { Contact } from "@animgraph/pipeline/clips/feet/contacts.ts";
import { useId, useState } from "react";
import { edit, useModel } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { Lane } from "./timeline/lane.tsx";

const TITLES = { left: "Left foot", right: "Right foot" };
/** The share of the clip that a contact added by hand starts with. */
const NEW_CONTACT_SHARE = 0.2;

interface ProposalProps {
  readonly contacts: readonly Contact[];
  readonly duration: number;
}

interface ContactLanesProps extends ProposalProps {
  readonly onChange: (contacts: readonly Contact[]) => void;
  readonly onSeek: (time: number) => void;
}

export function ContactLanes({ contacts, duration, onChange, onSeek }: ContactLanesProps) {
  return (["left", "right"] as const).map((side) => {
    const own = contacts.filter((contact) => contact.side === side);
    const replace = (next: Contact[]) => onChange([...contacts.filter((contact) => contact.side !== side), ...next]);
    return (
      <Lane
        key={side}
        title={TITLES[side]}
        kind="contact"
        duration={duration}
        items={own.map(({ down, up }, index) => ({
          name: `${side} ${index + 1}`,
          time: rounded(down),
          end: rounded(up),
        }))}
        onMove={(index, { time, end = time }) => replace(own.with(index, { side, down: time, up: end }))}
        onRemove={(index) => replace(own.toSpliced(index, 1))}
        onAdd={(down) => replace([...own, { side, down, up: (down + NEW_CONTACT_SHARE * duration) % duration }])}
        onSeek={onSeek}
      />
    );
  });
}

interface ProposalActionsProps extends ProposalProps {
  readonly clip: string;
  readonly onDone: () => void;
}

export function ProposalActions({ clip, contacts, duration, onDone }: ProposalActionsProps) {
  const id = useId();
  const [footsteps, setFootsteps] = useState(false);
  const atLandings = useModel((model) => marksLandings(model.settings, clip));

  function accept() {
    edit(acceptContacts(clip, contacts, { duration, footsteps }));
    onDone();
  }

  return (
    <div className="clip-details property-list">
      <p className="hint">
        {contacts.length > 0
          ? `Drag to adjust. Each gets a sync marker at its ${atLandings ? "start, as in the other clips" : "middle"}.`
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
