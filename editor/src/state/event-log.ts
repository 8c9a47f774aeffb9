import type { GraphEvent } from "@animgraph/runtime";
import { createStore, type StoreApi } from "zustand/vanilla";
import type { PlayerSource } from "./player/source.ts";
import { perProject } from "./workspace.ts";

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

/** It lists what the player sends from the moment that it is first asked for. */
export const eventLog = perProject((project) => {
  const log = createStore<EventLog>(() => ({ events: [], paused: false }));
  project.onClose(project.player.onUpdate(() => logStep(log, project.player.source)));
  return log;
});

export function clearEvents(): void {
  eventLog().setState({ events: [] });
}

/** How many of the newest events came after a time. */
export function countEventsAfter(time: number): number {
  const { events } = eventLog().getState();
  const first = events.findIndex((event) => event.time <= time);
  return first < 0 ? events.length : first;
}

export function forgetEventsAfter(time: number): void {
  eventLog().setState(({ events }) => ({ events: events.slice(countEventsAfter(time)) }));
}

function logStep(log: StoreApi<EventLog>, { instance, time }: PlayerSource) {
  const changes = instance.stateChanges.map(({ state, kind }) => ({
    name: state.slice(state.lastIndexOf("/") + 1),
    kind: kind === "enter" ? ("entered" as const) : ("left" as const),
    node: state,
  }));
  const sent = [...instance.events, ...changes];
  const { events, paused } = log.getState();
  if (paused || sent.length === 0) return;
  // The instance reuses its event objects.
  const copies = sent.map((event) => ({ ...event, time })).reverse();
  log.setState({ events: [...copies, ...events].slice(0, MOST_EVENTS) });
}
