import Delaunator from "delaunator";
import fc from "fast-check";
import { expect, test } from "vitest";
import { doubledArea, triangulate } from "./triangulate.ts";

function theirs(points) {
  const corners = [...Delaunator.from(points).triangles];
  return corners.flatMap((_, at) => (at % 3 === 0 ? [corners.slice(at, at + 3)] : []));
}

const areaOf = (points, corners) => Math.abs(doubledArea(...corners.map((corner) => points[corner])));

test.each([0, 1, 2, 3])("a square is cut through the corner that is listed last, from corner %i on", (first) => {
  const square = [0, 1, 2, 3]
    .map((corner) => ((first + corner) * Math.PI) / 2)
    .map((at) => [Math.cos(at), Math.sin(at)]);
  expect(triangulate(square).map(String)).toEqual(["0,1,3", "1,2,3"]);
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
        const lifted =
          (a * a + b * b) * (c * f - e * d) - (c * c + d * d) * (a * f - e * b) + (e * e + f * f) * (a * d - c * b);
        return lifted * doubledArea([a, b], [c, d], [e, f]) > 0;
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
