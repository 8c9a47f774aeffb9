import type { ClipClock } from "../node/definition.ts";
import { matchLasting } from "../instance/hand-over.ts";
import type { Program } from "../instance/program.ts";
import type { EventSource, Range } from "../state/events.ts";
import type { State } from "../state/state.ts";
import { PhaseMap } from "./phase-map.ts";

/** Keys that are the same for the like ranges of two sets: the second "hit" of one clip goes on as that of the other. */
function byLikeness(ranges: readonly Range[]): Map<string, Range> {
  const counts = new Map<string, number>();
  return new Map(
    ranges.map((range) => {
      const key = JSON.stringify([range.start.node, range.start.clip, range.start.name]);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return [key + counts.get(key), range];
    }),
  );
}

/** How a character goes on from one set's program in another's. It is worked out once, so a change makes no garbage. */
export class SetChange {
  private readonly to: Program;
  /** Three numbers for each run of slots to keep: where it is, where it goes, and its length. */
  private readonly runs: Int32Array;
  private readonly clocks: readonly { from: ClipClock; to: ClipClock; map: PhaseMap }[];
  private readonly ranges: readonly { from: Range; to: Range | undefined }[];

  constructor(from: Program, to: Program) {
    this.to = to;
    this.runs = Int32Array.from(matchLasting(from, to).flatMap(([old, { slot, size }]) => [old.slot, slot, size]));
    this.clocks = [...to.registry.clipClocks].flatMap(([key, clock]) => {
      const former = from.registry.clipClocks.get(key);
      return former ? { from: former, to: clock, map: new PhaseMap(former.markers, clock.markers) } : [];
    });
    const theirs = byLikeness(to.outlet.ranges);
    this.ranges = [...byLikeness(from.outlet.ranges)].map(([key, range]) => ({ from: range, to: theirs.get(key) }));
  }

  /**
   * Fills in `state` from `old`, which are the two halves of `both`. It lists the ends of the ranges that the new clips
   * lack, and returns how many there are.
   */
  apply(both: Float64Array, old: State, state: State, ends: EventSource[], hasBegun: boolean): number {
    const { to, runs, clocks, ranges } = this;
    state.set(to.initial);
    for (let at = 0; at < runs.length; at += 3)
      both.copyWithin(old.length + runs[at + 1]!, runs[at]!, runs[at]! + runs[at + 2]!);
    for (let index = 0; hasBegun && index < clocks.length; index++) {
      const { from, to: clock, map } = clocks[index]!;
      // Clips that share a clock go by the one that leads.
      const leads = !clock.leads || (from.leads ? from.leads(old) : clock.leads(state));
      if (leads) map.apply(old, from.phase, old[from.loops] !== 0, state, clock.phase);
    }
    for (let index = 0; index < to.outlet.ranges.length; index++) state[to.outlet.ranges[index]!.open] = 0;
    let count = 0;
    for (let index = 0; index < ranges.length; index++) {
      const { from, to: heir } = ranges[index]!;
      if (heir) state[heir.open] = old[from.open];
      else if (old[from.open] !== 0) ends[count++] = from.end;
    }
    to.outlet.recount(state);
    return count;
  }
}
