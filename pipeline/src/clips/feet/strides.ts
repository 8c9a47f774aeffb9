import { centreOf, type Vector3 } from "@animgraph/runtime/authoring";
import type { FootPaths, Path } from "./foot-paths.ts";
import type { Run } from "./runs.ts";

/** One foot's way from the middle of a swing to the middle of the next. */
export interface Stride extends Run {
  /** The part in which it goes backward under the body. */
  readonly stroke: Run;
}

/** In shares of the character's size: how far a foot swings at least, and the body strays from a steady course. */
const SHORTEST_STROKE = 0.08;
const STEADY = 0.3;
/** In a cycle, each foot ends within this share of its reach from where it started under the body. */
const LOOSE_END = 0.5;
/** A body that advances by less than this share of a foot's reach only lunges or kicks. */
const LEAST_ADVANCE = 0.7;
/** A foot that turns back by less than this share of its reach only wavers. */
const WAVER = 0.4;

function change(path: Path, axis: 0 | 1 | 2): number {
  return path.at(-1)![axis] - path[0]![axis];
}

/** A path over the floor, less the steady movement from its start to its end. */
function withoutDrift(path: Path): Vector3[] {
  const [[fromX, , fromZ], [toX, , toZ]] = [path[0]!, path.at(-1)!];
  return path.slice(0, -1).map(([x, , z], step) => {
    const share = step / (path.length - 1);
    return [x - fromX - share * (toX - fromX), 0, z - fromZ - share * (toZ - fromZ)];
  });
}

/** `ahead` is how far forward the foot is at each sample, and `reach` the range of that. */
function stridesOf(ahead: readonly number[], reach: number): Stride[] {
  const count = ahead.length;
  const at = (step: number) => ahead[step % count]!;
  const first = ahead.indexOf(Math.max(...ahead));
  // Where it turns back: foremost, hindmost, foremost and so on.
  const turns = [first];
  let furthest = first;
  for (let step = first + 1; step <= first + count; step++) {
    const gain = (at(step) - at(furthest)) * (turns.length % 2 === 1 ? -1 : 1);
    if (gain > 0) furthest = step;
    else if (-gain > WAVER * reach) {
      turns.push(furthest);
      furthest = step;
    }
  }
  const strokes = Array.from({ length: turns.length >> 1 }, (_, index) => turns.slice(2 * index, 2 * index + 2));
  return strokes.map(([front = 0, back = 0], index) => {
    const lifted = strokes[index - 1]?.[1] ?? turns.at(-1)! - count;
    const [from, to] = [(lifted + front) >> 1, (back + (strokes[index + 1]?.[0] ?? first + count)) >> 1];
    return { start: (from + count) % count, length: to - from, stroke: { start: front % count, length: back - front } };
  });
}

/**
 * The strides of each foot that swings. Undefined unless the clip is a gait cycle: the body keeps a steady course over a floor
 * of this velocity, and most feet swing along it.
 */
export function findStrides(
  { feet, body, duration, size }: FootPaths,
  floor: Vector3,
): (Stride[] | undefined)[] | undefined {
  const over = (axis: 0 | 2) => change(body, axis) / duration - floor[axis];
  const [alongX, alongZ] = [over(0), over(2)];
  const speed = Math.hypot(alongX, alongZ);
  const isSteady = withoutDrift(body).every((offset) => Math.hypot(...offset) <= STEADY * size);
  if (!isSteady) return undefined;
  const keepsUp = (foot: Path, reach: number) =>
    Math.hypot(...([0, 1, 2] as const).map((axis) => change(foot, axis) - change(body, axis))) <= LOOSE_END * reach;

  const strides = feet.map(({ joints }) => {
    const middle = body.map((_, step) => centreOf(joints.map((path) => path[step]!)));
    const ahead = withoutDrift(middle).map(([x, , z]) => (x * alongX + z * alongZ) / speed);
    const reach = Math.max(...ahead) - Math.min(...ahead);
    const swings = reach > SHORTEST_STROKE * size && speed * duration >= LEAST_ADVANCE * reach;
    return swings && keepsUp(middle, reach) ? stridesOf(ahead, reach) : undefined;
  });
  return strides.filter(Boolean).length > feet.length / 2 ? strides : undefined;
}
