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

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function stepsOf(rotations: readonly Quaternion[]): Step[] {
  return rotations.slice(1).map((rotation, key) => stepBetween(rotations[key]!, rotation));
}

/**
 * The turn of each step, which is the body's turning about +Y. If the `whole` turn is known, give or take full circles,
 * what is lacking of it is made up while the body tumbles.
 */
function followedTurns(steps: readonly Step[], whole: number | undefined): number[] {
  const [turned, tumbled] = [sum(steps.map(({ turn }) => turn)), sum(steps.map(({ tumble }) => tumble))];
  const surelyTurned = Math.sign(turned) * Math.max(0, Math.abs(turned) - LEAN_ALLOWANCE);
  const lack = whole === undefined || tumbled === 0 ? 0 : (nearestTurn(whole, surelyTurned) - turned) / tumbled;
  return steps.map(({ turn, tumble }) => turn + lack * tumble);
}

/** The turn of each step between two rotations whose twists are their headings. */
function turnsAcross(rotations: readonly Quaternion[]): number[] {
  const twists = rotations.map(twistOf);
  const twisted = twists.slice(1).map((twist, key) => nearestTurn(twist - twists[key]!, 0));
  if (twisted.length === 1) return twisted;
  const followed = followedTurns(stepsOf(rotations), sum(twisted));
  if (rotations.some((rotation) => tiltOf(rotation) > OVERTURNED)) return followed;
  // The twist is steadier for hips that swing in a crawl, but goes full circle for a body that rolls like a log.
  return sum(twisted.map(Math.abs)) <= sum(followed.map(Math.abs)) ? twisted : followed;
}

/**
 * The heading at each of a run of rotations, never wrapped. It is the twist wherever the body is upright, and also at
 * the ends of a clip that starts or ends lying down, so that the next clip takes over at the same heading.
 */
export function headingsOf(rotations: readonly Quaternion[]): number[] {
  const end = rotations.length - 1;
  const known = [...rotations.keys()].filter(
    (key) => tiltOf(rotations[key]!) < (key === 0 || key === end ? OVERTURNED : UPRIGHT),
  );
  const [first, last] = [known.at(0) ?? 0, known.at(-1) ?? 0];
  const leadIn = followedTurns(stepsOf(rotations.slice(0, first + 1)), undefined);
  const turns = [...leadIn, ...known.slice(1).flatMap((key, at) => turnsAcross(rotations.slice(known[at], key + 1)))];

  // A clip that ends overturned much as it began, such as a held handstand, must not drift as it loops.
  const { turn, tumble } = stepBetween(rotations[0]!, rotations[end]!);
  const leadOut = followedTurns(stepsOf(rotations.slice(last)), tumble < UPRIGHT ? turn - sum(turns) : undefined);

  let heading = known.length > 0 ? nearestTurn(twistOf(rotations[first]!) - sum(leadIn), 0) : 0;
  return [heading, ...[...turns, ...leadOut].map((each) => (heading += each))];
}
