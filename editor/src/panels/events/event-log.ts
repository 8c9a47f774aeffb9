import type { GraphEvent, StateChange } from "@animgraph/runtime";
import type { Tracks } from "@animgraph/runtime/debug";
import { createStore } from "zustand/vanilla";
import type { Player } from "../../state/player/player.ts";
import type { PlayerSource } from "../../state/player/source.ts";
import { currentTracks } from "../../state/tracks.ts";
import { perProject } from "../../state/workspace.ts";

const MOST_EVENTS = 200;

/** An event, or a state that was entered or left. */
export interface LoggedEvent
  extends Pick<GraphEvent, "name" | "node">,
    Partial<Pick<GraphEvent, "clip" | "weight" | "payload">> {
  readonly kind: GraphEvent["kind"] | "entered" | "left";
  /** Of the end of the step that sent it, in seconds. */
  readonly time: number;
}

function describe(sent: GraphEvent | StateChange, time: number): LoggedEvent {
  if (!("state" in sent)) return { ...sent, time };
  const { state, kind } = sent;
  const name = state.slice(state.lastIndexOf("/") + 1);
  return { name, kind: kind === "enter" ? "entered" : "left", node: state, time };
}

type Recorded = (Tracks["events"] | Tracks["stateChanges"])[number];

/** The events of the source on show. They come from its recording, so they are never those of another run. */
class EventLog {
  /** The newest first. They change at frame rate, so React must not select them. */
  readonly store = createStore(() => ({ events: [] as readonly LoggedEvent[], paused: false }));
  readonly #player: Player;
  /** The same event keeps its object, by which the panel keeps its row. */
  readonly #described = new WeakMap<Recorded, LoggedEvent>();
  readonly #cleared = new WeakSet<LoggedEvent>();
  /** A preview has no recording. */
  readonly #ofPreviews = new WeakMap<PlayerSource, readonly LoggedEvent[]>();

  constructor(player: Player) {
    this.#player = player;
  }

  /** Keeps the log up to date until the returned functions are called. */
  follow(): (() => void)[] {
    this.#refresh();
    return [this.#player.onUpdate(() => this.#notePreview()), this.#player.onFrame(() => this.#refresh())];
  }

  togglePause(): void {
    this.store.setState(({ paused }) => ({ paused: !paused }));
    this.#refresh();
  }

  clear(): void {
    for (const event of this.store.getState().events) this.#cleared.add(event);
    this.store.setState({ events: [] });
  }

  #refresh() {
    const { events: before, paused } = this.store.getState();
    if (paused) return;
    const { source } = this.#player;
    const sent = source.kind === "preview" ? (this.#ofPreviews.get(source) ?? []) : this.#recorded(source);
    const end = sent.findIndex((event) => this.#cleared.has(event));
    const events = sent.slice(0, end < 0 ? MOST_EVENTS : end);
    if (events[0] !== before[0] || events.length !== before.length) this.store.setState({ events });
  }

  #recorded({ recording, frame: last = 0 }: PlayerSource): LoggedEvent[] {
    const { events, stateChanges } = currentTracks().tracks;
    const newest = (list: readonly Recorded[]) => {
      const end = list.findLastIndex(({ frame }) => frame <= last) + 1;
      return list.slice(Math.max(0, end - MOST_EVENTS), end);
    };
    const sent = [...newest(events), ...newest(stateChanges)].sort((a, b) => a.frame - b.frame).slice(-MOST_EVENTS);
    return sent.reverse().map((each) => {
      if (!this.#described.has(each)) this.#described.set(each, describe(each, recording.timeOf(each.frame)));
      return this.#described.get(each)!;
    });
  }

  #notePreview() {
    const { source } = this.#player;
    if (source.kind !== "preview") return;
    const sent = [...source.instance.events, ...source.instance.stateChanges].map((each) =>
      describe(each, source.time),
    );
    this.#ofPreviews.set(source, [...sent.reverse(), ...(this.#ofPreviews.get(source) ?? [])].slice(0, MOST_EVENTS));
  }
}

export const eventLog = perProject(({ player }) => new EventLog(player));
