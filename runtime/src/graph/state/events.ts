import type { GraphNames } from "./names.ts";
import { NEVER, type Slot, type State, type StateLayout, TICK, ZERO } from "./state.ts";

/** Something that happened in an update. */
export interface GraphEvent<Names extends GraphNames = GraphNames> {
  readonly name: Names["event"];
  /** An instant; the start of a range, which is always followed by its end; how a Slot's clip came to end; or a section that it entered. */
  readonly kind: "instant" | "start" | "end" | "finished" | "interrupted" | "section";
  /** The id of the clip that it belongs to. In a clip set, that is the id which the graph names. */
  readonly clip: string | undefined;
  /** The path of the node that sent it. */
  readonly node: string;
  /** The share of the character's pose that its clip, or else its node's tree, has. */
  readonly weight: number;
  /** The JSON that the document gives it, if any. It is shared: do not change it. */
  readonly payload: unknown;
}

/** A state began or ceased to be active. Every enter is followed by its leave. */
export interface StateChange<Names extends GraphNames = GraphNames> {
  /** The state's path. */
  readonly state: Names["state"];
  readonly kind: "enter" | "leave";
}

/** An event as far as it is known when compiling. */
export type EventSource = Omit<GraphEvent, "weight">;

type Mutable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

const NONE: readonly never[] = [];

/** One character's events of the latest update, in objects that are used again. */
export class EventList {
  private readonly pool: Mutable<GraphEvent>[] = [];
  /** An array for each length, because emptying an array frees its storage and refilling it allocates. */
  private readonly byLength: (readonly GraphEvent[])[] = [];
  count = 0;
  /** Where the present step's events begin. */
  stepStart = 0;
  private readonly changePool: StateChange[] = [];
  private readonly changesByLength: StateChange[][] = [];
  private changeCount = 0;

  get events(): readonly GraphEvent[] {
    if (this.count === 0) return NONE;
    return this.byLength[this.count] ?? this.firstOfThisLength();
  }

  get changes(): readonly StateChange[] {
    if (this.changeCount === 0) return NONE;
    const changes = (this.changesByLength[this.changeCount] ??= this.changePool.slice(0, this.changeCount));
    for (let index = 0; index < changes.length; index++) changes[index] = this.changePool[index]!;
    return changes;
  }

  clear(): void {
    this.count = this.changeCount = 0;
  }

  beginStep(): void {
    this.stepStart = this.count;
  }

  at(index: number): GraphEvent {
    return this.pool[index]!;
  }

  addChange(change: StateChange): void {
    this.changePool[this.changeCount++] = change;
  }

  add(source: EventSource, state: State, weight: Slot): void {
    const event = (this.pool[this.count++] ??= {
      name: "",
      kind: "instant",
      clip: undefined,
      node: "",
      weight: 0.5,
      payload: undefined,
    });
    event.name = source.name;
    event.kind = source.kind;
    event.clip = source.clip;
    event.node = source.node;
    event.payload = source.payload;
    event.weight = state[weight];
  }

  private firstOfThisLength(): readonly GraphEvent[] {
    return (this.byLength[this.count] = this.pool.slice(0, this.count));
  }
}

/** A range event of one clip in one node. */
export interface Range {
  /** The same in an edited graph. */
  readonly id: string;
  readonly start: EventSource;
  readonly end: EventSource;
  /** 0 while closed, `NEVER` while a load owes the game its start, else the last update in which it was under way. */
  readonly open: Slot;
}

/** Looks at a step's events, and returns whether it remembers one. */
type Listener = (state: State) => boolean;

/** Where a graph's nodes send events. It also sees to it that every range that starts also ends. */
export class EventOutlet {
  /** The list of the character that is updating. */
  list = new EventList();
  /** The names of the events that start transitions. An empty one stands for all. */
  readonly awaited = new Set<string>();
  readonly ranges: Range[] = [];
  private readonly layout: StateLayout;
  /** The events that conditions test, named as in `awaited`, and the conditions' work for the end of a step. */
  private readonly listened = new Set<string>();
  private readonly listeners: Listener[] = [];
  private readonly openCount: Slot;
  /** How many of the open ranges are not yet known to be under way in this step. */
  private readonly doubtful: Slot;
  /** 1 while a listener may remember an event. */
  private readonly isHeard: Slot;

  constructor(layout: StateLayout) {
    this.layout = layout;
    this.openCount = layout.allocate([0]);
    this.doubtful = layout.allocate([0]);
    this.isHeard = layout.allocate([1]);
  }

  /** The listener runs at the end of each step that has an event of this name, and for as long as it remembers one. */
  listen(name: string, listener: Listener): void {
    this.listened.add(name);
    this.listeners.push(listener);
  }

  /** `key` tells it from its node's other ranges. */
  addRange(source: EventSource, key: string): Range {
    const open = this.layout.allocateMemory(source.node, key, [0]);
    this.layout.save(source.node, `${source.clip}/${source.name}`, open, "flag");
    const range: Range = {
      id: `${source.node}\n${key}`,
      start: { ...source, kind: "start" },
      end: { ...source, kind: "end" },
      open,
    };
    this.ranges.push(range);
    return range;
  }

  open(state: State, range: Range, weight: Slot): void {
    this.close(state, range, weight);
    state[range.open] = state[TICK];
    state[this.openCount]++;
    this.list.add(range.start, state, weight);
  }

  /** Keeps a range open through this step, if it is open. */
  confirm(state: State, { open, start }: Range, weight: Slot): void {
    if (state[open] === 0 || state[open] === state[TICK]) return;
    if (state[open] === NEVER) this.list.add(start, state, weight);
    state[open] = state[TICK];
    state[this.doubtful]--;
  }

  close(state: State, range: Range, weight: Slot): void {
    if (state[range.open] === 0) return;
    this.confirm(state, range, weight);
    state[range.open] = 0;
    state[this.openCount]--;
    this.list.add(range.end, state, weight);
  }

  /** The `open` slots of the ranges of this name that are compiled so far. */
  slotsOf(name: string): Slot[] {
    return this.ranges.flatMap(({ start, open }) => (start.name === name ? open : []));
  }

  /** Whether any of the wanted ranges is open. */
  isUnderWay(state: State, isWanted: (event: EventSource) => boolean): boolean {
    if (state[this.openCount] === 0) return false;
    for (let index = 0; index < this.ranges.length; index++) {
      const { open, start } = this.ranges[index]!;
      if (state[open] !== 0 && isWanted(start)) return true;
    }
    return false;
  }

  /** Ends the ranges whose clips lost their weight, were paused or jumped out of them. Then the listeners run. */
  endStep(state: State): void {
    const { ranges, listeners, listened, list } = this;
    for (let index = 0; state[this.doubtful] > 0 && index < ranges.length; index++) {
      if (state[ranges[index]!.open] !== state[TICK]) this.close(state, ranges[index]!, ZERO);
    }
    state[this.doubtful] = state[this.openCount];
    if (listeners.length === 0) return;
    let isHeard = state[this.isHeard] !== 0;
    for (let at = list.stepStart; at < list.count; at++) isHeard ||= listened.has(list.at(at).name) || listened.has("");
    if (!isHeard) return;
    state[this.isHeard] = 0;
    for (let index = 0; index < listeners.length; index++) if (listeners[index]!(state)) state[this.isHeard] = 1;
  }

  /** Counts the open ranges afresh, after state was taken over from another graph. */
  recount(state: State): void {
    let count = 0;
    for (let index = 0; index < this.ranges.length; index++) if (state[this.ranges[index]!.open] !== 0) count++;
    state[this.openCount] = state[this.doubtful] = count;
  }
}
