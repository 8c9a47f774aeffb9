import { useStore } from "zustand";
import { type LinkStatus, linkStore } from "../../io/live-link/link-status.ts";
import { attach, detach } from "../../io/live-link/live-link.ts";
import { showDialog } from "../../state/page/dialogs.ts";
import { Button } from "../../ui/controls/button.tsx";
import "./link.css";

const STATUSES = {
  loading: ["Attaching", "Fetching its graph and its character…"],
  live: ["Live", "Edits go to the game as you make them."],
  stalled: ["No frames", "The game is paused, hidden or stopped by an error."],
  silent: ["Not answering", "The game is paused or has gone. Its recording and your edits are still here."],
  closed: ["Game closed", "Its recording and your edits are still here. It gets your edits when it starts again."],
  stopped: ["Link ended", "Edits no longer go to the game."],
} as const;

function describe({ status, unsent, editsSent, reason }: LinkStatus): string {
  const [, usual] = STATUSES[status];
  if (status === "stopped") return `${reason} ${usual}`;
  if (status !== "live" && status !== "stalled") return usual;
  if (unsent) return `Edits not sent: ${unsent}`;
  if (editsSent === 0) return usual;
  return status === "live" ? "The game plays your edits. Save to keep them." : `${usual} It has your edits.`;
}

/** Shows which game the editor is attached to, and how the link stands. */
export function LinkBar() {
  const link = useStore(linkStore, (state) => state.link);
  if (!link) return null;
  const { status, choice, unsent } = link;
  return (
    <section className="link-bar" aria-label="Live link" data-status={status} data-unsent={unsent !== undefined}>
      <output>
        <strong className="link-status">{STATUSES[status][0]}</strong>
        <span className="link-subject truncate">
          <b>{choice.character.name}</b> in {choice.game.game}
        </span>
        <span className="link-detail">{describe(link)}</span>
      </output>
      {status === "stopped" && <Button onClick={() => attach(choice)}>Attach Again</Button>}
      <Button variant="quiet" onClick={() => showDialog("games")}>
        Characters…
      </Button>
      <Button onClick={detach}>Detach</Button>
    </section>
  );
}
