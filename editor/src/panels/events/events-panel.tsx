import { CirclePause, Eraser } from "lucide-react";
import { useEffect } from "react";
import { useStore } from "zustand";
import { eachProject, useProject } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { eventLog, type LoggedEvent } from "./event-log.ts";
import "./events.css";

export function EventsPanel() {
  const log = eventLog(useProject());
  useEffect(() => eachProject((project) => eventLog(project).follow()), []);
  const paused = useStore(log.store, (state) => state.paused);
  const isEmpty = useStore(log.store, (state) => state.events.length === 0);
  const actions = (
    <>
      <IconButton icon={CirclePause} label="Pause the log" pressed={paused} onClick={() => log.togglePause()} />
      <IconButton icon={Eraser} label="Clear the log" onClick={() => log.clear()} />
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
    const { events } = eventLog().store.getState();
    const known = newestShown ? events.indexOf(newestShown) : -1;
    const isExtended = known >= 0 && known + body.rows.length >= events.length;
    if (!isExtended) body.replaceChildren();
    body.prepend(...(isExtended ? events.slice(0, known) : events).map(rowOf));
    while (body.rows.length > events.length) body.deleteRow(-1);
    newestShown = events[0];
  }
  return eachProject((project) => {
    show();
    return eventLog(project).store.subscribe(show);
  });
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
