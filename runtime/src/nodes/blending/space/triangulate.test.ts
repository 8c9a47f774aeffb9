import Delaunator from "delaunator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { doubledArea, triangulate } from "./triangulate.ts";

function theirs(points) {
  const corners = [...Delaunator.from(points).triangles];
  return corners.flatMap((_, at) => (at % 3 === 0 ? [corners.slice(at, at + 3)] : []));
}

const named = (triangles) => new Set(triangles.map((corners) => corners.toSorted((a, b) => a - b).join()));
const areaOf = (points, corners) => Math.abs(doubledArea(...corners.map((corner) => points[corner])));

test("scattered points get the triangles that Delaunator gives", () => {
  const agrees = fc.property(fc.integer({ min: 3, max: 80 }), fc.integer({ min: 1, max: 1e6 }), (length, seed) => {
    const scatter = (index) => Math.round(((Math.sin(seed + index * 12.9898) * 43_758.5453) % 1) * 2 ** 24) / 2 ** 24;
    const points = Array.from({ length }, (_, index) => [scatter(2 * index), scatter(2 * index + 1)]);
    expect(named(triangulate(points))).toEqual(named(theirs(points)));
  });
  fc.assert(agrees);
});

test("points of a turned grid, in lines and on circles but for rounding, are covered once, and no circle holds one", () => {
  const cell = fc.tuple(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -3, max: 3 }));
  const turn = fc.integer({ min: 0, max: 23 }).map((step) => (step * Math.PI) / 12);
  const holds = fc.property(fc.array(cell, { minLength: 1, maxLength: 40, size: "max" }), turn, (cells, angle) => {
    const [cos, sin] = [Math.cos(angle) / 5, Math.sin(angle) / 5];
    const points = cells.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
    const triangles = triangulate(points);
    // On the grid itself the arithmetic is exact.
    const total = (list) => list.reduce((sum, corners) => sum + areaOf(cells, corners), 0);
    expect([triangles.length, total(triangles)]).toEqual([theirs(cells).length, total(theirs(cells))]);
    for (const corners of triangles) {
      const inside = cells.filter(([x, y]) => {
        const [[a, b], [c, d], [e, f]] = corners.map((corner) => [cells[corner][0] - x, cells[corner][1] - y]);
        return (
          (a * a + b * b) * (c * f - e * d) - (c * c + d * d) * (a * f - e * b) + (e * e + f * f) * (a * d - c * b) > 0
        );
      });
      expect(inside).toEqual([]);
    }
  });
  // Without snapping, a sliver along the edge of these hides a point from its neighbours.
  const nearlyInLine = [
    [3, -3],
    [3, 2],
    [3, 0],
    [3, -1],
    [0, 0],
  ];
  fc.assert(holds, { examples: [[nearlyInLine, (14 * Math.PI) / 12]] });
});
