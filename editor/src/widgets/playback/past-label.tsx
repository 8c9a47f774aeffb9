import { History } from "lucide-react";
import { currentPlayer, currentSource, onFrame, usePlayer } from "../../state/workspace.ts";
import "./past-label.css";

function followFrame(element: HTMLElement) {
  const show = () => void (element.textContent = `Frame ${currentSource().frame ?? "…"}`);
  show();
  return onFrame(show);
}

/** Says that the panel around it shows the past, and leads back. */
export function PastLabel() {
  const isShown = usePlayer(({ source }) => source.kind === "recorded" && source.isPast);
  if (!isShown) return null;
  return (
    <div className="past-label">
      <p>
        <History size={12} aria-hidden />
        <strong>Past</strong>
        <span ref={followFrame} />
        <button type="button" onClick={() => currentPlayer().goLive()}>
          Back to live
        </button>
      </p>
    </div>
  );
}
