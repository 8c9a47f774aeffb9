import { expect, test } from "vitest";
import { beast } from "../../testing/beasts.ts";
import { makeRig } from "../../testing/rigs.ts";
import { guessGroundLegs } from "./ground-legs.ts";

test.each([2, 3, 4])("it finds the body and %i pairs of legs", (pairs) => {
  const { rig, attributes } = beast({ pairs });
  expect(guessGroundLegs(rig)).toEqual(attributes);
});

test("it gives nothing for a body with no legs", () => {
  expect(guessGroundLegs(makeRig({ root: {}, tail: { parent: "root", t: [0, 0, -1] } }))).toBeUndefined();
});
