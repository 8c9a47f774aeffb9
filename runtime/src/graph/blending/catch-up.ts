import type { PoseLink } from "../playback/pose-link.ts";
import { EPSILON, type State, TICK } from "../state/state.ts";

/** A pose that is out of step plays this much faster or slower, so it is back in step within a cycle. */
const MOST_CORRECTION = 0.5;
/** Less than this is rounding. */
const SMALLEST_GAP = 1e-9;

/** Whether a pose had weight in the update before. Call it before the pose is asked again. */
export function wasShown(state: State, pose: PoseLink): boolean {
  return state[pose.tick] === state[TICK] - 1 && state[pose.weight] > 0;
}

/**
 * Makes a looping range that was dictated to a pose start where the pose is, and close the gap by degrees. A leader's
 * phase can change while its pose does not, as when a Blend N or a machine moves on to another clip's clock.
 */
export function catchUp(state: State, pose: PoseLink, leader: PoseLink): void {
  const apart = state[pose.from] - state[pose.phase];
  const gap = apart - Math.round(apart);
  if (Math.abs(gap) < SMALLEST_GAP || state[pose.synced] === 0 || state[pose.wraps] === 0) return;
  // A leader that is still or scrubbed has no tempo to catch up at, and takes its follower along.
  const isScrubbed = state[leader.follows] === 0 && state[leader.speed] === 0;
  if (isScrubbed || state[leader.duration] <= EPSILON || state[pose.duration] <= EPSILON) return;
  const step = state[pose.to] - state[pose.from];
  const most = Math.abs(step) * MOST_CORRECTION;
  state[pose.from] = state[pose.phase];
  state[pose.to] = state[pose.phase] + step + Math.max(-most, Math.min(most, gap));
}
