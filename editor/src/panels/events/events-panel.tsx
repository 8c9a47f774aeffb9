import { CirclePause, Eraser } from "lucide-react";
import { clearEvents, countEventsAfter, eventLog, type LoggedEvent } from "../../state/event-log.ts";
import { currentSource, eachProject, useProjectStore } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import "./events.css";

export function EventsPanel() {
  const paused = useProjectStore(eventLog, (state) => state.paused);
  const isEmpty = useProjectStore(eventLog, (state) => state.events.length === 0);
  const actions = (
    <>
      <IconButton
        icon={CirclePause}
        label="Pause the log"
        pressed={paused}
        onClick={() => eventLog().setState({ paused: !paused })}
      />
      <IconButton icon={Eraser} label="Clear the log" onClick={clearEvents} />
    </>
  );
  return (
    <TabPanel actions={actions}>
      {isEmpty ? (
        <p className="panel-note">
          {paused
            ? "The log is paused. Press its pause button again to list events."
            : "Events appear here as the graph plays, with the states entered and left. To give a clip events, open it under Clips."}
        </p>
      ) : (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, and the keyboard must reach it.
        <div className="panel-scroll" tabIndex={0}>
          <table className="event-table" aria-label="Events, newest first">
            <thead>
              <tr>
                {Object.keys(COLUMNS).map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody ref={followLog} />
          </table>
        </div>
      )}
    </TabPanel>
  );
}

const COLUMNS: Readonly<Record<string, (event: LoggedEvent) => string>> = {
  Time: ({ time }) => `${time.toFixed(2)} s`,
  Event: ({ name, kind }) => (kind === "instant" ? name : `${name} (${kind})`),
  Weight: ({ weight }) => (weight === undefined ? "" : `${Math.round(weight * 100)}%`),
  Clip: ({ clip }) => clip ?? "",
  Node: ({ node }) => node,
  Payload: ({ payload }) => JSON.stringify(payload) ?? "",
};

/** Writes the rows itself, so that React has nothing to do while events arrive. */
function followLog(body: HTMLTableSectionElement) {
  let newestShown: LoggedEvent | undefined;
  function show() {
    const { events } = eventLog().getState();
    const known = newestShown ? events.indexOf(newestShown) : -1;
    if (known < 0) body.replaceChildren();
    body.prepend(...(known < 0 ? events : events.slice(0, known)).map(rowOf));
    while (body.rows.length > events.length) body.deleteRow(-1);
    newestShown = events[0];
  }
  let hidden = 0;
  /** In the past, the log is as it was then. */
  function hideLater() {
    const { kind, isPast, time } = currentSource();
    const later = kind === "recorded" && isPast ? countEventsAfter(time) : 0;
    if (later + hidden > 0) for (const [index, row] of [...body.rows].entries()) row.hidden = index < later;
    hidden = later;
  }
  show();
  hideLater();
  return eachProject((project) => [eventLog(project).subscribe(show), project.player.onFrame(hideLater)]);
}

function rowOf(event: LoggedEvent): HTMLTableRowElement {
  const row = document.createElement("tr");
  row.dataset.kind = event.kind;
  for (const textOf of Object.values(COLUMNS)) {
    const cell = row.insertCell();
    cell.textContent = cell.title = textOf(event);
  }
  return row;
}
