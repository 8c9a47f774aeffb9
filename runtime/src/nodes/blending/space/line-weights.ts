import { EPSILON, type Slot, type State } from "../../../graph/state/state.ts";
import type { Picks } from "../../shared/mix-clock.ts";
import type { Sample } from "./samples.ts";

/** Picks, for a value on a line, the nearest sample on each side. Beyond the ends there is no extrapolation. */
export class LineWeights {
  private readonly positions: Float64Array;
  /** For each position, the index of its sample. */
  private readonly order: readonly number[];

  constructor(samples: readonly Sample[]) {
    const positionOf = (index: number) => samples[index]!.position[0]!;
    this.order = [...samples.keys()].sort((a, b) => positionOf(a) - positionOf(b));
    this.positions = Float64Array.from(this.order, positionOf);
  }

  pick(state: State, coordinate: Slot, picks: Picks): void {
    const { positions, order } = this;
    const x = state[coordinate];
    let lower = 0;
    while (lower < positions.length - 1 && positions[lower + 1]! <= x + EPSILON) lower++;
    const isBetween = lower < positions.length - 1 && x > positions[lower]! + EPSILON;
    const weight = isBetween ? (x - positions[lower]!) / (positions[lower + 1]! - positions[lower]!) : 0;
    state[picks.count] = isBetween ? 2 : 1;
    state[picks.clips] = order[lower]!;
    state[picks.weights] = 1 - weight;
    state[picks.clips + 1] = order[isBetween ? lower + 1 : lower]!;
    state[picks.weights + 1] = weight;
  }
}
