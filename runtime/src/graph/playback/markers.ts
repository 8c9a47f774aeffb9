// A marker table is a run of slots: the count, then each marker's phase and the number of its name, by rising phase.
// A timing's `markers` slot holds the table's own slot, or 0 for none.
import { limits } from "../../format/limits.ts";
import type { Slot, State, StateLayout } from "../state/state.ts";

export interface Marker {
  readonly phase: number;
  readonly name: number;
}

/** Markers nearer than this share of a cycle are one marker. */
const SHORTEST_SEGMENT = 1e-6;

/** A clip's markers, and where their table is. With no markers, that is 0. */
export interface ClipMarkers {
  readonly table: number;
  readonly list: readonly Marker[];
}

export function allocateMarkers(layout: StateLayout, markers: readonly Marker[]): ClipMarkers {
  const list = markers
    .map(({ phase, name }) => ({ phase: phase > 1 - SHORTEST_SEGMENT ? 0 : phase, name }))
    .sort((a, b) => a.phase - b.phase)
    .filter((marker, index, all) => index === 0 || marker.phase - all[index - 1]!.phase >= SHORTEST_SEGMENT);
  const table =
    list.length > 0 ? layout.allocate([list.length, ...list.flatMap(({ phase, name }) => [phase, name])]) : 0;
  return { table, list };
}

/** The one way in which a clip's segments match a leader's. */
export interface Pairing {
  /** By how many segments the clip is ahead. */
  readonly shift: number;
  /** The clip's seconds in each of the leader's segments. */
  readonly seconds: Float64Array;
}

/** Undefined unless the names allow just one pairing, as those of a left and a right foot do. */
export function pairOff(leader: readonly Marker[], own: readonly Marker[], duration: number): Pairing | undefined {
  const segmentsOf = (list: readonly Marker[]) =>
    list.map(({ name }, at) => `${name} ${list[(at + 1) % list.length]!.name}`);
  const [led, segments] = [segmentsOf(leader), segmentsOf(own)];
  const count = led.length;
  const shift = segments.indexOf(led[0]!);
  if (segments.length !== count || new Set(led).size !== count) return undefined;
  if (shift < 0 || led.some((names, at) => names !== segments[(at + shift) % count])) return undefined;
  const seconds = Float64Array.from(led, (_, at) => {
    const share = own[(at + shift + 1) % count]!.phase - own[(at + shift) % count]!.phase;
    return (share > 0 ? share : share + 1) * duration;
  });
  return { shift, seconds };
}

/** It is bounded, because a restored snapshot may hold anything. */
export function markerCount(state: State, table: number): number {
  return Math.min(state[table]! | 0, limits.listItems);
}

/** The slot of a marker's phase; its name is in the next. Indices go round. */
function markerSlot(state: State, table: number, index: number): Slot {
  const count = markerCount(state, table);
  // Division is slow, and most indices need none.
  return (
    table + 1 + 2 * (index >= 0 && index < count ? index : index === count ? 0 : ((index % count) + count) % count)
  );
}

/** Writes the share of the cycle from a marker to the next. */
export function segmentShare(state: State, out: Slot, table: number, index: number): void {
  const share = state[markerSlot(state, table, index + 1)] - state[markerSlot(state, table, index)];
  state[out] = share > 0 ? share : share + 1;
}

/** Whether two segments start at markers of one name and end at markers of one name. */
export function segmentsMatch(state: State, a: number, inA: number, b: number, inB: number): boolean {
  return (
    state[markerSlot(state, a, inA) + 1] === state[markerSlot(state, b, inB) + 1] &&
    state[markerSlot(state, a, inA + 1) + 1] === state[markerSlot(state, b, inB + 1) + 1]
  );
}

/**
 * Turns a phase, of any lap, into a beat: the markers passed since the first, plus the fraction of the way to the
 * next. Two clips are in step when their beats differ by a whole number.
 */
export function phaseToBeat(state: State, out: Slot, phase: Slot, table: number): void {
  const count = markerCount(state, table);
  const laps = Math.floor(state[phase] - state[table + 1]!);
  const within = state[phase] - laps;
  let index = 0;
  while (index < count - 1 && state[table + 3 + 2 * index]! <= within) index++;
  const start = state[table + 1 + 2 * index]!;
  const end = index < count - 1 ? state[table + 3 + 2 * index]! : state[table + 1]! + 1;
  state[out] = laps * count + index + (within - start) / (end - start);
}

export function beatToPhase(state: State, out: Slot, beat: Slot, table: number): void {
  const count = markerCount(state, table);
  const whole = Math.floor(state[beat]);
  const laps = Math.floor(whole / count);
  const index = (whole - laps * count) | 0;
  const start = state[table + 1 + 2 * index]!;
  const end = index < count - 1 ? state[table + 3 + 2 * index]! : state[table + 1]! + 1;
  state[out] = laps + start + (state[beat] - whole) * (end - start);
}
