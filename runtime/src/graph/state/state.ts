/**
 * An index into an instance's state. Compiling gives one to every port, clock and weight, and nodes pass numbers
 * through them: a number passed to or returned from a function would be boxed, and that is garbage.
 * It is an enum only so that the type checker knows that `state[slot]` is always there.
 */
export declare enum Slot {
  First = 0,
}

/** All that one character remembers. */
export type State = Float64Array & Record<Slot, number>;

/** One piece of a node's work for one character. It must allocate nothing. */
export type Step = (state: State) => void;

/** The number of the present step, from 1. An update is one step, or several where a clock starts a transition in it. */
export const TICK: Slot = 0;
/** The present step's seconds. In pose work, the whole update's. */
export const DT = 1 as Slot;
/** Constants, for anything that takes a slot. Never write to them. */
export const ZERO = 2 as Slot;
export const ONE = 3 as Slot;
/** The state of the character's random numbers. */
export const RANDOM = 4 as Slot;
/** 1 during a step of no length that only fills the state in. No transition starts in it, but from an Entry node. */
export const SETTLING = 5 as Slot;
/** Where the character is in the world. See `world.ts`. */
export const PLACEMENT = 6 as Slot;
/** Seconds played, for telling how long ago a pose was. A huge step counts for little, so that it keeps its precision. */
export const POSE_CLOCK = 14 as Slot;
/** The number of the present update's first step. */
export const FIRST_STEP = 15 as Slot;
/** The seconds to the next moment at which a step should end, or `NEVER`. See `substeps.ts` for this and the next four. */
export const HORIZON = 16 as Slot;
/** 1 in a step that ends at such a moment, and in its follow-ups. */
export const ON_CLOCK = 17 as Slot;
/** Set it to 1 for a further step of no length, in which other transitions can answer this one. */
export const FOLLOW_UP = 18 as Slot;
/** The sliver of time that the last update played too little, or too much, to end on such a moment. */
export const LEFT_OVER = 19 as Slot;
/** 1 if a parameter has changed since the last update, which may have moved the horizon. */
export const WAS_SET = 20 as Slot;
/** 1 if a state that is not active may have something under way: after an edit, or a call to a Slot node. */
export const CHECKS_IDLE = 21 as Slot;
/** 0 until the first `crossFade`, if an outermost machine needs its last poses for nothing else. */
export const KEEPS_POSES = 22 as Slot;
/** 1 while poses are worked out as if no cut were being hidden. */
export const SHOWS_CUTS = 23 as Slot;

export const NEVER = Number.MAX_VALUE;

/** What a node remembers of the last pose is dropped after so many seconds without one. */
export const LONG_GAP = 1;

/** Weights and durations below this count as none. */
export const EPSILON = 1e-6;

export interface Span {
  readonly slot: Slot;
  readonly size: number;
  /** Set if its values are indices into these names, which an edit may reorder. -1 stands for none. */
  readonly keys?: readonly string[] | undefined;
}

/**
 * What a slot means in a saved state: an index into these names, a `flag` of 0 or 1, the step in which a trigger is
 * `due`, a `share` from 0 to 1, an `amount` from 0, a `speed` above 0, any `number`, or a `sliver` of up to a
 * millisecond either way. A load keeps it in that range. A list that ends in a `fixed` number is stored as one short
 * text, with each of its numbers rounded to a 16,384th.
 */
export type SavedKind =
  readonly string[] | "flag" | "due" | "share" | "amount" | "speed" | "number" | "sliver" | "fixed";

/** How many steps of a `fixed` number make 1. */
export const FIXED_STEPS = 16384;

export type SavedSlot = [slot: Slot, kind: SavedKind, matters?: (state: State) => boolean];

type Numbers = readonly number[] | Float64Array;

/** Lays out the state while a graph compiles. */
export class StateLayout {
  readonly initial: number[] = [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, -1, NEVER, 0, 0, 0, 0, 1, 1, 0];
  /** The state that lasts from one update to the next, by owner and name, so that an edited graph can take it over. */
  readonly lasting = new Map<string, Map<string, Span>>();

  /** The lasting state that goes back to its start when a state around it is entered, in the order it was made. */
  readonly rewindable: Span[] = [];

  /** What `saveState` stores. This is a stored format: a name never changes, and its list only grows at the end. */
  readonly saved = new Map<string, SavedSlot[]>([
    [".random", [[RANDOM, "number"]]],
    [".late", [[LEFT_OVER, "sliver"]]],
  ]);

  /** See `NodeBuilder.save`. */
  save(path: string, name: string, ...slot: SavedSlot): Slot {
    const key = name ? `${path}.${name}` : path;
    if (!this.saved.get(key)?.push(slot)) this.saved.set(key, [slot]);
    return slot[0];
  }

  allocate(values: Numbers): Slot {
    const slot = this.initial.length;
    for (let part = 0; part < values.length; part++) this.initial[slot + part] = values[part]!;
    return slot;
  }

  /** Lasting state that a rewind leaves alone. */
  allocateMemory(owner: string, name: string, values: Numbers, keys?: readonly string[]): Slot {
    const slot = this.allocate(values);
    const spans = this.lasting.get(owner) ?? new Map<string, Span>();
    this.lasting.set(owner, spans.set(name, { slot, size: values.length, keys }));
    return slot;
  }

  allocateLasting(owner: string, name: string, values: Numbers, keys?: readonly string[]): Slot {
    const slot = this.allocateMemory(owner, name, values, keys);
    this.rewindable.push({ slot, size: values.length });
    return slot;
  }

  /** The step that rewinds all that was made since `rewindable` had this length. */
  rewinder(firstSpan: number): Step {
    const slots: number[] = [];
    for (const { slot, size } of this.rewindable.slice(firstSpan))
      for (let part = 0; part < size; part++) slots.push(slot + part);
    const values = new Float64Array(slots.map((slot) => this.initial[slot]!));
    return (state) => {
      for (let index = 0; index < slots.length; index++) state[slots[index]!] = values[index]!;
    };
  }
}

export function copySlots(state: State, to: Slot, from: Slot, size: number): void {
  for (let part = 0; part < size; part++) state[to + part] = state[from + part]!;
}
