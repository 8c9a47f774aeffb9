import type { NodeBuilder } from "../node/definition.ts";
import { DT, EPSILON, ONE, type Slot, type State } from "../state/state.ts";
import {
  addRootMotion,
  copyRootMotion,
  LEAP,
  LIFT,
  NO_ROOT_MOTION,
  scaleRootMotion,
  TURN_W,
  TURN_Y,
} from "../playback/root-motion.ts";
import type { Inertializer } from "./inertializer.ts";

const SECONDS = NO_ROOT_MOTION.length;
/** A huge step in a huge fade carries the old motion on so many times at most, which keeps it finite. */
const MOST_STEPS = 1e12;

/** Hides a cut in the root motion: the velocity at the cut gives way to the new one as the pose's offset dies away. */
export class VelocitySmoother {
  private readonly inertializer: Inertializer;
  /** Each is the root motion of a step, and then that step's seconds. */
  private readonly last: Slot;
  private readonly atCut: Slot;
  private readonly carried: Slot;
  private readonly factor: Slot;

  constructor(node: NodeBuilder, inertializer: Inertializer) {
    this.inertializer = inertializer;
    this.last = node.state("last root motion", ...NO_ROOT_MOTION, 0);
    this.atCut = node.state("root motion at cut", ...NO_ROOT_MOTION, 0);
    this.carried = node.slot(...NO_ROOT_MOTION);
    this.factor = node.slot(0);
    const { atCut } = this;
    const carries = (state: State) => inertializer.isRunning(state) && state[atCut + SECONDS]! > 0;
    for (const slot of [inertializer.elapsed, inertializer.duration, atCut + SECONDS])
      node.save("cut", slot, "amount", carries);
    for (const part of [0, 2, TURN_Y, TURN_W, 1, LIFT]) node.save("cut", atCut + part, "number", carries);
  }

  /** Call it at each cut. */
  start(state: State, smooths: boolean): void {
    copyRootMotion(state, this.atCut, this.last);
    state[this.atCut + SECONDS] = smooths ? state[this.last + SECONDS]! : 0;
  }

  /** Call it in each step, on the root motion of the pose that was cut to. */
  apply(state: State, rootMotion: Slot): void {
    if (state[this.atCut + SECONDS]! > 0) this.carry(state, rootMotion);
  }

  /** Call it in each step, on the root motion that goes out. */
  remember(state: State, rootMotion: Slot): void {
    if (state[DT] <= EPSILON) return;
    copyRootMotion(state, this.last, rootMotion);
    state[this.last + SECONDS] = state[DT];
  }

  private carry(state: State, rootMotion: Slot): void {
    const { inertializer, atCut, carried, factor } = this;
    const duration = state[inertializer.duration];
    const from = state[inertializer.before] / duration;
    const to = state[inertializer.elapsed] / duration;
    if (!(from < 1)) {
      state[atCut + SECONDS] = 0;
      return;
    }
    // The old velocity's share is 1 − 3p² + 2p³, whose integral is p − p³ + p⁴/2.
    const share = 1 - to * to * (3 - 2 * to);
    const area = to * (1 + to * to * (to / 2 - 1)) - from * (1 + from * from * (from / 2 - 1));
    const oldSeconds = to > from ? area * duration : share * state[DT];
    const leap = state[rootMotion + LEAP]!;
    const lift = state[rootMotion + LIFT]! * (1 - share) + state[atCut + LIFT]! * share;
    state[factor] = state[DT] > 0 ? 1 - oldSeconds / state[DT] : 1;
    scaleRootMotion(state, rootMotion, factor);
    copyRootMotion(state, carried, atCut);
    state[factor] = Math.min(MOST_STEPS, oldSeconds / state[atCut + SECONDS]!);
    scaleRootMotion(state, carried, factor);
    addRootMotion(state, rootMotion, rootMotion, carried, ONE);
    state[rootMotion + LEAP] = leap;
    state[rootMotion + LIFT] = lift;
  }
}
