import type { NodeBuilder } from "../../graph/definition.ts";
import { EPSILON, type Slot, type State } from "../../graph/state.ts";
import type { ClipMix } from "./clip-mix.ts";

/** Positions nearer than this are one position. */
const SAME_POSITION = 1e-4;

export interface LineSample {
  readonly position: number;
  /** Its place in the node's `clips` attribute. */
  readonly listed: number;
}

/** Picks, for a value on a line, the nearest sample on each side. Beyond the ends there is no extrapolation. */
export class LineWeights {
  private readonly positions: Float64Array;
  /** For each position, the index of its sample in the mix. */
  private readonly samples: readonly number[];

  constructor(node: NodeBuilder, samples: readonly LineSample[]) {
    const kept: (LineSample & { index: number })[] = [];
    const sorted = samples.map((sample, index) => ({ ...sample, index })).sort((a, b) => a.position - b.position);
    for (const sample of sorted) {
      const twin = kept.at(-1);
      if (!twin || sample.position - twin.position > SAME_POSITION) {
        kept.push(sample);
        continue;
      }
      const [earlier, later] = twin.listed < sample.listed ? [twin, sample] : [sample, twin];
      kept[kept.length - 1] = earlier;
      const message = `Clip ${earlier.listed + 1} is at this position too, so this one never plays. Move one of them.`;
      node.warn("same-position", ["clips", later.listed, "position"], message);
    }
    this.positions = Float64Array.from(kept, ({ position }) => position);
    this.samples = kept.map(({ index }) => index);
  }

  pick(state: State, coordinate: Slot, mix: ClipMix): void {
    const { positions, samples } = this;
    const x = Number.isNaN(state[coordinate]) ? 0 : state[coordinate];
    let lower = 0;
    while (lower < positions.length - 1 && positions[lower + 1]! <= x + EPSILON) lower++;
    const isBetween = lower < positions.length - 1 && x > positions[lower]! + EPSILON;
    const weight = isBetween ? (x - positions[lower]!) / (positions[lower + 1]! - positions[lower]!) : 0;
    state[mix.count] = isBetween ? 2 : 1;
    state[mix.picks] = samples[lower]!;
    state[mix.weights] = 1 - weight;
    state[mix.picks + 1] = samples[isBetween ? lower + 1 : lower]!;
    state[mix.weights + 1] = weight;
  }
}
