import type { NodeBuilder } from "../node/definition.ts";
import {
  beatToPhase,
  markerCount,
  type Pairing,
  phaseToBeat,
  segmentShare,
  segmentsMatch,
} from "../playback/markers.ts";
import type { PhaseRange, Timing } from "../playback/pose-link.ts";
import type { Slot, State } from "../state/state.ts";

/** A clock that can take part. */
export type Member = Pick<Timing, "duration" | "phase" | "markers"> & PhaseRange;

/** Carries a phase from one table to another by its beat. Whole phases stay whole, so a one-shot's end is met exactly. */
function translate(state: State, out: Slot, outTable: number, phase: Slot, table: number, beat: Slot): void {
  phaseToBeat(state, beat, phase, table);
  if (state[phase] === Math.floor(state[phase])) state[out] = state[phase];
  else beatToPhase(state, out, beat, outTable);
}

/**
 * Keeps clocks in step by their markers. Between two markers, the group takes a weighted mean of its members' times.
 * It publishes a phase of its own that runs evenly, with the leader's markers moved to where they fall in it. So a
 * step may cross any number of markers at one tempo, and a group can be a member of another.
 */
export class MarkerSync {
  /** The group's own marker table. */
  private readonly table: Slot;
  /** Per segment of the leader, the weighted sum of lengths or of frequencies. */
  private readonly sums: Float64Array;
  private readonly byFrequency: boolean;
  /** The leader's beat, the one at the end of its range, and its follower's. */
  private readonly beat: Slot;
  private readonly lastBeat: Slot;
  private readonly followerBeat: Slot;
  private readonly share: Slot;
  /** The group's phase as it was published. */
  private readonly published: Slot;

  constructor(node: NodeBuilder, mean: "of-lengths" | "of-frequencies") {
    this.sums = new Float64Array(node.mostMarkers);
    this.table = node.slot(...new Float64Array(1 + 2 * node.mostMarkers));
    this.byFrequency = mean === "of-frequencies";
    this.beat = node.slot(0);
    this.lastBeat = node.slot(0);
    this.followerBeat = node.slot(0);
    this.share = node.slot(0);
    this.published = node.slot(0);
  }

  /** Starts measuring. Then `add` each member, the leader too if it has weight, and `publish`. */
  begin(state: State, leader: Member): void {
    const count = markerCount(state, state[leader.markers] | 0);
    for (let segment = 0; segment < count; segment++) this.sums[segment] = 0;
  }

  add(state: State, leader: Member, member: Member, weight: Slot): void {
    const led = state[leader.markers] | 0;
    const own = state[member.markers] | 0;
    const count = markerCount(state, led);
    const shift = this.pairing(state, leader, member);
    for (let segment = 0; segment < count; segment++) {
      // Where segments do not pair off one to one, the mean of those with the right names keeps the tempo periodic.
      let length = 0;
      let matches = 0;
      for (let other = 0; other < markerCount(state, own); other++) {
        if (shift >= 0 ? other !== (segment + shift) % count : !segmentsMatch(state, led, segment, own, other))
          continue;
        segmentShare(state, this.share, own, other);
        length += state[this.share] * state[member.duration];
        matches++;
      }
      if (matches === 0) segmentShare(state, this.share, led, segment);
      length = matches > 0 ? length / matches : state[this.share] * state[leader.duration];
      this.sums[segment]! += state[weight] * (this.byFrequency ? 1 / length : length);
    }
  }

  /** As `add`, for a member whose pairing is known beforehand. */
  addPaired(state: State, { seconds }: Pairing, weight: Slot): void {
    for (let segment = 0; segment < seconds.length; segment++) {
      this.sums[segment]! += state[weight] * (this.byFrequency ? 1 / seconds[segment]! : seconds[segment]!);
    }
  }

  /** Writes the group's duration, phase and markers. Its phase is 0 where the leader's is. */
  publish(state: State, leader: Member, timing: Timing): void {
    const { sums, table } = this;
    const led = state[leader.markers] | 0;
    const count = markerCount(state, led);
    let duration = 0;
    for (let segment = 0; segment < count; segment++) {
      if (this.byFrequency) sums[segment] = 1 / sums[segment]!;
      duration += sums[segment]!;
    }
    // Phase 0 lies in the last segment, which runs on to the first marker.
    const first = state[led + 1]!;
    let time = (first / (first + 1 - state[led + 2 * count - 1]!)) * sums[count - 1]!;
    state[table] = count;
    for (let segment = 0; segment < count; segment++) {
      state[table + 1 + 2 * segment] = time / duration;
      state[table + 2 + 2 * segment] = state[led + 2 + 2 * segment]!;
      time += sums[segment]!;
    }
    state[timing.duration] = duration;
    state[timing.markers] = table;
    translate(state, this.published, table, leader.phase, led, this.beat);
    state[timing.phase] = state[this.published];
  }

  /** Gives the leader the range that matches the group's, and keeps its beats for `drivePaired`. */
  driveLeader(state: State, group: PhaseRange, leader: Member): void {
    const led = state[leader.markers] | 0;
    // As a rule the group goes on from the phase that it published, whose beat is known.
    if (state[group.from] === state[this.published]) state[leader.from] = state[leader.phase];
    else translate(state, leader.from, led, group.from, this.table, this.beat);
    if (state[group.to] === state[group.from]) {
      state[leader.to] = state[leader.from];
      state[this.lastBeat] = state[this.beat];
    } else translate(state, leader.to, led, group.to, this.table, this.lastBeat);
    state[leader.wraps] = state[group.wraps];
  }

  /** Gives a follower the range that matches the leader's. False if it has no segment with the right names. */
  driveFollower(state: State, leader: Member, follower: Member): boolean {
    const led = state[leader.markers] | 0;
    if (!this.align(state, leader.from, led, follower)) return false;
    const shift = Math.round(state[this.followerBeat] - state[this.beat]) | 0;
    phaseToBeat(state, this.lastBeat, leader.to, led);
    this.drivePaired(state, follower, shift);
    return true;
  }

  /** Gives its range to a follower that is so many beats ahead of the leader. */
  drivePaired(state: State, follower: Member, shift: number): void {
    const own = state[follower.markers] | 0;
    state[this.followerBeat] = state[this.beat] + shift;
    beatToPhase(state, follower.from, this.followerBeat, own);
    state[this.followerBeat] = state[this.lastBeat] + shift;
    beatToPhase(state, follower.to, this.followerBeat, own);
    const laps = Math.floor(state[follower.from]);
    state[follower.from] -= laps;
    state[follower.to] -= laps;
    state[follower.wraps] = 1;
  }

  /**
   * Finds the follower's beat for a phase of the leader. Of the segments with the right names it takes the one nearest
   * to where the follower is, so that it never hops.
   */
  private align(state: State, phase: Slot, led: number, follower: Member): boolean {
    const own = state[follower.markers] | 0;
    const count = markerCount(state, own);
    phaseToBeat(state, this.beat, phase, led);
    phaseToBeat(state, this.followerBeat, follower.phase, own);
    const segment = Math.floor(state[this.beat]) | 0;
    const fraction = state[this.beat] - segment;
    const present = state[this.followerBeat];
    let least = Infinity;
    for (let other = 0; other < count; other++) {
      if (!segmentsMatch(state, led, segment, own, other)) continue;
      const apart = other + fraction - present;
      const distance = Math.abs(apart - count * Math.round(apart / count));
      // The margin settles a tie the same way at any step size.
      if (distance >= least - 1e-9) continue;
      least = distance;
      state[this.followerBeat] = other + fraction;
    }
    return least < Infinity;
  }

  /** By how many segments a member is ahead of the leader, if their segments pair off one to one; else -1. */
  private pairing(state: State, leader: Member, member: Member): number {
    const led = state[leader.markers] | 0;
    const own = state[member.markers] | 0;
    const count = markerCount(state, led);
    if (markerCount(state, own) !== count || !this.align(state, leader.phase, led, member)) return -1;
    const shift = ((Math.round(state[this.followerBeat] - state[this.beat]) | 0) + count) % count;
    for (let segment = 0; segment < count; segment++) {
      if (!segmentsMatch(state, led, segment, own, segment + shift)) return -1;
    }
    return shift;
  }
}
