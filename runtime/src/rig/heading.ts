// Which way a body faces as it moves. Rotations are in model space, from the body's rest, and angles are in radians.
import { conjugate, multiply } from "./math.ts";
import type { Quaternion } from "./rig.ts";

/** A body that tilts less than this is upright, and its heading is its twist about +Y. */
const UPRIGHT = Math.PI / 3;
/** Past this tilt, a slight lean changes the twist by much more than itself. Upside down there is no twist at all. */
const OVERTURNED = (2 * Math.PI) / 3;
/** A roll that leans also turns about +Y. So much of that is ignored when its whole turns are counted. */
const LEAN_ALLOWANCE = Math.PI / 2;

function twistOf([, y, , w]: Quaternion): number {
  return 2 * Math.atan2(y, w);
}

/** How far a rotation takes +Y from the vertical. */
function tiltOf([x, y, z, w]: Quaternion): number {
  return 2 * Math.atan2(Math.hypot(x, z), Math.hypot(y, w));
}

function nearestTurn(angle: number, near: number): number {
  return angle - 2 * Math.PI * Math.round((angle - near) / (2 * Math.PI));
}

interface Step {
  /** About +Y. */
  readonly turn: number;
  /** About a level axis. */
  readonly tumble: number;
}

export function stepBetween(from: Quaternion, to: Quaternion): Step {
  const change = multiply(to, conjugate(from));
  return { turn: nearestTurn(twistOf(change), 0), tumble: tiltOf(change) };
}

function total(steps: readonly Step[], part: keyof Step): number {
  return steps.reduce((sum, step) => sum + step[part], 0);
}

/**
 * Adds a heading for each step. They follow the body's turning about +Y. What that lacks of the `end` heading, if one
 * is known, is made up while the body tumbles.
 */
function follow(headings: number[], steps: readonly Step[], end: number | undefined): void {
  const start = headings.at(-1)!;
  const [turned, tumbled] = [total(steps, "turn"), total(steps, "tumble")];
  const surelyTurned = Math.sign(turned) * Math.max(0, Math.abs(turned) - LEAN_ALLOWANCE);
  const last = end === undefined ? start + turned : nearestTurn(end, start + surelyTurned);
  const lackPerTumble = tumbled > 0 ? (last - start - turned) / tumbled : 0;
  for (const { turn, tumble } of steps.slice(0, -1)) headings.push(headings.at(-1)! + turn + lackPerTumble * tumble);
  headings.push(last);
}

/**
 * The heading at each of a run of rotations, never wrapped. It is the twist wherever the body is upright, and also at
 * the ends of a clip that starts or ends lying down, so that the next clip takes over at the same heading.
 */
export function headingsOf(rotations: readonly Quaternion[]): number[] {
  const last = rotations.length - 1;
  const steps = rotations.slice(1).map((rotation, key) => stepBetween(rotations[key]!, rotation));
  const known = [...rotations.keys()].filter(
    (key) => tiltOf(rotations[key]!) < (key === 0 || key === last ? OVERTURNED : UPRIGHT),
  );

  const first = known[0];
  const start = first === undefined ? 0 : twistOf(rotations[first]!) - total(steps.slice(0, first), "turn");
  const headings = [nearestTurn(start, 0)];
  for (const key of known) {
    const between = steps.slice(headings.length - 1, key);
    const twist = twistOf(rotations[key]!);
    if (between.length === 1) headings.push(nearestTurn(twist, headings.at(-1)!));
    else if (between.length > 1) follow(headings, between, twist);
  }
  if (headings.length > last) return headings;

  // A clip that ends overturned much as it began, such as a held handstand, must not drift as it loops.
  const whole = stepBetween(rotations[0]!, rotations[last]!);
  follow(headings, steps.slice(headings.length - 1), whole.tumble < UPRIGHT ? headings[0]! + whole.turn : undefined);
  return headings;
}
