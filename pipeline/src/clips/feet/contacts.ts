import type { Side } from "@animgraph/runtime/fit";
import type { FootPaths, Path, Position } from "./foot-paths.ts";

/** Seconds in the clip. `up` is less than `down` when the contact runs over the end of the loop. */
export interface Contact {
  readonly side: Side;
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

function typicalVelocity(movements: readonly Movement[]): Position {
  return [
    median(movements.map(({ velocity }) => velocity[0])),
    0,
    median(movements.map(({ velocity }) => velocity[2])),
  ];
}

/** The runs of true in a cycle, each as its first index and its length. */
function runsOf(flags: readonly boolean[]): { start: number; length: number }[] {
  return flags.flatMap((flag, start) => {
    if (!flag || flags.at(start - 1)) return [];
    let length = 1;
    while (flags[(start + length) % flags.length]) length++;
    return [{ start, length }];
  });
}

/** Joins the contacts that have no real step between them. `moves` has the ankle's distance at each sample. */
function withoutShuffles(flags: readonly boolean[], moves: readonly number[], shortest: number): boolean[] {
  const filled = [...flags];
  for (const { start, length } of runsOf(flags.map((flag) => !flag))) {
    const steps = Array.from({ length }, (_, step) => (start + step) % flags.length);
    const distance = steps.reduce((sum, step) => sum + (moves[step] ?? 0), 0);
    if (distance < shortest) for (const step of steps) filled[step] = true;
  }
  return filled;
}

/**
 * A foot is planted while its ankle or a toe is low and moves with the floor. The floor's velocity is that of the
 * feet at their lowest: nothing in a clip with root motion, and a treadmill's in one that was authored in place.
 */
export function findFootwork(paths: FootPaths): Footwork {
  const { duration, size } = paths;
  const feet = (["left", "right"] as const).map((side) => ({
    side,
    joints: paths[side].map((path) => movementsOf(path, duration)),
  }));
  const bearing = feet.flatMap(({ joints }) => {
    const sole = lowestOf(joints);
    const floor = Math.min(...sole.map(({ y }) => y));
    return sole.filter(({ y }) => y - floor <= ON_FLOOR * size);
  });
  const [floorX, , floorZ] = typicalVelocity(bearing);
  const speedOf = ({ velocity: [x, y, z] }: Movement) => Math.hypot(x - floorX, y, z - floorZ);

  const contacts = feet.flatMap(({ side, joints }) => {
    const [ankle = []] = joints;
    const slow = Math.max(STILL * Math.max(...ankle.map(speedOf)), TREMBLE * size);
    const isPlanted = (joint?: Movement) => joint && joint.height <= NEAR_FLOOR * size && speedOf(joint) <= slow;
    const planted = ankle.map((_, step) => joints.some((joint) => isPlanted(joint[step])));
    const seconds = duration / planted.length;
    const moves = ankle.map((movement) => speedOf(movement) * seconds);
    return runsOf(withoutShuffles(planted, moves, SHORTEST_STEP * size))
      .filter(({ length }) => length * seconds >= BRIEFEST)
      .map(({ start, length }) => ({ side, down: start * seconds, up: ((start + length) % planted.length) * seconds }));
  });
  return { contacts: contacts.sort((a, b) => a.down - b.down), velocity: [-floorX, 0, -floorZ] };
}
