import { offsetCurve } from "../blending/inertializer.ts";
import type { Cuts } from "../node/definition.ts";
import { DT, FIRST_STEP, type Slot, type State, type StateLayout, TICK } from "../state/state.ts";

/** Hides a cut in the curves: the jump in each dies away as the pose's offset does. */
export class CurveSmoother {
  private readonly inertializer: Cuts;
  private readonly last: Slot;
  private readonly offsets: Slot;
  private readonly lastTick: Slot;
  private readonly lastCut: Slot;
  /** Its own clock, since a machine drops the pose's offset once another state has faded in over it. */
  private readonly elapsed: Slot;
  private readonly duration: Slot;
  private readonly left: Slot;

  constructor(layout: StateLayout, owner: string, names: readonly string[], inertializer: Cuts) {
    const remember = (name: string, values: readonly number[]) =>
      layout.allocateMemory(owner, `curve ${name} ${JSON.stringify(names)}`, values);
    const zeros = names.map(() => 0);
    this.inertializer = inertializer;
    this.last = remember("values", zeros);
    this.offsets = remember("offsets", zeros);
    this.lastTick = remember("tick", [-1]);
    this.lastCut = remember("cut", [-1]);
    this.elapsed = remember("elapsed", [0]);
    this.duration = remember("duration", [0]);
    this.left = layout.allocate([0]);
  }

  /** Call it once in each update in which the pose shows. */
  apply(state: State, values: Float64Array): void {
    const { inertializer, last, offsets, elapsed, duration, left } = this;
    const cut = state[inertializer.cutTick];
    state[elapsed] += state[DT];
    if (cut !== state[this.lastCut]) {
      state[elapsed] = state[inertializer.elapsed];
      state[duration] = state[inertializer.duration];
      for (let curve = 0; curve < values.length; curve++)
        state[offsets + curve] = state[last + curve]! - values[curve]!;
    }
    if (state[this.lastTick] !== state[FIRST_STEP] - 1) state[duration] = 0;
    state[this.lastCut] = cut;
    state[this.lastTick] = state[TICK];
    state[left] = state[elapsed] < state[duration] ? state[elapsed] / state[duration] : 1;
    offsetCurve(state, left);
    for (let curve = 0; curve < values.length; curve++)
      state[last + curve] = values[curve]! += state[left] * state[offsets + curve]!;
  }
}
