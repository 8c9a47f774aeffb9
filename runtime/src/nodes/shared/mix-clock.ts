import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import { advanceClock, type Clock, finishRange, joinRange, runFreely } from "../../graph/playback/clock.ts";
import type { NodeBuilder } from "../../graph/node/definition.ts";
import { MarkerSync, type Member } from "../../graph/blending/marker-sync.ts";
import { type Pairing, pairOff } from "../../graph/playback/markers.ts";
import { copyRange, type PhaseRange, type PoseLink, type Timing } from "../../graph/playback/pose-link.ts";
import { ONE, type Slot, type State, ZERO } from "../../graph/state/state.ts";
import type { SyncMode } from "../../format/fields/sync-fields.ts";

/** A clip no longer than one frame is a still pose, and has no say in the tempo. The margin allows for float32. */
const LONGEST_STILL = 1 / 60 + 1e-6;

export interface MixedClip {
  readonly player: ClipPlayer;
  /** Its place in the node's `clips`. */
  readonly listed: number;
  readonly speed: number;
  /** Off gives it a clock of its own. */
  readonly synced: boolean;
}

export interface MixSync {
  readonly mode: SyncMode;
  /** The id of the clip whose markers the others follow. */
  readonly leader: string;
}

/** Which clips play: how many, then rows of their indices and of their weights, which sum to 1. */
export interface Picks {
  readonly count: Slot;
  readonly clips: Slot;
  readonly weights: Slot;
}

/** The mask bounds it, because a restored snapshot may hold anything. */
export function pickCount(state: State, picks: Picks): number {
  return state[picks.count] & 3;
}

/** A clip with the range that it plays. Under full-clip sync, all synced clips share these slots. */
export interface Voice extends Clock, Member {
  readonly player: ClipPlayer;
  readonly listed: number;
  readonly clipSpeed: number;
  readonly role: "still" | "synced" | "free";
  /** Under marker sync, if its place follows from the leader's alone. It then need not run while it has no weight. */
  readonly pairing: Pairing | undefined;
}

/** The clocks of a blend space. It stores phases and not seconds, so moving through the space never makes one jump. */
export class MixClock {
  /** For the node to publish. The node sets `loops`, and `scale` to what it multiplies the speed by. */
  readonly timing: Timing;
  readonly scale: Slot;
  private readonly picks: Picks;
  private readonly voices: readonly Voice[];
  private readonly free: readonly Voice[];
  private readonly shared: PhaseRange;
  private readonly marked: { sync: MarkerSync; leader: Voice; unpaired: readonly Voice[] } | undefined;
  private readonly share: Slot;
  /** Set for a space of still poses, such as an aim offset. */
  readonly isStill: boolean;

  constructor(
    node: NodeBuilder,
    clips: readonly MixedClip[],
    picks: Picks,
    sync: MixSync = { mode: "full-clip", leader: "" },
  ) {
    const roleOf = ({ player, synced }: MixedClip): Voice["role"] => {
      if (player.duration <= LONGEST_STILL) return "still";
      return synced && sync.mode !== "disabled" ? "synced" : "free";
    };
    const synced = clips.filter((clip) => roleOf(clip) === "synced");
    const byMarkers = sync.mode === "event-track" && synced.length > 0 && allMarked(node, synced);
    const candidates = synced.filter(({ player }) => player.markers !== 0);
    const leading = candidates.find(({ player }) => player.id === sync.leader) ?? candidates[0];
    const range = () => ({ from: node.slot(0), to: node.slot(0), wraps: node.slot(0) });
    const loops = node.slot(1);
    const phase = node.state("phase", 0);
    this.picks = picks;
    this.shared = range();
    this.scale = node.slot(1);
    this.share = node.slot(0);
    this.voices = clips.map((clip) => {
      const { player, listed, speed: clipSpeed } = clip;
      const role = roleOf(clip);
      const hasOwnClock = role === "free" || (role === "synced" && byMarkers);
      const { from, to, wraps } = hasOwnClock ? range() : this.shared;
      const [duration, speed, markers] = hasOwnClock
        ? [node.slot(player.duration), node.slot(0), node.slot(player.markers)]
        : [ZERO, ZERO, ZERO];
      const own = hasOwnClock ? node.state(`phase of ${listed}`, 0) : phase;
      const pairing =
        byMarkers && leading && role === "synced"
          ? pairOff(leading.player.markerList, player.markerList, player.duration)
          : undefined;
      // A paired clip is wherever the leader puts it.
      if (hasOwnClock && !pairing) node.save(`@${player.id}`, own, "share");
      return { player, listed, clipSpeed, role, pairing, from, to, wraps, duration, speed, markers, loops, phase: own };
    });
    for (const voice of this.voices) {
      const leads = voice.phase === phase ? (state: State) => this.heaviestSynced(state) === voice : undefined;
      node.clipClock(voice.listed, { phase: voice.phase, loops, markers: voice.player.markerList, leads });
    }
    this.isStill = this.voices.every(({ role }) => role === "still");
    this.free = this.voices.filter(({ role }) => role === "free");

    const leader = leading && this.voices[clips.indexOf(leading)];
    const unpaired = this.voices.filter((voice) => voice.role === "synced" && voice !== leader && !voice.pairing);
    this.marked = byMarkers && leader ? { sync: new MarkerSync(node, "of-lengths"), leader, unpaired } : undefined;
    node.save("", this.marked?.leader.phase ?? phase, "share");
    this.timing = {
      duration: node.slot(0),
      speed: node.slot(0),
      phase,
      loops,
      follows: node.slot(Number(sync.mode !== "disabled")),
      markers: node.slot(leader?.player.markers ?? 0),
    };
  }

  picked(state: State, pick: number): Voice {
    return this.voices[state[this.picks.clips + pick]! | 0]!;
  }

  rewind(state: State): void {
    for (let index = 0; index < this.voices.length; index++) state[this.voices[index]!.phase] = 0;
    state[this.timing.phase] = 0;
  }

  /** Blends lengths and speeds separately, over the synced clips; with none of those picked, over the free ones. */
  measure(state: State): void {
    const { timing, marked } = this;
    if (this.isStill) {
      state[timing.speed] = Math.max(0, state[this.scale]);
      return;
    }
    const count = pickCount(state, this.picks);
    const { weights } = this.picks;
    const role = this.isPicked(state, "synced") ? "synced" : "free";
    let total = 0;
    let duration = 0;
    let speed = 0;
    for (let pick = 0; pick < count; pick++) {
      const voice = this.picked(state, pick);
      if (voice.role !== role) continue;
      const weight = state[weights + pick]!;
      total += weight;
      duration += weight * voice.player.duration;
      speed += weight * voice.clipSpeed;
    }
    state[timing.speed] = Math.max(0, (total > 0 ? speed / total : 1) * state[this.scale]);
    if (marked) {
      const { sync, leader } = marked;
      sync.begin(state, leader);
      if (role === "free") this.addToSync(state, sync, leader, leader, ONE);
      for (let pick = 0; role === "synced" && pick < count; pick++) {
        const voice = this.picked(state, pick);
        state[this.share] = state[weights + pick]! / total;
        if (voice.role === role) this.addToSync(state, sync, leader, voice, this.share);
      }
      sync.publish(state, leader, timing);
    }
    if (!marked || role === "free") state[timing.duration] = total > 0 ? duration / total : 0;
  }

  advance(state: State, out: PoseLink): void {
    const { marked, free } = this;
    advanceClock(state, out);
    copyRange(state, this.shared, out);
    for (let index = 0; index < free.length; index++) this.runAlone(state, free[index]!);
    if (!marked) return;
    const { sync, leader, unpaired } = marked;
    sync.driveLeader(state, out, leader);
    joinRange(state, leader);
    finishRange(state, leader);
    for (let pick = 0; pick < pickCount(state, this.picks); pick++) {
      const follower = this.picked(state, pick);
      if (follower === leader || !follower.pairing) continue;
      sync.drivePaired(state, follower, follower.pairing.shift);
      joinRange(state, follower);
      finishRange(state, follower);
    }
    for (let index = 0; index < unpaired.length; index++) {
      const follower = unpaired[index]!;
      if (sync.driveFollower(state, leader, follower)) {
        joinRange(state, follower);
        finishRange(state, follower);
      } else this.runAlone(state, follower);
    }
  }

  /** For tools: how fast a picked clip goes round. */
  cyclesPerSecond(state: State, voice: Voice): number {
    if (voice.role === "still") return 0;
    if (voice.role === "free") return Math.max(0, voice.clipSpeed * state[this.scale]) / voice.player.duration;
    // A clip with twice the leader's markers takes two of the leader's laps.
    const laps = this.marked ? state[this.marked.leader.player.markers]! / state[voice.player.markers]! : 1;
    return (laps * state[this.timing.speed]) / state[this.timing.duration];
  }

  private addToSync(state: State, sync: MarkerSync, leader: Voice, voice: Voice, weight: Slot): void {
    if (voice.pairing) sync.addPaired(state, voice.pairing, weight);
    else sync.add(state, leader, voice, weight);
  }

  private runAlone(state: State, voice: Voice): void {
    state[voice.speed] = Math.max(0, voice.clipSpeed * state[this.scale]);
    runFreely(state, voice);
    finishRange(state, voice);
  }

  private heaviestSynced(state: State): Voice | undefined {
    const { weights } = this.picks;
    let best = -1;
    for (let pick = 0; pick < pickCount(state, this.picks); pick++)
      if (this.picked(state, pick).role === "synced" && (best < 0 || state[weights + pick]! > state[weights + best]!))
        best = pick;
    return best < 0 ? undefined : this.picked(state, best);
  }

  private isPicked(state: State, role: Voice["role"]): boolean {
    for (let pick = 0; pick < pickCount(state, this.picks); pick++)
      if (this.picked(state, pick).role === role) return true;
    return false;
  }
}

function allMarked(node: NodeBuilder, clips: readonly MixedClip[]): boolean {
  const unmarked = clips.filter(({ player }) => player.markers === 0);
  for (const { listed } of unmarked) {
    const message =
      "This clip has no markers, so all are synced over whole clips. Give it markers, or turn off its Synced.";
    node.warn("no-markers", ["clips", listed, "clip"], message);
  }
  return unmarked.length === 0;
}
