import type { CurveKeyData } from "../../format/document.ts";
import { EPSILON, type Slot, type State } from "../state/state.ts";

/** One curve of one clip, as a node plays it. */
export class CurveTrack {
  /** Which of the graph's curves it is. */
  readonly curve: number;
  private readonly phases: Float64Array;
  private readonly values: Float64Array;

  /** There is at least one key. Of two at one time, the later holds from then on. */
  constructor(curve: number, keys: readonly CurveKeyData[], duration: number, reverse: boolean) {
    const sorted = keys.toSorted((a, b) => a.time - b.time);
    if (reverse) sorted.reverse();
    this.curve = curve;
    this.values = Float64Array.from(sorted, ({ value }) => value);
    this.phases = Float64Array.from(sorted, ({ time }) => {
      // Key times are float32, so a time typed as the clip's length may fall just past it.
      const phase = Math.fround(time) === duration ? 1 : time / Math.max(duration, EPSILON);
      return reverse ? 1 - phase : phase;
    });
  }

  /** Writes its value at a phase. A float that is returned would be boxed. */
  sample(state: State, at: Slot, out: Float64Array): void {
    const { phases: keys, values } = this;
    const phase = state[at];
    let next = 0;
    let end = keys.length;
    while (next < end) {
      const middle = (next + end) >>> 1;
      if (keys[middle]! <= phase) next = middle + 1;
      else end = middle;
    }
    if (next === 0 || next === keys.length) out[0] = values[Math.max(0, next - 1)]!;
    else {
      const share = (phase - keys[next - 1]!) / (keys[next]! - keys[next - 1]!);
      out[0] = values[next - 1]! + share * (values[next]! - values[next - 1]!);
    }
  }
}
