import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import {
  ChevronRight,
  CircleCheck,
  CircleX,
  FlaskConical,
  ListVideo,
  MoveHorizontal,
  RefreshCw,
  X,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { type CSSProperties, use, useCallback, useEffect, useLayoutEffect, useState } from "react";
import { useStore } from "zustand";
import { replayInputs, saveTest, testStore } from "../../io/recorded-tests/recorded-test.ts";
import { currentPlayer, usePlayer, useProjectStore } from "../../state/workspace.ts";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { PaneContext, panes } from "../../ui/layout/panes.ts";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { canPlayFromHere, playFromHere } from "./actions.ts";
import { attachGestures, ZOOM_STEP } from "./gestures.ts";
import { type Row, ROW_HEIGHT, RULER_HEIGHT } from "./rows.ts";
import { TimelineView } from "./timeline-view.ts";
import "./timeline.css";

/** Room for about ten rows. */
const USEFUL_HEIGHT = 250;
const SIZES = { "--row-height": `${ROW_HEIGHT}px`, "--ruler-height": `${RULER_HEIGHT}px` } as CSSProperties;

export function TimelinePanel() {
  const [view] = useState(() => new TimelineView());
  const pane = use(PaneContext);
  const paneId = pane?.id;
  useEffect(() => {
    if (paneId) panes.get(paneId)?.growTo(USEFUL_HEIGHT);
  }, [paneId]);
  if (pane?.collapsed) return null;
  return (
    <TabPanel actions={<Actions view={view} />}>
      <TestResult />
      <Rows view={view} />
    </TabPanel>
  );
}

/** Says how an opened test came out. */
function TestResult() {
  const opened = useProjectStore(testStore, (state) => state.opened);
  if (!opened) return null;
  const { fileName, test, outdated } = opened;
  const difference = outdated ? undefined : opened.difference;
  const [Icon, verdict, detail] =
    outdated === "waiting"
      ? [RefreshCw, "runs again", "The graph has changed."]
      : outdated
        ? [CircleX, "cannot run", describeError(outdated).join(" ")]
        : difference
          ? [CircleX, "fails", difference.message]
          : [CircleCheck, "passes", `All ${test.frames} frames are as expected.`];
  return (
    <div className="test-result" data-passes={outdated === "waiting" ? undefined : !outdated && !difference}>
      <Icon size={14} aria-hidden />
      <output aria-label="Test result">
        <strong>
          {fileName} {verdict}.
        </strong>{" "}
        {detail}
      </output>
      {difference && (
        <Button variant="quiet" onClick={() => currentPlayer().goToFrame(difference.frame)}>
          Go to frame {difference.frame}
        </Button>
      )}
      <IconButton icon={X} label="Close the test" onClick={() => currentPlayer().goLive()} />
    </div>
  );
}

function Actions({ view }: { readonly view: TimelineView }) {
  const inPast = usePlayer(({ source }) => source.isPast);
  const isLinked = usePlayer(({ source }) => source.external?.isLive === true);
  const canPlayOn = usePlayer(canPlayFromHere);
  return (
    <div className="recording-actions">
      <Button variant="quiet" aria-pressed={!inPast} onClick={() => currentPlayer().goLive()}>
        Live
      </Button>
      <IconButton icon={ListVideo} label="Play on from this frame" disabled={!canPlayOn} onClick={playFromHere} />
      <IconButton icon={RefreshCw} label="Replay through the edited graph" disabled={isLinked} onClick={replayInputs} />
      <IconButton icon={FlaskConical} label="Save as a test" onClick={() => void saveTest()} />
      <hr />
      <IconButton icon={ZoomOut} label="Show more time" onClick={() => view.zoom(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label="Show less time" onClick={() => view.zoom(ZOOM_STEP)} />
      <IconButton icon={MoveHorizontal} label="Show the whole recording" onClick={() => view.fit()} />
    </div>
  );
}

function Rows({ view }: { readonly view: TimelineView }) {
  const rows = useStore(view.names, (state) => state.rows);
  // New rows have empty readouts.
  useLayoutEffect(() => view.draw(), [view, rows]);
  const attach = useCallback(
    (canvas: HTMLCanvasElement) => {
      const stops = [view.attach(canvas), attachGestures(canvas, view)];
      return () => stops.forEach((stop) => stop());
    },
    [view],
  );
  return (
    <div className="recording" style={SIZES} data-empty={rows.length === 0} onScroll={view.draw}>
      {rows.length === 0 ? (
        <p className="hint">Play the graph, and its last minute appears here. Drag across it to look back.</p>
      ) : (
        <div className="recording-names">
          <p className="recording-place" data-readout="" />
          <ul aria-label="Tracks">
            {rows.map((row) => (
              <RowName key={row.id} row={row} onToggle={() => view.toggleGroup(row.label)} />
            ))}
          </ul>
        </div>
      )}
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An input cannot draw the tracks. */}
      <canvas ref={attach} role="slider" aria-label="Recorded frame" aria-valuenow={0} tabIndex={0} />
    </div>
  );
}

function RowName({ row, onToggle }: { readonly row: Row; readonly onToggle: () => void }) {
  if (row.kind === "group") {
    return (
      <li>
        <button type="button" aria-expanded={!row.isFolded} onClick={onToggle}>
          <ChevronRight size={12} aria-hidden />
          {row.label}
        </button>
      </li>
    );
  }
  return (
    <li aria-label={row.label} data-depth={row.depth} style={{ paddingLeft: 22 + Math.max(0, row.depth - 1) * 10 }}>
      <span className="truncate" title={row.label}>
        {row.label}
      </span>
      <span className="truncate" data-readout={row.id} />
    </li>
  );
}
