import type { Address } from "../pose/heap.ts";
import { DT, EPSILON, type Slot, type State, type StateLayout, TICK } from "./state.ts";

/** What a consumer asks of a pose. It is handed downward, in `advance`. */
export interface Request {
  /** The update that it was last asked in. A pose that is not asked for is paused. */
  readonly tick: Slot;
  /** Its share of the character's pose. At 0 it advances, but is not sampled and fires no event. */
  readonly weight: Slot;
  /** 1 if its events pass the filters above it. */
  readonly emits: Slot;
  /** 1 if the consumer dictates the range below; else the pose fills it in from its own clock. */
  readonly synced: Slot;
  /** The phases that this update plays between. `to` lies outside 0 to 1 when the step wraps. */
  readonly from: Slot;
  readonly to: Slot;
  /** 1 if reaching phase 1 means starting again at 0. */
  readonly wraps: Slot;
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
}

/** Both ends of a pose wire see it as this. */
export interface PoseLink extends Request, Timing {
  /** This update's root motion, returned upward in `collect`. See `travel.ts`. */
  readonly travel: Slot;
  /** Where the pose is after its `pose` step. */
  readonly buffer: Address;
}

export function allocateRequest(layout: StateLayout): Request {
  const slot = (initial: number) => layout.allocate([initial]);
  return {
    tick: slot(-1),
    weight: slot(0),
    emits: slot(0),
    synced: slot(0),
    from: slot(0),
    to: slot(0),
    wraps: slot(0),
  };
}

/** Every link is made here, so that they share one shape and reading their fields stays fast. */
export function makeLink(request: Request, timing: Timing, travel: Slot, buffer: Address): PoseLink {
  const { tick, weight, emits, synced, from, to, wraps } = request;
  const { duration, speed, phase, loops, follows } = timing;
  return { tick, weight, emits, synced, from, to, wraps, duration, speed, phase, loops, follows, travel, buffer };
}

export function timingOf({ duration, speed, phase, loops, follows }: Timing): Timing {
  return { duration, speed, phase, loops, follows };
}

export function isAsked(state: State, request: Request): boolean {
  return state[request.tick] === state[TICK];
}

/** Whether a pose has weight in this update, and so has been sampled when its consumer's `pose` step runs. */
export function isShown(state: State, request: Request): boolean {
  return state[request.tick] === state[TICK] && state[request.weight] > 0;
}

/** Asks an input to play by its own clock, with a share of its consumer's weight and its events let through or not. */
export function ask(state: State, input: Request, consumer: Request, share: Slot, emits: boolean): void {
  state[input.tick] = state[TICK];
  state[input.weight] = state[consumer.weight] * state[share];
  state[input.emits] = emits ? state[consumer.emits] : 0;
  state[input.synced] = 0;
}

/** Makes an input play its consumer's range. Call it after `ask`. */
export function dictateRange(state: State, input: Request, consumer: Request): void {
  state[input.synced] = 1;
  state[input.from] = state[consumer.from];
  state[input.to] = state[consumer.to];
  state[input.wraps] = state[consumer.wraps];
}

/** Hands an input exactly what its consumer was asked. */
export function forwardRequest(state: State, input: Request, consumer: Request): void {
  dictateRange(state, input, consumer);
  state[input.tick] = state[consumer.tick];
  state[input.weight] = state[consumer.weight];
  state[input.emits] = state[consumer.emits];
  state[input.synced] = state[consumer.synced];
}

/** Phases this near are the same phase: sums of steps miss a cycle's end by a rounding error. */
export const PHASE_TOLERANCE = 1e-10;
/** Keeps the laps of any step countable in a float64. */
const LONGEST_STEP = 2 ** 40;

/** Settles the range that a pose plays in this update: the dictated one if it follows, else its own clock's. */
export function settleRange(state: State, pose: PoseLink): void {
  const phase = state[pose.phase];
  if (state[pose.synced] === 0 || state[pose.follows] === 0) {
    const duration = state[pose.duration];
    const step = duration > EPSILON && state[DT] > 0 ? (state[DT] * state[pose.speed]) / duration : 0;
    const to = phase + Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, step));
    state[pose.from] = phase;
    state[pose.to] = state[pose.loops] === 0 ? Math.max(0, Math.min(1, to)) : to;
    state[pose.wraps] = state[pose.loops];
  }
  const whole = Math.round(state[pose.to]);
  if (Math.abs(state[pose.to] - whole) < PHASE_TOLERANCE) state[pose.to] = whole;
}

/** For a node that owns a clock: settles its range and moves its phase to the end of it. */
export function advanceClock(state: State, pose: PoseLink): void {
  settleRange(state, pose);
  const to = state[pose.to];
  state[pose.phase] = state[pose.wraps] === 0 && to >= 0 && to <= 1 ? to : to - Math.floor(to);
}
