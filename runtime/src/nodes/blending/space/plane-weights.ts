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

/** a·x + b·y + c. These are objects because V8 reads a field faster than it does a typed array. */
interface Slope {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/** The weight of a triangle's corner, which is 1 there and 0 on the edge that faces it. */
function weightOf([x, y]: Point, [fromX, fromY]: Point, [toX, toY]: Point): Slope {
  const [a, b, c] = [fromY - toY, toX - fromX, fromX * toY - fromY * toX];
  const whole = a * x + b * y + c;
  return { a: a / whole, b: b / whole, c: c / whole };
}

/** `inward` is below 0 outside the edge. Without a triangle behind it, an edge has no inside. */
function outerEdge(start: Point, end: Point, behind?: Point) {
  const [x, y] = start;
  const [alongX, alongY] = [end[0] - x, end[1] - y];
  const inward = behind ? weightOf(behind, start, end) : { a: 0, b: 0, c: 0 };
  return { x, y, alongX, alongY, inward };
}

/**
 * Picks, for a point in a plane, the corners of the triangle around it, or the ends of the nearest outer edge.
 * Both axes are first scaled so that the samples span −1 to 1, which makes their units irrelevant.
 */
export class PlaneWeights {
  readonly triangles: readonly Triangle[];
  /** Per axis, the middle of the samples and then the scale. */
  private readonly frame: Float64Array;
  private readonly points: readonly Point[];
  private readonly corners: Int32Array;
  /** Per triangle, its first two corners' weights. */
  private readonly weights: readonly Slope[];
  private readonly outerEnds: Int32Array;
  private readonly outerEdges: readonly ReturnType<typeof outerEdge>[];

  constructor(samples: readonly Sample[]) {
    const [midX = 0, scaleX = 1, midY = 0, scaleY = 1] = [0, 1].flatMap((axis) => {
      const values = samples.map(({ position }) => position[axis]!);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return [(least + most) / 2, most - least > EPSILON ? 2 / (most - least) : 2];
    });
    const points = samples.map(({ position: [x = 0, y = 0] }): Point => [(x - midX) * scaleX, (y - midY) * scaleY]);
    this.frame = Float64Array.of(midX, scaleX, midY, scaleY);
    this.points = points;
    this.triangles = triangulate(points);
    this.corners = Int32Array.from(this.triangles.flat());
    this.weights = this.triangles.flatMap((triangle) => {
      const [a, b, c] = triangle.map((corner) => points[corner]!) as [Point, Point, Point];
      return [weightOf(a, b, c), weightOf(b, c, a)];
    });
    const outer = edgesOf(this.triangles).flatMap(({ ends, sides }) =>
      sides.length === 1 ? [[...ends, sides[0]!.corner]] : [],
    );
    const edges = outer.length > 0 ? outer : neighboursInLine(points);
    this.outerEnds = Int32Array.from(edges.flatMap((edge) => edge.slice(0, 2)));
    this.outerEdges = edges.map((edge) => outerEdge(...(edge.map((at) => points[at]) as [Point, Point, Point?])));
  }

  /** Triangles so thin that a small move across one swings the weights. */
  get slivers(): Triangle[] {
    const at = (index: number) => this.points[index]!;
    return this.triangles.filter(([a, b, c]) => Math.abs(doubledArea(at(a), at(b), at(c))) < THINNEST_AREA);
  }

  pick(state: State, xInput: Slot, yInput: Slot, picks: Picks): void {
    const { frame, corners, weights, outerEdges } = this;
    const x = Math.max(-FARTHEST, Math.min(FARTHEST, (state[xInput] - frame[0]!) * frame[1]!));
    const y = Math.max(-FARTHEST, Math.min(FARTHEST, (state[yInput] - frame[2]!) * frame[3]!));
    for (let at = 0; at < weights.length; at += 2) {
      const one = weights[at]!;
      const first = one.a * x + one.b * y + one.c;
      if (!(first > -EPSILON)) continue;
      const other = weights[at + 1]!;
      const second = other.a * x + other.b * y + other.c;
      if (!(second > -EPSILON && 1 - first - second > -EPSILON)) continue;
      state[picks.weights] = first;
      state[picks.weights + 1] = second;
      state[picks.weights + 2] = 1 - first - second;
      return keepWeighted(state, picks, corners, 3 * (at >> 1), 3);
    }

    let nearest = 0;
    let nearestPart = 0;
    let least = Infinity;
    for (let at = 0; at < outerEdges.length; at++) {
      const edge = outerEdges[at]!;
      // The nearest edge is one that faces the point.
      if (edge.inward.a * x + edge.inward.b * y + edge.inward.c > EPSILON) continue;
      const { alongX, alongY } = edge;
      const fromX = x - edge.x;
      const fromY = y - edge.y;
      const reach = (fromX * alongX + fromY * alongY) / (alongX * alongX + alongY * alongY);
      const part = reach > 1 ? 1 : reach > 0 ? reach : 0;
      const offX = part * alongX - fromX;
      const offY = part * alongY - fromY;
      if (offX * offX + offY * offY >= least) continue;
      least = offX * offX + offY * offY;
      nearest = at;
      nearestPart = part;
    }
    state[picks.weights] = 1 - nearestPart;
    state[picks.weights + 1] = nearestPart;
    keepWeighted(state, picks, this.outerEnds, 2 * nearest, 2);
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
