// One step's root motion is in seven slots: x, y, z, then y and w of a quaternion that turns about +Y, then
// `LEAP` and `LIFT`. Height comes in three parts, since a fade must treat them differently: y is a loop's steady climb.
import { PATH_STRIDE, type RootPath } from "../../rig/clips/root-path.ts";
import type { PhaseRange } from "./pose-link.ts";
import type { Slot, State } from "../state/state.ts";

/** What the slots of a root motion start as: `node.slot(...NO_ROOT_MOTION)`. */
export const NO_ROOT_MOTION: readonly number[] = [0, 0, 0, 0, 1, 0, 0];
export const TURN_Y = 3;
export const TURN_W = 4;
/** What a one-shot gained in this step toward the height that it ends at. A fade keeps all of it, or a jump would land off its mark. */
export const LEAP = 5;
/** How far a jump is above all that. It is a height and not a step, so no change of weight makes it drift. */
export const LIFT = 6;

export function clearRootMotion(state: State, out: Slot): void {
  state[out] = state[out + 1] = state[out + 2] = state[out + TURN_Y] = state[out + LEAP] = state[out + LIFT] = 0;
  state[out + TURN_W] = 1;
}

export function copyRootMotion(state: State, out: Slot, from: Slot): void {
  state[out] = state[from];
  state[out + 1] = state[from + 1]!;
  state[out + 2] = state[from + 2]!;
  state[out + TURN_Y] = state[from + TURN_Y]!;
  state[out + TURN_W] = state[from + TURN_W]!;
  state[out + LEAP] = state[from + LEAP]!;
  state[out + LIFT] = state[from + LIFT]!;
}

function normalizeTurn(state: State, out: Slot): void {
  const y = state[out + TURN_Y]!;
  const w = state[out + TURN_W]!;
  const length = Math.sqrt(y * y + w * w);
  state[out + TURN_Y] = y / length;
  state[out + TURN_W] = w / length;
}

/** Lerps the movement and nlerps the turn. `out` may be `a` or `b`. */
export function mixRootMotion(state: State, out: Slot, a: Slot, b: Slot, weight: Slot): void {
  const take = state[weight];
  const opposed = state[a + TURN_Y]! * state[b + TURN_Y]! + state[a + TURN_W]! * state[b + TURN_W]! < 0;
  for (let part = 0; part <= LIFT; part++) {
    const isFlipped = opposed && (part === TURN_Y || part === TURN_W);
    state[out + part] = state[a + part]! * (1 - take) + state[b + part]! * (isFlipped ? -take : take);
  }
  normalizeTurn(state, out);
}

/**
 * Fades `out` toward `target`, by the weight's mean over the step and its value at the step's end.
 * With `keepsLeaps`, the one-shots of both sides climb in full.
 */
export function fadeRootMotion(
  state: State,
  out: Slot,
  target: Slot,
  mean: Slot,
  end: Slot,
  keepsLeaps: boolean,
): void {
  const leap = state[out + LEAP]! + state[target + LEAP]!;
  const lift = state[out + LIFT]! * (1 - state[end]) + state[target + LIFT]! * state[end];
  mixRootMotion(state, out, out, target, mean);
  if (keepsLeaps) state[out + LEAP] = leap;
  state[out + LIFT] = lift;
}

/** `base + weight × delta`. `out` may be `base`. */
export function addRootMotion(state: State, out: Slot, base: Slot, delta: Slot, weight: Slot): void {
  const take = state[weight];
  for (let axis = 0; axis < 3; axis++) state[out + axis] = state[base + axis]! + state[delta + axis]! * take;
  for (let part = LEAP; part <= LIFT; part++) state[out + part] = state[base + part]! + state[delta + part]! * take;
  const signed = state[delta + TURN_W]! < 0 ? -take : take;
  const deltaY = state[delta + TURN_Y]! * signed;
  const deltaW = state[delta + TURN_W]! * signed + 1 - take;
  const baseY = state[base + TURN_Y]!;
  const baseW = state[base + TURN_W]!;
  state[out + TURN_Y] = baseY * deltaW + baseW * deltaY;
  state[out + TURN_W] = baseW * deltaW - baseY * deltaY;
  normalizeTurn(state, out);
}

export function mirrorRootMotion(state: State, out: Slot, from: Slot): void {
  copyRootMotion(state, out, from);
  state[out] = 0 - state[out];
  state[out + TURN_Y] = 0 - state[out + TURN_Y]!;
}

/** Adds a weighted part to a sum that starts as all zeros. `finishRootMotionSum` completes it. */
export function addToRootMotionSum(state: State, sum: Slot, part: Slot, weight: Slot): void {
  const take = state[weight];
  const y = state[part + TURN_Y]! * take;
  const w = state[part + TURN_W]! * take;
  const sign = state[sum + TURN_Y]! * y + state[sum + TURN_W]! * w < 0 ? -1 : 1;
  state[sum] += state[part] * take;
  state[sum + 1]! += state[part + 1]! * take;
  state[sum + 2]! += state[part + 2]! * take;
  state[sum + TURN_Y]! += sign * y;
  state[sum + TURN_W]! += sign * w;
  state[sum + LEAP]! += state[part + LEAP]! * take;
  state[sum + LIFT]! += state[part + LIFT]! * take;
}

export function startRootMotionSum(state: State, sum: Slot): void {
  clearRootMotion(state, sum);
  state[sum + TURN_W] = 0;
}

export { normalizeTurn as finishRootMotionSum };

export function scaleRootMotion(state: State, out: Slot, factor: Slot): void {
  const scale = state[factor];
  for (let axis = 0; axis < 3; axis++) state[out + axis] = state[out + axis]! * scale;
  state[out + LEAP]! *= scale;
  state[out + LIFT]! *= scale;
  const halfTurn = Math.atan2(state[out + TURN_Y]!, state[out + TURN_W]!) * scale;
  state[out + TURN_Y] = Math.sin(halfTurn);
  state[out + TURN_W] = Math.cos(halfTurn);
}

/** A path that is only a straight line over the ground at one speed, as the ground that a cycle covers. */
export interface Stride {
  readonly x: number;
  readonly z: number;
}

/** As a share of a path's length: float32 keys and times miss a straight line by this much. */
const KEY_NOISE = 2e-6;

/** Undefined for a path that turns, climbs, bends or changes speed. With no path, the stride has no length. */
export function strideOf(path: RootPath = new Float64Array(PATH_STRIDE)): Stride | undefined {
  const [x, z] = [path.at(-4)! - path[1]!, path.at(-2)! - path[3]!];
  for (let key = 0; key < path.length; key += PATH_STRIDE) {
    const off = (part: number, whole: number) => path[key + part]! - path[part]! - path[key]! * whole;
    if (path[key + 4] !== 0 || off(2, 0) !== 0 || Math.hypot(off(1, x), off(3, z)) > KEY_NOISE * Math.hypot(x, z))
      return undefined;
  }
  return { x, z };
}

/** As `addToRootMotionSum`, for a stride over a range. */
export function addStrideToSum(state: State, sum: Slot, stride: Stride, played: PhaseRange, weight: Slot): void {
  const take = state[weight];
  const cycles = (state[played.to] - state[played.from]) * take;
  state[sum] += stride.x * cycles;
  state[sum + 2]! += stride.z * cycles;
  state[sum + TURN_W]! += state[sum + TURN_W]! < 0 ? -take : take;
}

/** Where each of two points on a path is: phase, x, y, z, yaw. Shared, since no call outlives the next. */
const points = new Float64Array(2 * PATH_STRIDE);
const START = 0;
const END = PATH_STRIDE;

/** Fills in the point whose phase, from 0 to 1, is already set. */
function locate(path: RootPath, point: number): void {
  const phase = points[point]!;
  const last = ((path.length / PATH_STRIDE) | 0) - 1;
  // Most keys are evenly spaced, so one guess saves the search.
  let low = Math.max(0, Math.min(last - 1, (phase * last) | 0));
  let high = low + 1;
  if (path[low * PATH_STRIDE]! > phase) low = 0;
  if (path[high * PATH_STRIDE]! <= phase) high = last;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (path[middle * PATH_STRIDE]! <= phase) low = middle;
    else high = middle;
  }
  const key = low * PATH_STRIDE;
  const t = (phase - path[key]!) / (path[key + PATH_STRIDE]! - path[key]!);
  for (let part = 1; part < PATH_STRIDE; part++) {
    points[point + part] = path[key + part]! + (path[key + PATH_STRIDE + part]! - path[key + part]!) * t;
  }
}

/**
 * Moves the end point on by the whole laps in its phase field, each starting where the last one ended. A lap moves a
 * point p to R·p + d, so n laps move it to Rⁿ·p + (1 + R + … + Rⁿ⁻¹)·d, and that sum has a closed form.
 */
function addLaps(path: RootPath): void {
  const laps = points[END]!;
  const last = path.length - PATH_STRIDE;
  const turn = path[last + 4]! - path[4]!;
  const dx = path[last + 1]! - (path[1]! * Math.cos(turn) + path[3]! * Math.sin(turn));
  const dz = path[last + 3]! - (path[3]! * Math.cos(turn) - path[1]! * Math.sin(turn));
  const half = turn / 2 - Math.PI * Math.round(turn / (2 * Math.PI));
  const length = Math.abs(half) < 1e-12 ? laps : Math.sin(laps * half) / Math.sin(half);
  const sumCosine = length * Math.cos((laps - 1) * half);
  const sumSine = length * Math.sin((laps - 1) * half);
  const cosine = Math.cos(laps * turn);
  const sine = Math.sin(laps * turn);
  const x = points[END + 1]!;
  const z = points[END + 3]!;
  points[END + 1] = x * cosine + z * sine + dx * sumCosine + dz * sumSine;
  points[END + 2] = points[END + 2]! + laps * (path[last + 2]! - path[2]!);
  points[END + 3] = z * cosine - x * sine + dz * sumCosine - dx * sumSine;
  points[END + 4] = points[END + 4]! + laps * turn;
}

/** The root motion between two phases, any number of laps apart, in the character's frame at the first. */
export function rootMotionAlong(state: State, out: Slot, path: RootPath, played: PhaseRange, reverse: boolean): void {
  const { from, to } = played;
  const start = reverse ? 1 - state[from] : state[from];
  const end = reverse ? 1 - state[to] : state[to];
  const laps = end === 1 ? 0 : Math.floor(end);
  points[START] = start;
  points[END] = end - laps;
  locate(path, START);
  locate(path, END);
  const climb = path[path.length - PATH_STRIDE + 2]! - path[2]!;
  const loops = state[played.wraps] !== 0;
  const height = points[END + 2]! - path[2]!;
  const lowest = Math.min(0, climb);
  const highest = Math.max(0, climb);
  const ground = loops ? climb * points[END]! : Math.max(lowest, Math.min(highest, height));
  state[out + LIFT] = height - ground;
  if (laps !== 0) {
    points[END] = laps;
    addLaps(path);
  }
  const x = points[END + 1]! - points[START + 1]!;
  const z = points[END + 3]! - points[START + 3]!;
  const heading = points[START + 4]!;
  const halfTurn = (points[END + 4]! - heading) / 2;
  const cosine = heading === 0 ? 1 : Math.cos(heading);
  const sine = heading === 0 ? 0 : Math.sin(heading);
  state[out] = x * cosine - z * sine;
  state[out + 1] = loops ? climb * (end - start) : 0;
  state[out + LEAP] = loops ? 0 : ground - Math.max(lowest, Math.min(highest, points[START + 2]! - path[2]!));
  state[out + 2] = z * cosine + x * sine;
  state[out + TURN_Y] = halfTurn === 0 ? 0 : Math.sin(halfTurn);
  state[out + TURN_W] = halfTurn === 0 ? 1 : Math.cos(halfTurn);
}

/** Adds a step's turn and level movement. It starts where those before it ended, and faces the way they turned. */
export function followOnGround(state: State, total: Slot, step: Slot): void {
  const y = state[total + TURN_Y]!;
  const w = state[total + TURN_W]!;
  const cosine = 1 - 2 * y * y;
  const sine = 2 * y * w;
  state[total] += state[step] * cosine + state[step + 2]! * sine;
  state[total + 2]! += state[step + 2]! * cosine - state[step] * sine;
  state[total + TURN_Y] = y * state[step + TURN_W]! + w * state[step + TURN_Y]!;
  state[total + TURN_W] = w * state[step + TURN_W]! - y * state[step + TURN_Y]!;
}
