import type { NodeBuilder } from "../../graph/definition.ts";
import { ask, dictateRange, type PoseLink, settleRange, type Timing, timingOf } from "../../graph/pose-link.ts";
import { EPSILON, type Slot, type State, ZERO } from "../../graph/state.ts";
import type { EventFilterMode, SyncMode } from "./blend-fields.ts";

export interface PairSettings {
  readonly syncMode: SyncMode;
  readonly eventFilterMode: EventFilterMode;
  /** The follower's say in the tempo, and in which is the most active. */
  readonly balance: Slot;
  /** The parts of the node's weight that leader and follower get. */
  readonly leaderShare: Slot;
  readonly followerShare: Slot;
}

/** The timing and events of two poses that play together: the first leads and the second follows. */
export class PosePair {
  /** For the node to publish. */
  readonly timing: Timing;
  readonly isSynced: boolean;
  private readonly settings: PairSettings;
  private readonly leaderEmits: boolean;
  private readonly followerEmits: boolean;
  private readonly followsBalance: boolean;

  constructor(node: NodeBuilder, leader: PoseLink, settings: PairSettings) {
    const filter = settings.eventFilterMode;
    this.settings = settings;
    this.isSynced = settings.syncMode !== "disabled";
    this.leaderEmits = filter === "leader-node-only" || filter === "both-nodes";
    this.followerEmits = filter === "follower-node-only" || filter === "both-nodes";
    this.followsBalance = filter === "most-active";
    // Sync from above stops at a pair that is not synced itself.
    this.timing = this.isSynced
      ? { duration: node.slot(0), speed: node.slot(0), phase: node.slot(0), loops: node.slot(0), follows: node.slot(0) }
      : { ...timingOf(leader), follows: ZERO };
  }

  /** Blends the two frequencies. A still pose has no tempo, so the other's holds. */
  measure(state: State, leader: PoseLink, follower: PoseLink): void {
    if (!this.isSynced) return;
    const { timing } = this;
    const first = state[leader.duration] > EPSILON ? leader : follower;
    const canBend = state[first.follows] !== 0 && state[follower.duration] > EPSILON;
    const balance = canBend ? state[this.settings.balance] : 0;
    const duration = state[first.duration];
    state[timing.duration] =
      balance > 0 ? 1 / ((1 - balance) / duration + balance / state[follower.duration]) : duration;
    state[timing.speed] = state[first.speed] * (1 - balance) + state[follower.speed] * balance;
    state[timing.phase] = state[first.phase];
    state[timing.loops] = state[first.loops];
    state[timing.follows] = state[first.follows];
  }

  /** Both advance at every weight, so that neither has to catch up when its weight returns. */
  advance(state: State, out: PoseLink, leader: PoseLink, follower: PoseLink): void {
    const { balance, leaderShare, followerShare } = this.settings;
    const followerIsStronger = state[balance] > 0.5;
    ask(state, leader, out, leaderShare, this.followsBalance ? !followerIsStronger : this.leaderEmits);
    ask(state, follower, out, followerShare, this.followsBalance ? followerIsStronger : this.followerEmits);
    if (!this.isSynced) return;
    settleRange(state, out);
    dictateRange(state, leader, out);
    dictateRange(state, follower, out);
  }
}
