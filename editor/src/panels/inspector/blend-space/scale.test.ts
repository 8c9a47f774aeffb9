import { expect, test } from "vitest";
import { placeOf, scaleFor, valueAt } from "./scale.ts";

test.each([[[]], [[3]], [[0, 1e-9]], [[-1, 4]], [[0, 0.03]], [[-180, 180]], [[1000, 1001]]])(
  "the scale of %j has room around every sample, a few ticks, and snaps onto them",
  (positions) => {
    const scale = scaleFor(positions);
    for (const at of positions) {
      const [left] = placeOf([scale], [at]);
      expect(Math.abs(left - 50)).toBeLessThan(45);
      expect(valueAt(scale, left / 100)).toBeCloseTo(at, 9);
    }
    expect(scale.ticks.length).toBeGreaterThanOrEqual(2);
    expect(scale.ticks.length).toBeLessThanOrEqual(7);
    for (const tick of scale.ticks) expect(tick / scale.snap).toBeCloseTo(Math.round(tick / scale.snap), 6);
  },
);

test("samples too far out for ticks still give a scale", () => {
  for (const positions of [[1e300], [-1.7e308, 1.7e308]]) expect(scaleFor(positions).ticks.length).toBeLessThan(8);
});
