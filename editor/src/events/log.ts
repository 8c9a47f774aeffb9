import type { GraphEvent } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { documentStore } from "../document/store.ts";
import { player, playerStore } from "../player/index.ts";

export const MOST_EVENTS = 200;

export interface LoggedEvent extends GraphEvent {
  /** Of the end of the step that sent it, in seconds. */
  readonly time: number;
}

interface EventLog {
  /** The newest first. It changes at frame rate, so React must not select it. */
  readonly events: readonly LoggedEvent[];
  readonly paused: boolean;
}

export const eventLog = createStore<EventLog>()(() => ({ events: [], paused: false }));

export function clearEvents(): void {
  eventLog.setState({ events: [] });
}

player.onUpdate(() => {
  const sent = playerStore.getState().instance?.events ?? [];
  const { events, paused } = eventLog.getState();
  if (paused || sent.length === 0) return;
  // The instance reuses its event objects.
  const copies = sent.map((event) => ({ ...event, time: player.time() })).reverse();
  eventLog.setState({ events: [...copies, ...events].slice(0, MOST_EVENTS) });
});

documentStore.subscribe(({ openCount }, before) => {
  if (openCount !== before.openCount) clearEvents();
});
