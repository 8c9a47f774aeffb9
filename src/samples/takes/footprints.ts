import { MathUtils, Vector3 } from "three";
import { curve, type Key } from "../motion/curves.ts";
import { SIDES, type Side, sideSign, turn } from "../skeleton.ts";
import { type Path, type PathPoint, running, seenFrom } from "./path.ts";
import { framesIn, valueAt } from "./signals.ts";

/** A foot's stay on the floor, from the frame on which it lands to the one on which it lifts. */
export interface Plant {
  /** Under the ankle of the flat foot. */
  readonly place: Vector3;
  /** Degrees to the left. */
  readonly yaw: number;
  readonly land: number;
  readonly lift: number;
}

export type Plants = Readonly<Record<Side, readonly Plant[]>>;

type Timing = Pick<Plant, "land" | "lift">;

// biome-ignore format: a row of keys
const STEPS_PER_SECOND: readonly Key[] = [[0, 2.1], [0.6, 1.5], [1.4, 1.875], [1.8, 2.1], [2.6, 2.6], [4, 2.8]];
/** By speed, the share of a stride that a foot spends on the floor. */
// biome-ignore format: a row of keys
const STANCE: readonly Key[] = [[0.6, 0.63], [1.4, 0.57], [1.8, 0.54], [2.6, 0.34], [4, 0.26]];
/** By speed, from the path to each ankle. */
// biome-ignore format: a row of keys
const TRACK: readonly Key[] = [[0, 0.115], [0.6, 0.085], [1.4, 0.072], [4, 0.062]];
/** Metres by which the feet land outside the body for each unit of its lean. */
const BRACE = 0.36;
/** How far from the body a foot may be as it lands, and as it lifts. */
const REACH = { ahead: 0.38, behind: 0.56 };
/** A foot that is this near to its place of rest, in metres and degrees, stays where it is. */
const SETTLED = { distance: 0.07, angle: 14 };

function standingPrint({ position, facing }: PathPoint, side: Side, speed = 0) {
  const aside = new Vector3(sideSign(side) * curve(TRACK, speed), 0, 0).applyQuaternion(turn(0, facing, 0));
  return { place: aside.add(position), yaw: facing + sideSign(side) * (9 - 3 * Math.min(speed, 1)) };
}

/** Steps quicken in a turn, a start or a stop. */
function cadence(path: Path, frame: number): number {
  const { pace, lean, turnRate } = valueAt(path, frame + 3);
  const steady = curve(STEPS_PER_SECOND, pace);
  const haste = Math.tanh(Math.hypot(1.7 * lean.length(), turnRate / 220) ** 2);
  return MathUtils.lerp(steady, 2.6 + 0.25 * pace, haste);
}

/** The body at the end of the present stop, or where it is if it has not been told to stop. */
function restAfter(path: Path, frame: number): PathPoint {
  let end = frame;
  while (end < frame + framesIn(0.9) && valueAt(path, end + 1).stopping) end++;
  return valueAt(path, end);
}

function isStill(path: Path, frame: number): boolean {
  const [now, soon] = [valueAt(path, frame), valueAt(path, frame + 3)];
  return soon.speed < Math.max(now.speed, 0.1) && now.speed < 0.25 && Math.abs(soon.facing - now.facing) < 1.5;
}

/** The foot on the inside of a turn goes first, which opens the stance instead of crossing it. */
function leadingFoot(path: Path, frame: number): Side {
  return valueAt(path, frame + 10).facing < valueAt(path, frame).facing - 5 ? "R" : "L";
}

const otherSide = (side: Side): Side => (side === "L" ? "R" : "L");

function footprint(path: Path, side: Side, { land, lift }: Timing, other: Plant) {
  // The body passes over a foot before the middle of its stance, as the heel rises at the end.
  const body = valueAt(path, MathUtils.lerp(land, lift, 0.37));
  const rest = restAfter(path, land);
  const isLast = body.stopping && rest.position.distanceTo(body.position) < 0.2;
  if (isLast && Math.abs(rest.facing - body.facing) < 25) return standingPrint(rest, side);

  const { place, yaw } = standingPrint(body, side, body.speed);
  place.addScaledVector(body.lean, -BRACE);
  const [landing, leaving] = [valueAt(path, land).position, valueAt(path, lift).position];
  place.sub(leaving).clampLength(0, REACH.behind).add(leaving);
  place.sub(landing).clampLength(0, REACH.ahead).add(landing);
  // A foot that lands beside the other keeps to its own side of it.
  const apart = seenFrom(body, place).sub(seenFrom(body, other.place));
  const room = 0.17 - 0.45 * Math.max(0, Math.abs(apart.z) - 0.25);
  const outward = new Vector3(sideSign(side), 0, 0).applyQuaternion(turn(0, body.facing, 0));
  place.addScaledVector(outward, Math.max(0, room - sideSign(side) * apart.x));
  // Feet turn out much further than they turn in.
  const opening = Math.max(0, sideSign(side) * (valueAt(path, lift).facing - body.facing));
  return { place, yaw: yaw + 0.35 * sideSign(side) * opening };
}

/** The frame by which so many steps have been taken. */
function afterSteps(path: Path, start: number, steps: number): number {
  let [frame, left] = [start, steps];
  for (; left > 0; frame++) left -= cadence(path, frame) / framesIn(1);
  return frame + (left * framesIn(1)) / cadence(path, frame);
}

/** When a foot that lands on this frame must lift again, to keep to the rhythm. */
function liftAfter(path: Path, land: number): number {
  const { speed, lean } = valueAt(path, land + 4);
  // A runner pushes for longer to change speed or direction.
  const stance = curve(STANCE, speed) + 0.1 * lean.length() * running(speed);
  return Math.round(afterSteps(path, land, 2 * stance));
}

/** Plans where and when each foot is on the floor. Times are whole frames, which interpolation cannot blur. */
export function planFootprints(path: Path): Plants {
  const first = (side: Side): Plant[] => [
    { ...standingPrint(valueAt(path, 0), side), land: -Infinity, lift: Infinity },
  ];
  const plants = { L: first("L"), R: first("R") };
  const latest = (side: Side) => plants[side].at(-1)!;
  const isSettled = (side: Side, frame: number) => {
    const [{ place, yaw }, rest] = [latest(side), standingPrint(restAfter(path, frame), side)];
    return place.distanceTo(rest.place) < SETTLED.distance && Math.abs(yaw - rest.yaw) < SETTLED.angle;
  };

  for (let frame = 0; frame < path.length; frame++) {
    if (isStill(path, frame)) continue;
    let side = leadingFoot(path, frame);
    const start = frame + 2;
    let lift = start;
    let beat = afterSteps(path, lift, 0.8);
    do {
      const land = Math.round(beat);
      while (valueAt(path, lift).position.distanceTo(latest(side).place) > REACH.behind + 0.03) lift--;
      const print = footprint(path, side, { land, lift: liftAfter(path, land) }, latest(otherSide(side)));
      plants[side].splice(-1, 1, { ...latest(side), lift }, { ...print, land, lift: Infinity });
      side = otherSide(side);
      lift = latest(side).land > start ? liftAfter(path, latest(side).land) : land + 1;
      frame = land;
      beat = afterSteps(path, beat, 1);
    } while (frame < path.length && !(valueAt(path, frame).stopping && SIDES.every((each) => isSettled(each, frame))));
    while (frame < path.length && !isStill(path, frame)) frame++;
  }
  return plants;
}
