import { counted } from "@animgraph/pipeline/files/report.ts";
import type { MotionFinding } from "@animgraph/runtime/debug";
import { CircleCheck, Footprints, Repeat, Zap } from "lucide-react";
import { revealPath } from "../../state/canvas-view.ts";
import { clipPlayedAt } from "../../state/clip-set.ts";
import { fadeSlideFixes } from "../../state/quick-fixes/quick-fixes.ts";
import { watchStore } from "../../state/watch.ts";
import { currentModel, currentPlayer, currentSource, useProjectStore } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { showTab } from "../../ui/layout/panes.ts";
import type { NoticeAction } from "../../ui/notices.ts";
import { showClip } from "../../widgets/clips/show-clip.ts";
import { findingStore } from "./findings.ts";
import "../../widgets/problems/problems.css";
import "./checks.css";

const kinds = {
  slide: { title: "Sliding foot", Icon: Footprints },
  pop: { title: "Pop", Icon: Zap },
  loop: { title: "Open loop", Icon: Repeat },
};

export function FindingCount() {
  const count = useProjectStore(findingStore, ({ findings }) => findings.length);
  if (count === 0) return null;
  return (
    <button type="button" className="problem-count finding-count" onClick={() => showTab("problems", "Checks")}>
      {counted(count, "motion warning")}
    </button>
  );
}

/** Goes to its worst time, and from one of its times on to the next. */
function goTo({ frame, frames, node, joint }: MotionFinding) {
  const at = currentSource().isPast ? frames.indexOf(currentSource().frame ?? 0) : -1;
  const later = frames.find((each) => each > (frames[at] ?? Infinity));
  currentPlayer().goToFrame(at < 0 ? frame : (later ?? frames[0] ?? frame));
  watchStore().setState({ joint });
  if (node !== undefined) revealPath(node);
}

function fixesFor({ clip, frame, isInFade }: MotionFinding): NoticeAction[] {
  if (isInFade) return fadeSlideFixes(currentModel());
  return clip === undefined ? [] : [{ label: "Open clip", run: () => showClip(clipPlayedAt(clip, frame)) }];
}

export function ChecksPanel() {
  const findings = useProjectStore(findingStore, (state) => state.findings);
  return (
    <div className="panel-scroll">
      {findings.length === 0 ? (
        <p className="problems-none">
          <CircleCheck size={14} aria-hidden />
          No sliding foot, pop or open loop in what has played. Try the graph's other moves.
        </p>
      ) : (
        <ul className="problem-list" aria-label="Motion warnings">
          {findings.map((finding) => (
            <FindingRow key={`${finding.kind} ${finding.clip} ${finding.node} ${finding.isInFade}`} finding={finding} />
          ))}
        </ul>
      )}
    </div>
  );
}

function FindingRow({ finding }: { readonly finding: MotionFinding }) {
  const { kind, sentence, frame, frames } = finding;
  const fixes = fixesFor(finding);
  const { title, Icon } = kinds[kind];
  return (
    <li>
      <button type="button" className="problem-row finding-row" onClick={() => goTo(finding)}>
        <Icon size={14} aria-hidden />
        <span>
          <strong>{title}</strong> {sentence}{" "}
          <code>
            frame {frame}
            {frames.length > 1 && ` · ${frames.length} times`}
          </code>
        </span>
      </button>
      {fixes.length > 0 && (
        <div className="problem-fixes">
          {fixes.map(({ label, run }) => (
            <Button key={label} onClick={run}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </li>
  );
}
