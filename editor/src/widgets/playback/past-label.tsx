import { History } from "lucide-react";
import { currentPlayer, usePlayer } from "../../state/workspace.ts";
import { FrameText } from "./frame-text.tsx";
import "./past-label.css";

/** Says that the panel around it shows the past, and leads back. */
export function PastLabel() {
  const isShown = usePlayer(({ source }) => source.kind === "recorded" && source.isPast);
  if (!isShown) return null;
  return (
    <div className="past-label">
      <p className="corner-label">
        <History size={12} aria-hidden />
        <strong>Past</strong>
        <FrameText read={({ frame }) => `Frame ${frame ?? "…"}`} />
        <button type="button" onClick={() => currentPlayer().goLive()}>
          Back to live
        </button>
      </p>
    </div>
  );
}
