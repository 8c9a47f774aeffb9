// A marker table is a run of slots: the count, then each marker's phase and the number of its name, by rising phase.
// A timing's `markers` slot holds the table's own slot, or 0 for none.
import type { Slot, State, StateLayout } from "../state.ts";

export interface Marker {
  readonly phase: number;
  readonly name: number;
}

/** Markers nearer than this share of a cycle are one marker. */
const SHORTEST_SEGMENT = 1e-6;

/** Stores a clip's markers and returns the table's slot, or 0 if there are none. */
export function allocateMarkers(layout: StateLayout, markers: readonly Marker[]): number {
  const sorted = markers
    .map(({ phase, name }) => ({ phase: phase > 1 - SHORTEST_SEGMENT ? 0 : phase, name }))
    .sort((a, b) => a.phase - b.phase)
    .filter((marker, index, all) => index === 0 || marker.phase - all[index - 1]!.phase >= SHORTEST_SEGMENT);
  return sorted.length > 0
    ? layout.allocate([sorted.length, ...sorted.flatMap(({ phase, name }) => [phase, name])])
    : 0;
}

export function markerCount(state: State, table: number): number {
  return state[table]! | 0;
}

/** The slot of a marker's phase; its name is in the next. Indices go round. */
export function markerSlot(state: State, table: number, index: number): Slot {
  const count = markerCount(state, table);
  return table + 1 + 2 * (((index % count) + count) % count);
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
