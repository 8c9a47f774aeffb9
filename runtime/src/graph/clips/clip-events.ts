import { limits } from "../../format/limits.ts";
import type { EventOutlet, EventSource, Range } from "../state/events.ts";
import type { PhaseRange, Timing } from "../playback/pose-link.ts";
import { DT, HORIZON, type Slot, type State } from "../state/state.ts";

/** An event with its place in the cycle as it is played, from 0 to 1. */
export interface PlacedEvent {
  readonly source: EventSource;
  readonly start: number;
  readonly end: number | undefined;
}

interface Boundary {
  /** How far into a lap it is, in the direction of play. */
  readonly at: number;
  readonly source: EventSource;
  readonly range: Range | undefined;
  readonly opens: boolean;
}

/** A step that lands on an event, give or take rounding, leaves it to the next step. */
const TOLERANCE = 1e-9;
const OVERSHOOT = 10 * TOLERANCE;

/** Fires one clip's events for one node. */
export class ClipEvents {
  private readonly outlet: EventOutlet;
  private readonly forward: Boundary[] = [];
  private readonly backward: Boundary[] = [];
  private readonly spans: { readonly range: Range; readonly start: number; readonly end: number }[] = [];
  /** The phases of the events that transitions wait for. */
  private awaited: Float64Array | undefined = undefined;

  constructor(outlet: EventOutlet, events: readonly PlacedEvent[], key: string) {
    this.outlet = outlet;
    for (const [index, { source, start, end }] of events.entries()) {
      const range = end === undefined ? undefined : outlet.addRange(source, `${key} ${index} ${source.name}`);
      this.forward.push({ at: start, source, range, opens: true });
      this.backward.push({ at: 1 - (end ?? start), source, range, opens: true });
      if (!range || end === undefined) continue;
      this.forward.push({ at: end, source, range, opens: false });
      this.backward.push({ at: 1 - start, source, range, opens: false });
      this.spans.push({ range, start, end });
    }
    this.forward.sort((a, b) => a.at - b.at);
    this.backward.sort((a, b) => a.at - b.at);
  }

  /** Fires what lies in the played range: its start is included, and its end only if that is the clip's end. */
  fire(state: State, played: PhaseRange, weight: Slot): void {
    const isBackward = state[played.to] < state[played.from];
    const boundaries = isBackward ? this.backward : this.forward;
    const from = isBackward ? 1 - state[played.from] : state[played.from];
    const to = isBackward ? 1 - state[played.to] : state[played.to];
    const since = Math.max(from, to - limits.eventLaps);
    // Laps are counted from 0, since adding 1 does not change a huge phase.
    for (let count = 0; count <= limits.eventLaps && since < to; count++) {
      const lap = Math.floor(since) + count;
      if (lap >= to) break;
      for (let index = 0; index < boundaries.length; index++) {
        const boundary = boundaries[index]!;
        const { at } = boundary;
        const crossed = at === 1 ? to - lap >= 1 : since - lap - TOLERANCE <= at && at < to - lap - TOLERANCE;
        if (crossed) this.cross(state, boundary, weight);
      }
    }
    this.confirmOpenRanges(state, played, weight);
  }

  /** Ends the next step just past the next event that a transition waits for. */
  foresee(state: State, played: PhaseRange, { speed, duration }: Timing): void {
    if (this.outlet.awaited.size === 0) return;
    const awaited = (this.awaited ??= this.findAwaited());
    const to = state[played.to];
    const rate = state[DT] > 0 ? (to - state[played.from]) / state[DT] : state[speed] / state[duration];
    const stops = state[played.wraps] === 0;
    for (let index = 0; index < awaited.length; index++) {
      const gap = (awaited[index]! - to) * Math.sign(rate) + TOLERANCE;
      const isPast = gap < 0 || (awaited[index] === 1 && to === 1);
      const ahead = (gap - Math.floor(gap) + OVERSHOOT) / Math.abs(rate);
      if (!(stops && isPast) && ahead > 0 && ahead < state[HORIZON]) state[HORIZON] = ahead;
    }
  }

  /** Conditions compile after the clips that they listen to, so this waits for the first update. */
  private findAwaited(): Float64Array {
    const { awaited } = this.outlet;
    const heard = this.forward.filter(({ source }) => awaited.has(source.name) || awaited.has(""));
    return Float64Array.from(heard, ({ at }) => at);
  }

  private cross(state: State, { source, range, opens }: Boundary, weight: Slot): void {
    if (!range) this.outlet.list.add(source, state, weight);
    else if (opens) this.outlet.open(state, range, weight);
    else this.outlet.close(state, range, weight);
  }

  private confirmOpenRanges(state: State, played: PhaseRange, weight: Slot): void {
    const to = state[played.to];
    const phase = to === 1 ? 1 : to - Math.floor(to);
    for (let index = 0; index < this.spans.length; index++) {
      const { range, start, end } = this.spans[index]!;
      const inside = phase >= start - 2 * TOLERANCE && phase <= end + 2 * TOLERANCE;
      if (inside) this.outlet.confirm(state, range, weight);
    }
  }
}
