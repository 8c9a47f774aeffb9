import type { GraphEvent } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { documentStore } from "../document/store.ts";
import { player, playerStore } from "../player/index.ts";

const MOST_EVENTS = 200;

/** An event, or a state that was entered or left. */
export interface LoggedEvent
  extends Pick<GraphEvent, "name" | "node">,
    Partial<Pick<GraphEvent, "clip" | "weight" | "payload">> {
  readonly kind: GraphEvent["kind"] | "entered" | "left";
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

/** How many of the newest events came after a time. */
export function countEventsAfter(time: number): number {
  const { events } = eventLog.getState();
  const first = events.findIndex((event) => event.time <= time);
  return first < 0 ? events.length : first;
}

export function forgetEventsAfter(time: number): void {
  eventLog.setState(({ events }) => ({ events: events.slice(countEventsAfter(time)) }));
}

player.onUpdate(() => {
  const { instance } = playerStore.getState();
  const changes = (instance?.stateChanges ?? []).map(({ state, kind }) => ({
    name: state.slice(state.lastIndexOf("/") + 1),
    kind: kind === "enter" ? ("entered" as const) : ("left" as const),
    node: state,
  }));
  const sent = [...(instance?.events ?? []), ...changes];
  const { events, paused } = eventLog.getState();
  if (paused || sent.length === 0) return;
  // The instance reuses its event objects.
  const copies = sent.map((event) => ({ ...event, time: player.time() })).reverse();
  eventLog.setState({ events: [...copies, ...events].slice(0, MOST_EVENTS) });
});

documentStore.subscribe(({ openCount }, before) => {
  if (openCount !== before.openCount) clearEvents();
});
