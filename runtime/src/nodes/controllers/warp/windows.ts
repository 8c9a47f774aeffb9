import type { ClipPlayer } from "../../../graph/clips/clip-player.ts";
import { lastPreparedClip, type PreparedClip } from "../../../graph/compile/prepare-clip.ts";
import type { NodeProbe } from "../../../graph/compile/registry.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { PhaseRange, PoseLink } from "../../../graph/playback/pose-link.ts";
import { LEAP, LIFT, NO_ROOT_MOTION } from "../../../graph/playback/root-motion.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { minus } from "../../../rig/math.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import type { Real } from "../kit/geometry.ts";

/** A window's path is measured in so many pieces. */
const PIECES = 96;
/** Time counts for this share of the progress, so that a clip which stands still can follow its target too. */
const TIME_SHARE = 0.02;
/** In metres. A path much shorter than this is noise, and progress goes by time alone. */
const SHORTEST = 0.001;

/** A range event of one clip, in which root motion is warped. */
export class WarpWindow {
  readonly player: ClipPlayer;
  /** Phases. */
  readonly start: number;
  readonly end: number;
  /** The metres between where the clip starts and ends it. */
  readonly distance: number;
  /** How much of the way, and of the turn, is behind the character at the start of each piece: from 0 to 1. */
  readonly moved: Float64Array;
  readonly turned: Float64Array;

  constructor(player: ClipPlayer, start: number, end: number) {
    this.player = player;
    this.start = start;
    this.end = end;
    const path = this.pathFrom(start, PIECES);
    this.distance = Math.hypot(...path.at(-1)!);
    this.turned = Float64Array.from(path, (_, piece) => (piece / PIECES) ** 2 * (3 - (2 * piece) / PIECES));
    let length = 0;
    const lengths = path.map((point, piece) => (length += Math.hypot(...minus(point, path[piece - 1] ?? point))));
    const byTime = TIME_SHARE * length + SHORTEST;
    this.moved = this.turned.map((time, piece) => (lengths[piece]! + byTime * time) / (length + byTime));
  }

  /** Replaces a phase with the value that `moved` or `turned` has there. */
  lookUp(table: Float64Array, phase: Real): Real {
    const place = Math.max(0, Math.min(1, (phase.value - this.start) / (this.end - this.start))) * PIECES;
    const piece = Math.min(PIECES - 1, place | 0);
    phase.value = table[piece]! + (table[piece + 1]! - table[piece]!) * (place - piece);
    return phase;
  }

  /** The clip's own path from a phase to the end, in the character's frame at that phase. It allocates. */
  pathFrom(phase: number, pieces: number): Vector3[] {
    const state = Float64Array.of(...NO_ROOT_MOTION, phase, phase, 0) as Float64Array as State;
    const from = NO_ROOT_MOTION.length as Slot;
    const range: PhaseRange = { from, to: from + 1, wraps: from + 2 };
    let firstLift: number | undefined;
    return Array.from({ length: pieces + 1 }, (_, piece) => {
      state[range.to] = Math.min(this.end, phase + ((this.end - phase) * piece) / pieces);
      this.player.travel(state, 0, range);
      firstLift ??= state[LIFT]!;
      return [state[0], state[1]! + state[LEAP]! + state[LIFT]! - firstLift, state[2]!];
    });
  }
}

/** The paths of the nodes that a pose is made from. */
function sourcesOf(pose: PoseLink, probes: ReadonlyMap<string, NodeProbe>): Set<string> {
  const [origins, paths] = [new Set([pose.origin]), new Set<string>()];
  // Producers are compiled first, so one pass from the end finds them all.
  for (const [path, probe] of [...probes].reverse()) {
    if (!probe.pose || !origins.has(probe.pose.origin)) continue;
    paths.add(path);
    for (const { origin } of probe.poseInputs.values()) origins.add(origin);
  }
  return paths;
}

/** The range events of a name in the clips that a pose is made from, at any depth. */
export function findWindows(node: NodeBuilder, pose: PoseLink, name: string): WarpWindow[] {
  const clips: PreparedClip[] = [];
  for (let clip = lastPreparedClip.get(node.world); clip; clip = clip.before) clips.push(clip);
  const sources = clips[0] && sourcesOf(pose, clips[0].registry.probes);
  const feeds = (path: string) =>
    path.split("/").some((_, last, names) => sources?.has(names.slice(0, last + 1).join("/")));
  return clips.flatMap(({ player, events }) =>
    events.flatMap(({ source, start, end = start }) =>
      source.name === name && end > start && feeds(source.node) ? new WarpWindow(player, start, end) : [],
    ),
  );
}
