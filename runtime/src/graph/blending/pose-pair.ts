import { advanceClock, finishRange, settleRange } from "../playback/clock.ts";
import type { NodeBuilder } from "../node/definition.ts";
import { catchUp, wasShown } from "./catch-up.ts";
import { MarkerSync } from "./marker-sync.ts";
import { ask, copyTiming, dictateRange, type PoseLink, type Timing, timingOf } from "../playback/pose-link.ts";
import { EPSILON, type Slot, type State, ZERO } from "../state/state.ts";
import type { EventFilterMode, SyncMode } from "../../format/fields/sync-fields.ts";

export interface PairSettings {
  readonly syncMode: SyncMode;
  readonly eventFilterMode: EventFilterMode;
  /** The follower's say in the tempo, and in which is the most active. */
  readonly balance: Slot;
  /** The parts of the node's weight that leader and follower get. */
  readonly leaderShare: Slot;
  readonly followerShare: Slot;
  /** Set where the follower is only a layer, so that sync from above reaches the leader though the pair is not synced. */
  readonly isLayer?: boolean;
}

function moves(state: State, pose: PoseLink): boolean {
  return state[pose.duration] > EPSILON;
}

/** The timing and events of two poses that play together: the first leads and the second follows. */
export class PosePair {
  /** For the node to publish. */
  readonly timing: Timing;
  readonly isSynced: boolean;
  private readonly settings: PairSettings;
  private readonly hasFixedLeader: boolean;
  private readonly leaderEmits: boolean;
  private readonly followerEmits: boolean;
  private readonly followsBalance: boolean;
  private readonly markerSync: MarkerSync | undefined;
  /** 1 while the published phase is the marker sync's own, and not the leader's. */
  private readonly isWarped: Slot;
  private readonly rest: Slot;

  /** Give `fixedLeader` if the same pose always leads. */
  constructor(node: NodeBuilder, settings: PairSettings, fixedLeader?: PoseLink) {
    const { syncMode, eventFilterMode: filter } = settings;
    const slot = () => node.slot(0);
    this.settings = settings;
    this.isSynced = syncMode !== "disabled";
    this.hasFixedLeader = fixedLeader !== undefined;
    this.leaderEmits = filter === "leader-node-only" || filter === "both-nodes";
    this.followerEmits = filter === "follower-node-only" || filter === "both-nodes";
    this.followsBalance = filter === "most-active";
    this.markerSync = syncMode === "event-track" ? new MarkerSync(node, "of-frequencies") : undefined;
    this.isWarped = this.markerSync ? slot() : ZERO;
    this.rest = this.markerSync ? slot() : ZERO;
    // Otherwise sync from above stops at a pair that is not synced itself.
    this.timing =
      fixedLeader && !this.isSynced
        ? { ...timingOf(fixedLeader), follows: settings.isLayer ? fixedLeader.follows : ZERO }
        : { duration: slot(), speed: slot(), phase: slot(), loops: slot(), follows: slot(), markers: slot() };
  }

  /** Blends the two frequencies. A still pose has no tempo, so the other's holds. They may be one and the same pose. */
  measure(state: State, leader: PoseLink, follower: PoseLink): void {
    if (this.hasFixedLeader && !this.isSynced) return;
    const { timing, markerSync } = this;
    const first = this.isSynced ? this.timekeeper(state, leader, follower) : leader;
    copyTiming(state, timing, first);
    if (markerSync) state[this.isWarped] = 0;
    if (!this.isSynced) state[timing.follows] = 0;
    if (state[timing.follows] === 0 || first !== leader || !moves(state, follower)) return;

    const { balance } = this.settings;
    const take = state[balance];
    // A scrubbed frame, or a clip that waits for its start, is as good as still.
    if (take === 0 || (state[follower.follows] === 0 && state[follower.speed] === 0)) return;
    state[timing.speed] = state[leader.speed] * (1 - take) + state[follower.speed] * take;
    if (markerSync && state[leader.markers] !== 0 && state[follower.markers] !== 0) {
      state[this.isWarped] = 1;
      state[this.rest] = 1 - take;
      markerSync.begin(state, leader);
      markerSync.add(state, leader, leader, this.rest);
      markerSync.add(state, leader, follower, balance);
      markerSync.publish(state, leader, timing);
    } else {
      state[timing.duration] = 1 / ((1 - take) / state[leader.duration] + take / state[follower.duration]);
    }
  }

  /** Both advance at every weight, so that neither has to catch up when its weight returns. */
  advance(state: State, out: PoseLink, leader: PoseLink, follower: PoseLink): void {
    const { balance, leaderShare, followerShare } = this.settings;
    const isAlone = leader === follower;
    const followerIsStronger = state[balance] > 0.5;
    const leaderEmits = this.followsBalance ? !followerIsStronger : this.leaderEmits || (isAlone && this.followerEmits);
    const leaderWasShown = this.isSynced && wasShown(state, leader);
    const followerWasShown = this.isSynced && wasShown(state, follower);
    ask(state, leader, out, leaderShare, leaderEmits);
    if (!isAlone)
      ask(state, follower, out, followerShare, this.followsBalance ? followerIsStronger : this.followerEmits);
    if (this.isSynced) {
      const first = this.drive(state, out, leader, follower);
      const second = first === leader ? follower : leader;
      const mayNotJump = !isAlone && (first === leader ? followerWasShown : leaderWasShown);
      if (mayNotJump && state[second.from] !== state[second.phase]) catchUp(state, second, first);
      return;
    }
    // The published range and phase are kept up to date, for the conditions that watch them.
    settleRange(state, out);
    if (!this.hasFixedLeader) finishRange(state, out);
    if (state[out.synced] !== 0 && state[out.follows] !== 0) dictateRange(state, leader, out);
  }

  /** Dictates the ranges of two synced poses that have been asked for, and returns the one that keeps time. */
  drive(state: State, out: PoseLink, leader: PoseLink, follower: PoseLink): PoseLink {
    advanceClock(state, out);
    const first = this.timekeeper(state, leader, follower);
    dictateRange(state, first, out);
    if (state[this.isWarped] !== 0) this.markerSync?.driveLeader(state, out, first);
    // A still leader is kept in step too: it may be a blend space that is about to leave its idle, and lead again.
    if (leader !== follower) this.follow(state, first, first === leader ? follower : leader);
    return first;
  }

  /** Keeps a further pose in step at no weight, so that it can join the pair at any time. Call it after `advance`. */
  keepInStep(state: State, out: PoseLink, leader: PoseLink, follower: PoseLink, other: PoseLink): void {
    const first = this.timekeeper(state, leader, follower);
    if (!this.isSynced || !moves(state, first)) return;
    ask(state, other, out, ZERO, false);
    this.follow(state, first, other);
  }

  /**
   * The leader, unless it is still. Where poses take turns to lead, one that takes no sync gives way too: it is out of
   * step when its turn comes, so the follower would jump.
   */
  private timekeeper(state: State, leader: PoseLink, follower: PoseLink): PoseLink {
    const givesWay = !this.hasFixedLeader && state[leader.follows] === 0 && moves(state, follower);
    return givesWay || !moves(state, leader) ? follower : leader;
  }

  /** Dictates a follower's range, from a leader's that is settled. */
  follow(state: State, leader: PoseLink, follower: PoseLink): void {
    if (!this.markerSync || state[leader.markers] === 0 || state[follower.markers] === 0)
      dictateRange(state, follower, leader);
    else state[follower.synced] = this.markerSync.driveFollower(state, leader, follower) ? 1 : 0;
  }
}
