import type { Slot, State, StateLayout } from "../state/state.ts";
import { followOnGround, LEAP, LIFT, TURN_W, TURN_Y } from "./root-motion.ts";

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

  add(state: State, step: Slot): void {
    const { total, lastLift } = this;
    followOnGround(state, total, step);
    state[total + 1]! += state[step + 1]! + state[step + LEAP]! + (state[step + LIFT]! - state[lastLift]);
    state[lastLift] = state[step + LIFT]!;
  }
}
