// An update is cut into steps at the moments when a clock starts a transition, so that the result does not depend on
// where the frames fall. Each step foresees the next such moment. Most updates are a single step.
import { countsDown } from "./clock.ts";
import type { PoseLink } from "./pose-link.ts";
import {
  DT,
  EPSILON,
  FOLLOW_UP,
  HORIZON,
  LEFT_OVER,
  NEVER,
  ON_CLOCK,
  SETTLING,
  type Slot,
  type State,
  type Step,
} from "../state/state.ts";

/** Sums of steps miss a round time by this many seconds at most. */
export const TIME_TOLERANCE = 1e-4;
/** The last step up to a foreseen moment is this short, so that its root motion tells the velocity at that moment. */
const APPROACH = 2.5 * TIME_TOLERANCE;
/** These bound the cost of a huge update, and of a ring of instant transitions. */
const MOST_STEPS = 256;
const MOST_FOLLOW_UPS = 8;

function settle(state: State, step: Step): void {
  state[DT] = state[ON_CLOCK] = 0;
  state[SETTLING] = 1;
  state[HORIZON] = NEVER;
  step(state);
  state[SETTLING] = 0;
}

/** Runs the update whose length is in `DT`. With `looksAhead`, a step of no length first brings the horizon up to date. */
export function runInSteps(state: State, step: Step, looksAhead: boolean): void {
  const seconds = state[DT];
  if (looksAhead) settle(state, step);
  let left = seconds > 0 ? seconds + state[LEFT_OVER] : 0;
  let steps = 0;
  do {
    const horizon = state[HORIZON];
    const isNear = left > 0 && horizon < left + TIME_TOLERANCE && steps++ < MOST_STEPS;
    const arrives = isNear && horizon < 2 * APPROACH;
    state[DT] = arrives ? horizon : isNear ? horizon - APPROACH : Math.max(0, left);
    state[ON_CLOCK] = arrives ? 1 : 0;
    left -= state[DT];
    for (let followUps = 0; followUps <= MOST_FOLLOW_UPS; followUps++) {
      state[HORIZON] = NEVER;
      state[FOLLOW_UP] = 0;
      step(state);
      state[DT] = 0;
      if (state[FOLLOW_UP] === 0) break;
    }
    // A ring has used up the steps. One in which nothing starts gives the state that it stopped in its weights.
    if (state[FOLLOW_UP] !== 0) settle(state, step);
  } while (left > TIME_TOLERANCE);
  if (seconds > 0) state[LEFT_OVER] = left;
  state[DT] = seconds;
}

/** Ends the next step where a pose has played the share of its cycle that is in a slot, or else at the cycle's end. */
export function foreseeShare(state: State, pose: PoseLink, share: Slot): void {
  const duration = state[pose.duration];
  if (duration <= EPSILON) return;
  const isDriven = state[pose.synced] !== 0 && state[pose.follows] !== 0 && state[DT] > 0;
  const rate = Math.abs(isDriven ? (state[pose.to] - state[pose.from]) / state[DT] : state[pose.speed] / duration);
  const played = countsDown(state, pose) ? 1 - state[pose.phase] : state[pose.phase];
  const ahead = (state[share] - played > EPSILON ? Math.min(1, state[share]) : 1) - played;
  if (ahead > EPSILON && ahead / rate < state[HORIZON]) state[HORIZON] = ahead / rate;
}
