import { useStore } from "zustand";
import { detach, type LinkStatus, linkStore } from "../../io/live-link/live-link.ts";
import { showDialog } from "../../state/page/dialogs.ts";
import { Button } from "../../ui/controls/button.tsx";
import "./link.css";

const STATUSES = {
  loading: ["Attaching", "Fetching its graph and its character…"],
  live: ["Live", "Edits go to the game as you make them."],
  silent: ["Not answering", "The game is paused or has gone. Its recording and your edits are still here."],
  closed: ["Game closed", "Its recording and your edits are still here. Start it, and choose a character."],
  stopped: ["Link ended", "Edits no longer go to the game. Choose a character to go on."],
} as const;

function describe({ status, unsent, editsSent }: LinkStatus): string {
  if (status !== "live") return STATUSES[status][1];
  if (unsent) return `Edits not sent: ${unsent}`;
  return editsSent > 0 ? "The game plays your edits. Save to keep them." : STATUSES.live[1];
}

/** Shows which game the editor is attached to, and how the link stands. */
export function LinkBar() {
  const link = useStore(linkStore, (state) => state.link);
  if (!link) return null;
  const { status, character, game, unsent } = link;
  const detail = describe(link);
  return (
    <section className="link-bar" aria-label="Live link" data-status={status} data-unsent={unsent !== undefined}>
      <output>
        <strong className="link-status">{STATUSES[status][0]}</strong>
        <span className="link-subject truncate">
          <b>{character}</b> in {game}
        </span>
        <span className="link-detail truncate" title={detail}>
          {detail}
        </span>
      </output>
      <Button variant="quiet" onClick={() => showDialog("games")}>
        Characters…
      </Button>
      <Button onClick={detach}>Detach</Button>
    </section>
  );
}
