import { type FootPaths, meanOf, type Path, type Position } from "./foot-paths.ts";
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
  readonly velocity: Position;
}

/** Heights above a joint's lowest, as shares of the character's size. */
const ON_FLOOR = 0.015;
const NEAR_FLOOR = 0.03;
const FLAT = 0.005;
/** A planted joint's greatest speed over the floor, as a share of the foot's top speed. */
const STILL = 0.2;
/** Sizes a second, below which a foot only trembles. */
const TREMBLE = 0.1;
/** A contact shorter than this many seconds is a foot brushing the floor. */
const BRIEFEST = 0.03;
/** An ankle that covers less than this share of the size between two contacts has only shuffled. */
const SHORTEST_STEP = 0.15;

/** One joint between two samples. */
interface Movement {
  readonly y: number;
  /** Above the lowest that this joint gets. */
  readonly height: number;
  readonly velocity: Position;
}

function movementsOf(path: Path, duration: number): Movement[] {
  const rate = (path.length - 1) / duration;
  const lowest = Math.min(...path.map(([, y]) => y));
  return path.slice(1).map(([x, y, z], step) => {
    const [fromX, fromY, fromZ] = path[step] ?? [x, y, z];
    const middle = (y + fromY) / 2;
    return {
      y: middle,
      height: middle - lowest,
      velocity: [(x - fromX) * rate, (y - fromY) * rate, (z - fromZ) * rate],
    };
  });
}

/** At each sample, the movement of whichever joint is lowest. */
function lowestOf([first = [], ...others]: readonly Movement[][]): Movement[] {
  return first.map((movement, step) =>
    others.reduce((low, joint) => (joint[step] && joint[step].y < low.y ? joint[step] : low), movement),
  );
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

function medianVelocity(movements: readonly Movement[]): Position {
  const along = (axis: 0 | 2) => median(movements.map(({ velocity }) => velocity[axis]));
  return [along(0), 0, along(2)];
}

function meanVelocity(movements: readonly Movement[]): Position {
  const [x, , z] = meanOf(movements.map(({ velocity }) => velocity));
  return [x, 0, z];
}

/** The movements of a sole on the floor. One that barely lifts is on it in the lower half of its way. */
function onFloor(sole: readonly Movement[], size: number): Movement[] {
  const heights = sole.map(({ y }) => y);
  const [floor, top] = [Math.min(...heights), Math.max(...heights)];
  const lift = top - floor > FLAT * size ? top - floor : Infinity;
  return sole.filter(({ y }) => y - floor <= Math.min(ON_FLOOR * size, lift / 2));
}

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

function stillnessOf(joints: readonly Movement[][], floor: Position, { duration, size }: FootPaths): Stillness {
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
  const isDown = (step: number) => still[step]! || isWithin(isLevel(step) ? ON_FLOOR : FLAT, step);
  const staysDown = (step: number) => still[step]! || isWithin(planted[step] ? Infinity : NEAR_FLOOR, step);
  const steps = samplesOf(stride, sole.length);
  const spells = runsOf([...steps.map(staysDown), false]).flatMap(({ start, length }) => {
    const spell = steps.slice(start, start + length);
    const [first, last] = [spell.findIndex(isDown), spell.findLastIndex(isDown)];
    if (first < 0) return [];
    const isBrief = ((last - first + 1) * duration) / sole.length < BRIEFEST;
    return isBrief ? { start: spell[0]!, length } : { start: spell[first]!, length: last - first + 1 };
  });
  return spells.reduce((longest, spell) => (spell.length > longest.length ? spell : longest));
}

/** How much a planted foot strays over a floor, summed over the samples. It goes as its stillest low joint does. */
function slideOf(joints: readonly Movement[][], steps: readonly number[], floor: Position, size: number): number {
  let [x, z] = [0, 0];
  const places = steps.map((step) => {
    const [slip = [0, 0]] = joints
      .map((joint) => joint[step]!)
      .filter(({ height }) => height <= ON_FLOOR * size)
      .map(({ velocity }) => [velocity[0] - floor[0], velocity[2] - floor[2]] as const)
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    return { x: (x += slip[0]), z: (z += slip[1]) };
  });
  const middle = places[places.length >> 1]!;
  return places.reduce((sum, place) => sum + Math.hypot(place.x - middle.x, place.z - middle.z), 0);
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

  // The median is exact for feet that keep an even pace. For those that ease in and out, the mean does better.
  const stances = runs.flatMap((own, foot) => own.map((run) => ({ foot, steps: samplesOf(run, count) })));
  const mean = meanVelocity(stances.flatMap(({ foot, steps }) => steps.map((step) => soles[foot]![step]!)));
  const slideOver = (floor: Position) =>
    stances.reduce((sum, { foot, steps }) => sum + slideOf(feet[foot]!, steps, floor, size), 0);
  const [floorX, , floorZ] = gait && slideOver(mean) < slideOver(typical) ? mean : typical;
  return { contacts: contacts.sort((a, b) => a.down - b.down), velocity: [-floorX, 0, -floorZ] };
}
