import type { Address } from "../../pose/heap.ts";
import { type Slot, type State, type StateLayout, type Step, TICK } from "../state/state.ts";

/** The phases that an update plays between. */
export interface PhaseRange {
  readonly from: Slot;
  /** Lies outside 0 to 1 when the step wraps. */
  readonly to: Slot;
  /** 1 if reaching phase 1 means starting again at 0. */
  readonly wraps: Slot;
}

/** What a consumer asks of a pose. It is handed downward, in `advance`. */
export interface Request extends PhaseRange {
  /** The update that it was last asked in. A pose that is not asked for is paused. */
  readonly tick: Slot;
  /** Its share of the character's pose. At 0 it advances, but is not sampled and fires no event. */
  readonly weight: Slot;
  /** Its share of its consumer's pose. */
  readonly share: Slot;
  /** 1 if its events pass the filters above it. */
  readonly emits: Slot;
  /** 1 if the consumer dictates the range; else the pose fills it in from its own clock. */
  readonly synced: Slot;
}

/** Something under way that the game has heard of, and must hear the end of. */
export interface Activity {
  readonly request: Request;
  /** How many states are around it. */
  readonly depth: number;
  /** Ends it, when its branch pauses or a state around it is left. It may be called when nothing is under way. */
  readonly stop: Step;
  /** A machine's `stopPaused`, for its active states. Those that it has left were stopped then. */
  readonly stopPausedInside: Step | undefined;
}

/** What a pose tells its consumers of its clock. It is gathered upward, in `measure`. */
export interface Timing {
  /** Seconds per cycle at speed 1; 0 for a still pose. */
  readonly duration: Slot;
  readonly speed: Slot;
  /** How much of its cycle has been played, from 0 to 1. */
  readonly phase: Slot;
  readonly loops: Slot;
  /** 1 if it will play a range that is dictated to it. */
  readonly follows: Slot;
  /** The slot of its marker table, or 0. See `markers.ts`. */
  readonly markers: Slot;
}

/** A full pose places every joint. An additive one is a difference, to add to another pose. */
export type PoseKind = "full" | "additive";

/** Marks a pose as additive. */
export interface Delta {
  /** Call it while compiling, for a buffer that holds the pose which the delta is a difference from. */
  reference(): Address;
}

/** Both ends of a pose wire see it as this. */
export interface PoseLink extends Request, Timing {
  /** This update's root motion, returned upward in `collect`. See `root-motion.ts`. */
  readonly travel: Slot;
  /** Where the pose is after its `pose` step. */
  readonly buffer: Address;
  readonly delta: Delta | undefined;
  /**
   * Set for a node that is disabled, unwired or has nothing to play. The bind pose stands in for it, or among additive
   * poses the one that adds nothing. That is settled by the consumer's `poseOutput`, so read `buffer` after it.
   */
  readonly isStandIn: boolean;
  /** @internal The same at every end of one pose's wires, and different for any other pose. */
  readonly origin: Slot;
}

export function allocateRequest(layout: StateLayout): Request {
  const slot = (initial: number) => layout.allocate([initial]);
  return {
    tick: slot(-1),
    weight: slot(0),
    share: slot(1),
    emits: slot(0),
    synced: slot(0),
    from: slot(0),
    to: slot(0),
    wraps: slot(0),
  };
}

/** @internal Every link is made here, so that they share one shape and reading their fields stays fast. */
export function makeLink(
  request: Request,
  timing: Timing,
  pose: Pick<PoseLink, "travel" | "buffer" | "delta" | "isStandIn" | "origin">,
): PoseLink {
  const { tick, weight, share, emits, synced, from, to, wraps } = request;
  const { duration, speed, phase, loops, follows, markers } = timing;
  const { travel, buffer, delta, isStandIn, origin } = pose;
  // biome-ignore format: the three parts read best as three lines
  return {
    tick, weight, share, emits, synced, from, to, wraps,
    duration, speed, phase, loops, follows, markers,
    travel, buffer, delta, isStandIn, origin,
  };
}

/** The slots of a pose's timing, for a node that passes it on unchanged. */
export function timingOf({ duration, speed, phase, loops, follows, markers }: Timing): Timing {
  return { duration, speed, phase, loops, follows, markers };
}

/** The `delta` of a mix of poses. A stand-in has no say in it. */
export function deltaOfMix(poses: readonly PoseLink[]): Delta | undefined {
  return poses.find(({ isStandIn }) => !isStandIn)?.delta;
}

export function copyTiming(state: State, to: Timing, from: Timing): void {
  state[to.duration] = state[from.duration];
  state[to.speed] = state[from.speed];
  state[to.phase] = state[from.phase];
  state[to.loops] = state[from.loops];
  state[to.follows] = state[from.follows];
  state[to.markers] = state[from.markers];
}

export function isAsked(state: State, request: Request): boolean {
  return state[request.tick] === state[TICK];
}

/** Stops the activities that this step did not ask for. */
export function stopPaused(state: State, activities: readonly Activity[]): void {
  for (let index = 0; index < activities.length; index++) {
    const activity = activities[index]!;
    if (isAsked(state, activity.request)) activity.stopPausedInside?.(state);
    else activity.stop(state);
  }
}

/** Whether a pose has weight in this update, and so has been sampled when its consumer's `pose` step runs. */
export function isShown(state: State, request: Request): boolean {
  return state[request.tick] === state[TICK] && state[request.weight] > 0;
}

/** Asks an input to play by its own clock, with a share of its consumer's weight and its events let through or not. */
export function ask(state: State, input: Request, consumer: Request, share: Slot, emits: boolean): void {
  const part = state[share];
  state[input.tick] = state[TICK];
  state[input.weight] = state[consumer.weight] * part;
  state[input.share] = part;
  state[input.emits] = emits ? state[consumer.emits] : 0;
  state[input.synced] = 0;
}

export function copyRange(state: State, to: PhaseRange, from: PhaseRange): void {
  state[to.from] = state[from.from];
  state[to.to] = state[from.to];
  state[to.wraps] = state[from.wraps];
}

/** Makes an input play a range. Call it after `ask`. */
export function dictateRange(state: State, input: Request, range: PhaseRange): void {
  state[input.synced] = 1;
  copyRange(state, input, range);
}

/** Hands an input exactly what its consumer was asked. */
export function forwardRequest(state: State, input: Request, consumer: Request): void {
  dictateRange(state, input, consumer);
  state[input.tick] = state[consumer.tick];
  state[input.weight] = state[consumer.weight];
  state[input.emits] = state[consumer.emits];
  state[input.synced] = state[consumer.synced];
}
