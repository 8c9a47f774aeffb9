import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { terrains } from "./terrain.ts";

const between = (min, max) => fc.integer({ min: min * 1e4, max: max * 1e4 }).map((n) => (n + 0.37) / 1e4);

test("the slope climbs at 20 degrees", () => {
  const { point, normal } = terrains.slope.cast([3, 5, 1], [0, -1, 0], 10);
  const angle = (20 * Math.PI) / 180;
  expect(point[1]).toBeCloseTo(Math.tan(angle), 9);
  expect(normal[1]).toBeCloseTo(Math.cos(angle), 9);
  expect(normal[2]).toBeCloseTo(-Math.sin(angle), 9);
});

describe.each(Object.entries(terrains))("%s ground", (_, terrain) => {
  test("stops a ray where marching along it first goes below the ground", () => {
    const ray = fc.tuple(between(-500, 500), between(0.01, 2), between(-3.2, 3.2));
    const stops = fc.property(ray, ([z, above, angle]) => {
      const [y, dy, dz] = [terrain.heightAt(z) + above, Math.sin(angle), Math.cos(angle)];
      let marched = 0;
      while (marched < 20 && y + dy * marched > terrain.heightAt(z + dz * marched)) marched += 0.001;
      expect(terrain.cast([0, y, z], [0, dy, dz], 20)?.distance ?? 20).toBeCloseTo(marched, 2);
    });
    fc.assert(stops, { seed: 1, numRuns: 60 });
  });

  test("has a path for the root with no kink, within half a step of the ground", () => {
    const path = Array.from({ length: 3000 }, (_, at) => terrain.pathHeightAt(at / 100 - 15));
    const bends = path.slice(2).map((y, at) => Math.abs(y - 2 * path[at + 1] + path[at]));
    const gaps = path.map((y, at) => Math.abs(y - terrain.heightAt(at / 100 - 15)));
    // A sharp corner of 20 degrees would give 0.0036.
    expect(Math.max(...bends)).toBeLessThan(1e-4);
    expect(Math.max(...gaps)).toBeLessThan(0.061);
  });
});
