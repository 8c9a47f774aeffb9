import type { Vector3 } from "@animgraph/runtime/authoring";
import { floorOfGait, meanVelocity, medianVelocity } from "./floor-velocity.ts";
import type { FootPaths } from "./foot-paths.ts";
import { lowestOf, type Movement, movementsOf, NEAR_FLOOR, ON_FLOOR, onFloor, TOUCHING } from "./movements.ts";
import { type Run, runsOf, samplesOf } from "./runs.ts";
import { findStrides, type Stride } from "./strides.ts";

/** Seconds in the clip. `up` is less than `down` when the contact runs over the end of the loop. */
export interface Contact {
  /** The `name` of a `Foot`. */
  readonly foot: string;
  readonly down: number;
  readonly up: number;
}

export interface Footwork {
  /** By time. There are none for a foot that never lifts. */
  readonly contacts: readonly Contact[];
  /** The root motion to add, in metres a second, for planted feet to stand still. Zero if the clip has its own. */
  readonly velocity: Vector3;
}

/** A planted joint's greatest speed over the floor, as a share of the foot's top speed. */
const STILL = 0.2;
/** Sizes a second, below which a foot only trembles. */
const TREMBLE = 0.1;
/** A contact shorter than this many seconds is a foot brushing the floor. */
const BRIEFEST = 0.03;
/** An ankle that covers less than this share of the size between two contacts has only shuffled. */
const SHORTEST_STEP = 0.15;

/** Joins the contacts that have no real step between them. `moves` has the ankle's distance at each sample. */
function withoutShuffles(flags: readonly boolean[], moves: readonly number[], shortest: number): boolean[] {
  const filled = [...flags];
  for (const gap of runsOf(flags.map((flag) => !flag))) {
    const steps = samplesOf(gap, flags.length);
    const distance = steps.reduce((sum, step) => sum + moves[step]!, 0);
    if (distance < shortest) for (const step of steps) filled[step] = true;
  }
  return filled;
}

/** By sample. */
interface Stillness {
  /** Whether the ankle or a toe is low and moves with the floor. */
  readonly still: readonly boolean[];
  /** Whether it is still, or only shuffles between two such times. */
  readonly planted: readonly boolean[];
}

function stillnessOf(joints: readonly Movement[][], floor: Vector3, { duration, size }: FootPaths): Stillness {
  const [ankle = []] = joints;
  const speedOf = ({ velocity: [x, y, z] }: Movement) => Math.hypot(x - floor[0], y, z - floor[2]);
  const slow = Math.max(STILL * Math.max(...ankle.map(speedOf)), TREMBLE * size);
  const isStill = (joint: Movement) => joint.height <= NEAR_FLOOR * size && speedOf(joint) <= slow;
  const still = ankle.map((_, step) => joints.some((joint) => isStill(joint[step]!)));
  const moves = ankle.map((movement) => (speedOf(movement) * duration) / ankle.length);
  return { still, planted: withoutShuffles(still, moves, SHORTEST_STEP * size) };
}

/**
 * A stride has one contact, even where the foot slips or is never still: hand-made gaits give each leg its own pace.
 * It is the longest time for which the foot stays down, from and to where it is still or at the bottom of its stroke.
 */
function contactIn(stride: Stride, sole: readonly Movement[], { still, planted }: Stillness, paths: FootPaths): Run {
  const { duration, size } = paths;
  const stroke = new Set(samplesOf(stride.stroke, sole.length));
  const floor = Math.min(...Array.from(stroke, (step) => sole[step]!.y));
  const isWithin = (share: number, step: number) => stroke.has(step) && sole[step]!.y - floor <= share * size;
  const isLevel = (step: number) => Math.abs(sole[step]!.velocity[1]) <= TREMBLE * size;
  const isDown = (step: number) => still[step]! || isWithin(isLevel(step) ? ON_FLOOR : TOUCHING, step);
  const staysDown = (step: number) => still[step]! || isWithin(planted[step] ? Infinity : NEAR_FLOOR, step);
  const isBrief = (samples: number) => (samples * duration) / sole.length < BRIEFEST;
  // Stillness tells the moment more exactly than height does.
  const endOf = (low: number, calm: number) => (calm >= 0 && isBrief(Math.abs(low - calm)) ? calm : low);
  const isStill = (step: number) => still[step]!;
  const steps = samplesOf(stride, sole.length);
  const spells = runsOf([...steps.map(staysDown), false]).flatMap(({ start, length }) => {
    const spell = steps.slice(start, start + length);
    const first = endOf(spell.findIndex(isDown), spell.findIndex(isStill));
    const last = endOf(spell.findLastIndex(isDown), spell.findLastIndex(isStill));
    if (first < 0) return [];
    return isBrief(last - first + 1)
      ? { start: spell[0]!, length }
      : { start: spell[first]!, length: last - first + 1 };
  });
  return spells.reduce((longest, spell) => (spell.length > longest.length ? spell : longest));
}

/**
 * Finds when each foot is planted. The floor's velocity is that of the feet at their lowest: nothing in a clip with
 * root motion, and a treadmill's in one that was authored in place.
 */
export function findFootwork(paths: FootPaths): Footwork {
  const { duration, size, body } = paths;
  const count = body.length - 1;
  const seconds = duration / count;
  const feet = paths.feet.map(({ joints }) => joints.map((path) => movementsOf(path, duration)));
  const soles = feet.map(lowestOf);
  const bearing = soles.flatMap((sole) => onFloor(sole, size));
  const typical = medianVelocity(bearing);
  const gait = findStrides(paths, typical) ?? findStrides(paths, meanVelocity(bearing));

  const runs = feet.map((joints, foot) => {
    const stillness = stillnessOf(joints, typical, paths);
    return (
      gait?.[foot]?.map((stride) => contactIn(stride, soles[foot]!, stillness, paths)) ??
      runsOf(stillness.planted).filter(({ length }) => length * seconds >= BRIEFEST)
    );
  });
  const contacts = paths.feet.flatMap(({ name }, foot) =>
    runs[foot]!.map(({ start, length }) => ({
      foot: name,
      down: start * seconds,
      up: ((start + length) % count) * seconds,
    })),
  );

  const stances = feet.flatMap((joints, foot) =>
    runs[foot]!.map((run) => ({ joints, sole: soles[foot]!, steps: samplesOf(run, count) })),
  );
  const [floorX, , floorZ] = gait ? floorOfGait(stances, typical, paths) : typical;
  return { contacts: contacts.sort((a, b) => a.down - b.down), velocity: [-floorX, 0, -floorZ] };
}
