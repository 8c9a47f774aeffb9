import fc from "fast-check";
import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { decompose } from "./decompose.ts";

const triple = (part) => fc.tuple(part, part, part);
const angle = fc.integer({ min: -12, max: 12 }).map((step) => (step * Math.PI) / 12);
const scale = fc.constantFrom(-3, -0.01, 0.01, 1, 2, 100);

test("a matrix splits as three.js splits it", () => {
  const agrees = fc.property(triple(fc.integer()), triple(angle), triple(scale), (place, angles, scales) => {
    const turn = new Quaternion().setFromEuler(new Euler(...angles));
    const matrix = new Matrix4().compose(new Vector3(...place), turn, new Vector3(...scales));
    const theirs = { t: new Vector3(), r: new Quaternion(), s: new Vector3() };
    matrix.decompose(theirs.t, theirs.r, theirs.s);
    const { t, r, s } = decompose(matrix.elements);
    expect(t).toEqual(place);
    expect(new Quaternion(...r).normalize().angleTo(theirs.r)).toBeLessThan(1e-6);
    expect(new Vector3(...s).distanceTo(theirs.s)).toBeLessThan(1e-9);
  });
  fc.assert(agrees, { numRuns: 500 });
});
