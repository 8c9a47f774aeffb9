import { field } from "../../format/fields/fields.ts";
import type { NodeBuilder } from "../../graph/node/definition.ts";
import { drawRandom } from "../../graph/state/random.ts";
import type { Slot, State } from "../../graph/state/state.ts";

export const indexingMode = field.choice("Indexing Mode", "How one of several clips is chosen.", "randomize", {
  randomize: "Randomize",
  "random-no-repeat": "Random No Repeat",
  sequential: "Sequential",
});

const NONE = -1;

/** Chooses among a node's clips, with the character's own random numbers. */
export class ClipChooser {
  /** The index of the chosen clip. */
  readonly chosen: Slot;
  private readonly weights: Float64Array;
  private readonly mode: typeof indexingMode.default;
  /** Outlasts a rewind, so that entering a state again moves on to another clip. */
  private readonly previous: Slot;
  private readonly draw: Slot;

  constructor(
    node: NodeBuilder,
    weights: readonly number[],
    ids: readonly string[],
    mode: typeof indexingMode.default,
  ) {
    // The count is in the name, so that an edited list never takes over an index that it lacks.
    this.chosen = node.state(`chosen of ${weights.length}`, weights.length === 1 ? 0 : NONE);
    this.previous = node.memory(`previous of ${weights.length}`, [NONE]);
    const names = ids.map((id, index) => (ids.indexOf(id) < index ? `${id}#${index}` : id));
    for (const slot of [this.chosen, this.previous]) node.save("clip", slot, names, () => ids.length > 1);
    this.weights = Float64Array.from(weights);
    this.mode = mode;
    this.draw = node.slot(0);
  }

  hasChosen(state: State): boolean {
    return state[this.chosen] !== NONE;
  }

  chooseNext(state: State): void {
    this.pick(state);
    state[this.previous] = state[this.chosen];
  }

  private pick(state: State): void {
    const { weights } = this;
    const present = state[this.previous] | 0;
    const barred = this.mode === "random-no-repeat" ? present : NONE;
    let total = 0;
    for (let index = 0; index < weights.length; index++) total += index === barred ? 0 : weights[index]!;
    // With no weight to go by, the clips take turns.
    state[this.chosen] = (present + 1) % weights.length;
    if (this.mode === "sequential" || total === 0 || weights.length === 1) return;
    drawRandom(state, this.draw);
    let left = state[this.draw] * total;
    for (let index = 0; index < weights.length && left >= 0; index++) {
      if (index === barred || weights[index] === 0) continue;
      state[this.chosen] = index;
      left -= weights[index]!;
    }
  }
}
