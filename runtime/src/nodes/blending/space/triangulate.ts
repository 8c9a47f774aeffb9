import Delaunator from "delaunator";

export type Point = readonly [x: number, y: number];
export type Triangle = readonly [number, number, number];

/** Areas and circle tests this near to zero are ties. The points lie within −1 to 1. */
const TIE = 1e-9;
/** Points are snapped to so many steps, so that most of those in a line but for rounding leave no sliver. */
const GRID = 2 ** 25;

/** Positive if the corners run anticlockwise. */
export function doubledArea([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): number {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

function isOnCircle(a: Point, b: Point, c: Point, d: Point): boolean {
  const lift = ([x, y]: Point) => (x - d[0]) ** 2 + (y - d[1]) ** 2;
  const sum = lift(a) * doubledArea(d, b, c) + lift(b) * doubledArea(d, c, a) + lift(c) * doubledArea(d, a, b);
  return Math.abs(sum) < TIE;
}

/** Each edge with the triangles that have it, and their corners opposite it. */
export function edgesOf(triangles: readonly Triangle[]) {
  const edges = new Map<string, { ends: [number, number]; sides: { triangle: number; corner: number }[] }>();
  for (const [triangle, corners] of triangles.entries()) {
    for (const corner of corners) {
      const ends = corners.filter((other) => other !== corner).sort((a, b) => a - b) as [number, number];
      const edge = edges.get(ends.join()) ?? { ends, sides: [] };
      edge.sides.push({ triangle, corner });
      edges.set(ends.join(), edge);
    }
  }
  return [...edges.values()];
}

/** Four points on one circle can be cut either way. As in O3DE, the cut goes through the one listed last. */
function settleTies(points: readonly Point[], triangles: Triangle[]): void {
  const at = (index: number) => points[index]!;
  for (let flipped = new Set([-1]); flipped.size > 0; ) {
    flipped = new Set();
    for (const { ends, sides } of edgesOf(triangles)) {
      const [one, other] = sides;
      if (!one || !other || flipped.has(one.triangle) || flipped.has(other.triangle)) continue;
      if (Math.max(one.corner, other.corner) < ends[1]) continue;
      if (!isOnCircle(at(ends[0]), at(ends[1]), at(one.corner), at(other.corner))) continue;
      const [first, second] = ends.map((end) => doubledArea(at(one.corner), at(other.corner), at(end)));
      if (first! * second! >= -TIE * TIE) continue;
      triangles[one.triangle] = [one.corner, other.corner, ends[0]];
      triangles[other.triangle] = [one.corner, other.corner, ends[1]];
      flipped.add(one.triangle).add(other.triangle);
    }
  }
}

/** The Delaunay triangles of some points, each with its corners in rising order. Points on one line have none. */
export function triangulate(points: readonly Point[]): Triangle[] {
  const corners = new Delaunator(Float64Array.from(points.flat(), (part) => Math.round(part * GRID))).triangles;
  const triangles = Array.from(
    { length: corners.length / 3 },
    (_, index): Triangle => [corners[3 * index]!, corners[3 * index + 1]!, corners[3 * index + 2]!],
  ).filter(([a, b, c]) => Math.abs(doubledArea(points[a]!, points[b]!, points[c]!)) > TIE);
  settleTies(points, triangles);
  return triangles
    .map((triangle) => triangle.toSorted((a, b) => a - b) as readonly number[] as Triangle)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
}
