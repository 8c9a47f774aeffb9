// Which way a body faces as it moves. Rotations are in model space, from the body's rest, and angles are in radians.
import { type Column, conjugateAll, minusAll, multiplyAll, plusAll, sumOf } from "./columns.ts";

/** A body that tilts less than this is upright, and its heading is its twist about +Y. */
const UPRIGHT = Math.PI / 3;
/** Past this tilt, a slight lean changes the twist by much more than itself. Upside down there is no twist at all. */
const OVERTURNED = (2 * Math.PI) / 3;
/** A roll that leans also turns about +Y. So much of that is ignored when its whole turns are counted. */
const LEAN_ALLOWANCE = Math.PI / 2;

function twistsOf(rotations: Column): Column {
  const twists = new Float64Array(rotations.length / 4);
  for (let key = 0; key < twists.length; key++)
    twists[key] = 2 * Math.atan2(rotations[4 * key + 1]!, rotations[4 * key + 3]!);
  return twists;
}

/** How far each rotation takes +Y from the vertical. */
export function tiltsOf(q: Column): Column {
  const tilts = new Float64Array(q.length / 4);
  for (let at = 0; at < q.length; at += 4)
    tilts[at / 4] =
      2 * Math.atan2(Math.sqrt(q[at]! ** 2 + q[at + 2]! ** 2), Math.sqrt(q[at + 1]! ** 2 + q[at + 3]! ** 2));
  return tilts;
}

export function nearestTurn(angle: number, near: number): number {
  return angle - 2 * Math.PI * Math.round((angle - near) / (2 * Math.PI));
}

function shortest(angle: number): number {
  return nearestTurn(angle, 0);
}

/** The change from each rotation to the next. Its twist is a turn about +Y, and its tilt a tumble about a level axis. */
export function stepsOf(rotations: Column): Column {
  const steps = new Float64Array(rotations.length - 4);
  return multiplyAll(rotations.subarray(4), conjugateAll(rotations), steps);
}

/**
 * The turn of each step, which is the body's turning about +Y. If the `whole` turn is known, give or take full circles,
 * what is lacking of it is made up while the body tumbles.
 */
function followedTurns(rotations: Column, whole?: number): Column {
  const steps = stepsOf(rotations);
  const [turns, tumbles] = [twistsOf(steps).map(shortest), tiltsOf(steps)];
  const [turned, tumbled] = [sumOf(turns), sumOf(tumbles)];
  const surelyTurned = Math.sign(turned) * Math.max(0, Math.abs(turned) - LEAN_ALLOWANCE);
  const lack = whole === undefined || tumbled === 0 ? 0 : (nearestTurn(whole, surelyTurned) - turned) / tumbled;
  return plusAll(turns, tumbles, lack);
}

/** The turn of each step between two rotations whose twists are their headings. `twisted` is how the twist changes. */
function turnsAcross(rotations: Column, twisted: Column): Column {
  const followed = followedTurns(rotations, sumOf(twisted));
  if (tiltsOf(rotations).some((tilt) => tilt > OVERTURNED)) return followed;
  // The twist is steadier for hips that swing in a crawl, but goes full circle for a body that rolls like a log.
  return sumOf(twisted.map(Math.abs)) <= sumOf(followed.map(Math.abs)) ? twisted : followed;
}

/** 1 for each key whose twist is its heading. */
function uprightKeys(tilts: Column): Uint8Array {
  const known = new Uint8Array(tilts.length);
  for (let key = 0, end = tilts.length - 1; key <= end; key++)
    known[key] = tilts[key]! < (key === 0 || key === end ? OVERTURNED : UPRIGHT) ? 1 : 0;
  return known;
}

function runningSums(first: number, steps: Column): Column {
  const sums = new Float64Array(steps.length + 1).fill(first);
  for (let key = 0; key < steps.length; key++) sums[key + 1] = sums[key]! + steps[key]!;
  return sums;
}

/**
 * The heading at each of a run of rotations, never wrapped. It is the twist wherever the body is upright, and also at
 * the ends of a clip that starts or ends lying down, so that the next clip takes over at the same heading.
 */
export function headingsOf(rotations: Column): Column {
  const run = (from: number, to: number) => rotations.subarray(4 * from, 4 * to + 4);
  const [twists, known] = [twistsOf(rotations), uprightKeys(tiltsOf(rotations))];
  const [first, last, end] = [Math.max(0, known.indexOf(1)), Math.max(0, known.lastIndexOf(1)), known.length - 1];
  const turns = minusAll(twists.subarray(1), twists.subarray(0, -1)).map(shortest);
  turns.set(followedTurns(run(0, first)));
  for (let to = first, from; (from = known.indexOf(0, to) - 1) >= 0 && from < last; ) {
    to = known.indexOf(1, from + 1);
    turns.set(turnsAcross(run(from, to), turns.subarray(from, to)), from);
  }

  // A clip that ends overturned much as it began, such as a held handstand, must not drift as it loops.
  const whole = multiplyAll(run(end, end), conjugateAll(run(0, 0)));
  const left = shortest(twistsOf(whole)[0]!) - sumOf(turns.subarray(0, last));
  turns.set(followedTurns(run(last, end), tiltsOf(whole)[0]! < UPRIGHT ? left : undefined), last);
  return runningSums(known[first] ? shortest(twists[first]! - sumOf(turns.subarray(0, first))) : 0, turns);
}
