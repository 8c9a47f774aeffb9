import type { PhaseRange, PoseLink, Timing } from "./pose-link.ts";
import { DT, EPSILON, type State } from "../state/state.ts";

/** Phases this near are the same phase: sums of steps miss a cycle's end by a rounding error. */
const PHASE_TOLERANCE = 1e-10;
/** Keeps the laps of any step countable in a float64. */
const LONGEST_STEP = 2 ** 40;

export type Clock = PhaseRange & Pick<Timing, "duration" | "speed" | "phase" | "loops">;

/**
 * Sets the range that a clock plays by itself in this update. The rare case calls nothing: V8 would be slow to optimise
 * a function that runs once a lap, and until then it makes garbage.
 */
export function runFreely(state: State, clock: Clock): void {
  const duration = state[clock.duration];
  const from = state[clock.phase];
  const step = duration > EPSILON && state[DT] > 0 ? (state[DT] * state[clock.speed]) / duration : 0;
  let to = from + step;
  if (!(to >= PHASE_TOLERANCE && to <= 1 - PHASE_TOLERANCE)) {
    to = from + Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, step));
    if (state[clock.loops] === 0) to = Math.max(0, Math.min(1, to));
    if (Math.abs(to - Math.round(to)) < PHASE_TOLERANCE) to = Math.round(to);
  }
  state[clock.from] = from;
  state[clock.to] = to;
  state[clock.wraps] = state[clock.loops];
}

/** Joins a dictated range to where the clock is, when only rounding parts them, so no event is doubled or lost. */
export function joinRange(state: State, clock: Clock): void {
  const gap = state[clock.from] - state[clock.phase];
  const laps = state[clock.wraps] === 0 || state[clock.phase] === 1 ? 0 : Math.round(gap);
  if (Math.abs(gap - laps) < PHASE_TOLERANCE) {
    state[clock.to] = state[clock.to] === state[clock.from] ? state[clock.phase] : state[clock.to] - laps;
    state[clock.from] = state[clock.phase];
  }
  const whole = Math.round(state[clock.to]);
  if (Math.abs(state[clock.to] - whole) < PHASE_TOLERANCE) state[clock.to] = whole;
}

/** Settles the range that a pose plays in this update: the dictated one if it follows, else its own clock's. */
export function settleRange(state: State, pose: PoseLink): void {
  if (state[pose.synced] === 0 || state[pose.follows] === 0) runFreely(state, pose);
  else joinRange(state, pose);
}

/** Moves a clock's phase to the end of its settled range. */
export function finishRange(state: State, clock: Clock): void {
  const to = state[clock.to];
  state[clock.phase] = to >= 0 && (to < 1 || (to === 1 && state[clock.wraps] === 0)) ? to : to - Math.floor(to);
}

/** Whether a settled range plays through the end of a cycle. Backward from phase 0, that end is a whole lap away. */
export function passesEnd(state: State, range: PhaseRange): boolean {
  const from = state[range.from];
  const to = state[range.to];
  return to > from ? Math.floor(to) > Math.floor(from) : Math.ceil(to) < Math.ceil(from);
}

/** Whether the part of its cycle that a clock has played is 1 less its phase. A loop at phase 0 has played nothing. */
export function countsDown(state: State, clock: Clock): boolean {
  return state[clock.speed] < 0 && (state[clock.phase] > 0 || state[clock.loops] === 0);
}

/**
 * The `advance` step of a node that owns a clock. It moves the output's phase by its duration and speed, or as a
 * consumer that syncs it dictates, and leaves the range that was played in the output's `from` and `to`.
 */
export function advanceClock(state: State, pose: PoseLink): void {
  settleRange(state, pose);
  finishRange(state, pose);
}
