import { EPSILON, type Slot, type State } from "../../../graph/state/state.ts";
import type { Picks } from "../../shared/mix-clock.ts";
import type { Sample } from "./samples.ts";
import { doubledArea, edgesOf, type Point, type Triangle, triangulate } from "./triangulate.ts";

const THINNEST_AREA = 0.001;
/** Far enough out to be as good as infinite, and near enough to square. */
const FARTHEST = 1e6;

/** The pairs of neighbours along the line that some points lie on. One point is its own neighbour. */
function neighboursInLine(points: readonly Point[]): [number, number][] {
  const axis = points.some(([x]) => x !== points[0]![0]) ? 0 : 1;
  const order = [...points.keys()].sort((a, b) => points[a]![axis] - points[b]![axis]);
  return order.length === 1 ? [[0, 0]] : order.slice(1).map((index, at) => [order[at]!, index]);
}

/** The weight of a triangle's corner, which is 1 there and 0 on the edge that faces it. */
function weightPlane([x, y]: Point, [fromX, fromY]: Point, [toX, toY]: Point): number[] {
  const [a, b, c] = [fromY - toY, toX - fromX, fromX * toY - fromY * toX];
  return [a, b, c].map((factor) => factor / (a * x + b * y + c));
}

/**
 * Picks, for a point in a plane, the corners of the triangle around it, or the ends of the nearest outer edge.
 * Both axes are first scaled so that the samples span −1 to 1, which makes their units irrelevant.
 */
export class PlaneWeights {
  readonly triangles: readonly Triangle[];
  /** Per axis, the middle of the samples and then the scale. */
  private readonly frame: Float64Array;
  /** x and y of each sample, scaled. */
  private readonly points: Float64Array;
  private readonly corners: Int32Array;
  /** Per triangle, its first two corners' weights, each as a·x + b·y + c. */
  private readonly planes: Float64Array;
  private readonly outerEnds: Int32Array;

  constructor(samples: readonly Sample[]) {
    const [midX = 0, scaleX = 1, midY = 0, scaleY = 1] = [0, 1].flatMap((axis) => {
      const values = samples.map(({ position }) => position[axis]!);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return [(least + most) / 2, most - least > EPSILON ? 2 / (most - least) : 2];
    });
    const points = samples.map(({ position: [x = 0, y = 0] }): Point => [(x - midX) * scaleX, (y - midY) * scaleY]);
    this.frame = Float64Array.of(midX, scaleX, midY, scaleY);
    this.points = Float64Array.from(points.flat());
    this.triangles = triangulate(points);
    this.corners = Int32Array.from(this.triangles.flat());
    this.planes = Float64Array.from(
      this.triangles.flatMap((triangle) => {
        const [a, b, c] = triangle.map((corner) => points[corner]!) as [Point, Point, Point];
        return [...weightPlane(a, b, c), ...weightPlane(b, c, a)];
      }),
    );
    const outer = edgesOf(this.triangles).flatMap(({ ends, sides }) => (sides.length === 1 ? [ends] : []));
    this.outerEnds = Int32Array.from((outer.length > 0 ? outer : neighboursInLine(points)).flat());
  }

  /** Triangles so thin that a small move across one swings the weights. */
  get slivers(): Triangle[] {
    const at = (index: number): Point => [this.points[2 * index]!, this.points[2 * index + 1]!];
    return this.triangles.filter(([a, b, c]) => Math.abs(doubledArea(at(a), at(b), at(c))) < THINNEST_AREA);
  }

  pick(state: State, xInput: Slot, yInput: Slot, picks: Picks): void {
    const { frame, points, corners, planes, outerEnds } = this;
    const x = Math.max(-FARTHEST, Math.min(FARTHEST, (state[xInput] - frame[0]!) * frame[1]!));
    const y = Math.max(-FARTHEST, Math.min(FARTHEST, (state[yInput] - frame[2]!) * frame[3]!));
    for (let at = 0; at < planes.length; at += 6) {
      const first = planes[at]! * x + planes[at + 1]! * y + planes[at + 2]!;
      if (!(first > -EPSILON)) continue;
      const second = planes[at + 3]! * x + planes[at + 4]! * y + planes[at + 5]!;
      if (!(second > -EPSILON && 1 - first - second > -EPSILON)) continue;
      state[picks.weights] = first;
      state[picks.weights + 1] = second;
      state[picks.weights + 2] = 1 - first - second;
      return keepWeighted(state, picks, corners, at >> 1, 3);
    }

    let nearest = 0;
    let least = Infinity;
    for (let at = 0; at < outerEnds.length; at += 2) {
      const a = 2 * outerEnds[at]!;
      const b = 2 * outerEnds[at + 1]!;
      const alongX = points[b]! - points[a]!;
      const alongY = points[b + 1]! - points[a + 1]!;
      const reach = ((x - points[a]!) * alongX + (y - points[a + 1]!) * alongY) / (alongX * alongX + alongY * alongY);
      const part = reach > 0 ? Math.min(1, reach) : 0;
      const offX = points[a]! + part * alongX - x;
      const offY = points[a + 1]! + part * alongY - y;
      if (offX * offX + offY * offY >= least) continue;
      least = offX * offX + offY * offY;
      nearest = at;
      state[picks.weights] = 1 - part;
      state[picks.weights + 1] = part;
    }
    keepWeighted(state, picks, outerEnds, nearest, 2);
  }
}

/** Picks those of some samples whose weights, already written, count for anything, and makes these sum to 1. */
function keepWeighted(state: State, picks: Picks, samples: Int32Array, first: number, offered: number): void {
  let count = 0;
  let total = 0;
  for (let index = 0; index < offered; index++) {
    const weight = state[picks.weights + index]!;
    if (weight < EPSILON) continue;
    state[picks.clips + count] = samples[first + index]!;
    state[picks.weights + count++] = weight;
    total += weight;
  }
  for (let index = 0; index < count; index++) state[picks.weights + index]! /= total;
  state[picks.count] = count;
}
