import type { GroundQuery } from "../../graph/state/world.ts";
import type { Segment } from "./segment.ts";

/** What the ground said to a ray that began at `from`. A miss has no `point` and no `normal`. */
export interface GroundAnswer {
  readonly from: readonly number[];
  readonly point?: readonly number[];
  readonly normal?: readonly number[];
}

/** The answers that were given during an entry. */
export function answersTo(segment: Segment, entry: number): GroundAnswer[] {
  const answers: GroundAnswer[] = [];
  for (let at = segment.after(entry), end = segment.afterAnswers(entry); at < end; at = segment.after(at)) {
    const numbers = segment.numbersOf(at);
    const vector = (start: number) => [...numbers.subarray(start, start + 3)];
    answers.push(numbers[12] ? { from: vector(0), point: vector(6), normal: vector(9) } : { from: vector(0) });
  }
  return answers;
}

/** Gives the very answers again, in their order. */
export function repeatAnswers(answers: readonly GroundAnswer[]): GroundQuery {
  let next = 0;
  return (ray) => {
    const { point, normal } = answers[next++] ?? {};
    if (!point || !normal) return false;
    ray.point.set(point);
    ray.normal.set(normal);
    return true;
  };
}

/** Answers rays that were never cast: the ground is the plane that the nearest recorded ray met. */
export function groundNear(answers: readonly GroundAnswer[]): GroundQuery | undefined {
  if (answers.length === 0) return undefined;
  return (ray) => {
    const distance = ({ from }: GroundAnswer) => Math.hypot(...from.map((part, axis) => part - ray.from[axis]!));
    const { point, normal } = answers.reduce((best, each) => (distance(each) < distance(best) ? each : best));
    if (!point || !normal) return false;
    const heightOf = (end: Float64Array) =>
      normal.reduce((sum, part, axis) => sum + part * (end[axis]! - point[axis]!), 0);
    const share = heightOf(ray.from) / (heightOf(ray.from) - heightOf(ray.to));
    if (!(share >= 0 && share <= 1)) return false;
    ray.point.set(ray.from.map((part, axis) => part + (ray.to[axis]! - part) * share));
    ray.normal.set(normal);
    return true;
  };
}
