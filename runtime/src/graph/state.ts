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

/** The number of the present update, from 1. */
export const TICK: Slot = 0;
/** The present update's step, in seconds. */
export const DT = 1 as Slot;
/** Constants, for anything that takes a slot. Never write to them. */
export const ZERO = 2 as Slot;
export const ONE = 3 as Slot;
/** The state of the character's random numbers. */
export const RANDOM = 4 as Slot;

/** Weights and durations below this count as none. */
export const EPSILON = 1e-6;

export interface Span {
  readonly slot: Slot;
  readonly size: number;
}

/** Lays out the state while a graph compiles. */
export class StateLayout {
  readonly initial: number[] = [0, 0, 0, 1, 0];
  /** The state that lasts from one update to the next, by owner and name, so that an edited graph can take it over. */
  readonly lasting = new Map<string, Map<string, Span>>();

  allocate(values: readonly number[]): Slot {
    for (const value of values) this.initial.push(value);
    return this.initial.length - values.length;
  }

  allocateLasting(owner: string, name: string, values: readonly number[]): Slot {
    const slot = this.allocate(values);
    const spans = this.lasting.get(owner) ?? new Map<string, Span>();
    this.lasting.set(owner, spans.set(name, { slot, size: values.length }));
    return slot;
  }
}

export function copySlots(state: State, to: Slot, from: Slot, size: number): void {
  for (let part = 0; part < size; part++) state[to + part] = state[from + part]!;
}
