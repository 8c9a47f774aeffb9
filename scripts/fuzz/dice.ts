import { drawRandom } from "../../runtime/src/graph/state/random.ts";
import { RANDOM, type Slot, type State } from "../../runtime/src/graph/state/state.ts";

const DRAWN = 0 as Slot;

/** Random choices. One seed always gives the same ones. */
export class Dice {
  private readonly state = new Float64Array(RANDOM + 1) as Float64Array as State;

  constructor(seed: number) {
    this.state[RANDOM] = seed | 0;
  }

  /** From 0 up to 1. */
  fraction(): number {
    drawRandom(this.state, DRAWN);
    return this.state[DRAWN];
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  chance(odds: number): boolean {
    return this.fraction() < odds;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** Does one of several things. */
  either<Result>(...ways: (() => Result)[]): Result {
    return this.pick(ways)();
  }

  list<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
