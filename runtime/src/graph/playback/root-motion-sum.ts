import type { Slot, State, StateLayout } from "../state/state.ts";
import { LEAP, LIFT, TURN_W, TURN_Y } from "./root-motion.ts";

/** Joins the steps of an update into the root motion that the game gets. */
export class RootMotionSum {
  /** Five slots: x, y, z, then y and w of the turn. */
  readonly total: Slot;
  private readonly lastLift: Slot;

  constructor(layout: StateLayout) {
    this.total = layout.allocate([0, 0, 0, 0, 1]);
    this.lastLift = layout.save("", "lift", layout.allocateMemory("", "lift", [0]), "number");
  }

  clear(state: State): void {
    const { total } = this;
    state[total] = state[total + 1] = state[total + 2] = state[total + TURN_Y] = 0;
    state[total + TURN_W] = 1;
  }

  /** A step starts where those before it ended, and faces the way they turned. */
  add(state: State, step: Slot): void {
    const { total, lastLift } = this;
    const y = state[total + TURN_Y]!;
    const w = state[total + TURN_W]!;
    const cosine = 1 - 2 * y * y;
    const sine = 2 * y * w;
    state[total] += state[step] * cosine + state[step + 2]! * sine;
    state[total + 1]! += state[step + 1]! + state[step + LEAP]! + (state[step + LIFT]! - state[lastLift]);
    state[total + 2]! += state[step + 2]! * cosine - state[step] * sine;
    state[total + TURN_Y] = y * state[step + TURN_W]! + w * state[step + TURN_Y]!;
    state[total + TURN_W] = w * state[step + TURN_W]! - y * state[step + TURN_Y]!;
    state[lastLift] = state[step + LIFT]!;
  }
}
