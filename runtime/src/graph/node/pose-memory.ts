import type { NodeBuilder } from "./definition.ts";
import { DT, FIRST_STEP, LONG_GAP, POSE_CLOCK, type SavedKind, type Slot, type State, TICK } from "../state/state.ts";

/**
 * - `again`: this update was posed already. Use what is remembered, and change none of it.
 * - `next`: advance the memory by `elapsed`, which covers any updates that were not posed.
 * - `afresh`: the last pose is too long ago, or a state around the node was entered. Start the memory again.
 */
export type Visit = "again" | "next" | "afresh";

/** Tells a `pose` step what to do with the state that it keeps from one pose to the next. A node has one at most. */
export class PoseMemory {
  /** After a visit that was `next`, the seconds since the pose before. */
  readonly elapsed: Slot;
  private readonly posedTick: Slot;
  private readonly posedAt: Slot;
  private isSaved = false;

  /** `key` tells memories apart that an edit of the graph must not carry over, such as those of another joint. */
  constructor(node: NodeBuilder, key = "") {
    this.posedTick = node.state(`posed ${key}`, -1);
    this.posedAt = node.state(`posed at ${key}`, 0);
    this.elapsed = node.slot(0);
  }

  /** Call it once in each `pose` step that uses the memory. */
  visit(state: State): Visit {
    const last = state[this.posedTick];
    if (last === state[TICK]) return "again";
    const followsOn = last === state[FIRST_STEP] - 1;
    state[this.elapsed] = followsOn ? state[DT] : state[POSE_CLOCK] - state[this.posedAt];
    state[this.posedTick] = state[TICK];
    state[this.posedAt] = state[POSE_CLOCK];
    return last >= 0 && (followsOn || state[this.elapsed] <= LONG_GAP) ? "next" : "afresh";
  }

  /** Saves a slot of what is remembered, so that the first visit after a load is `next`. */
  save(node: NodeBuilder, name: string, slot: Slot, kind: SavedKind): void {
    const isFresh = (state: State) => state[this.posedTick] >= 0 && state[POSE_CLOCK] - state[this.posedAt] <= LONG_GAP;
    if (!this.isSaved) node.save(name, this.posedTick, "due", isFresh);
    this.isSaved = true;
    node.save(name, slot, kind, isFresh);
  }

  /** Makes the next visit start afresh. Call it in a `pose` step that leaves the memory behind. */
  forget(state: State): void {
    state[this.posedTick] = -1;
  }
}
