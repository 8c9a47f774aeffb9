// A turn is the child's frame in the parent's. A range is the tangent of half of each limit.
import { Quat, Real, type Vec } from "../nodes/controllers/kit/geometry.ts";

/** In radians. A joint may be shown this far past its limits, since an engine leaves it there under a load. */
const LEAST_SLACK = (2 * Math.PI) / 180;

const allowed = /* @__PURE__ */ new Quat();
const share = /* @__PURE__ */ new Real();

/** Brings a turn within a range, with w > 0. */
export function clampTurn(turn: Quat, { x, y, z }: Vec): Quat {
  const w = (turn.w < 0 ? -1 : 1) * Math.max(1e-6, Math.abs(turn.w));
  turn.x = Math.max(-x, Math.min(x, turn.x / w));
  turn.y = Math.max(-y, Math.min(y, turn.y / w));
  turn.z = Math.max(-z, Math.min(z, turn.z / w));
  turn.w = 1;
  return turn.normalize();
}

/**
 * Stops a turn at `slack` radians past a range, and returns whether that changed it. The slack shrinks as the turn comes
 * back, so a joint that the animation handed over from outside its limits does not snap to them.
 */
export function holdTurn(turn: Quat, range: Vec, slack: Real): boolean {
  const w = Math.abs(turn.w);
  if (Math.abs(turn.x) <= range.x * w && Math.abs(turn.y) <= range.y * w && Math.abs(turn.z) <= range.z * w) {
    slack.value = LEAST_SLACK;
    return false;
  }
  clampTurn(allowed.copy(turn), range);
  const cosine = turn.x * allowed.x + turn.y * allowed.y + turn.z * allowed.z + turn.w * allowed.w;
  const past = 2 * Math.acos(Math.min(1, Math.abs(cosine)));
  slack.value = Math.max(LEAST_SLACK, Math.min(slack.value, past));
  if (!(past > slack.value)) return false;
  share.value = slack.value / past;
  turn.slerp(allowed, turn, share);
  return true;
}
