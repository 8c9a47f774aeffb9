import { expect, test } from "vitest";
import { expectNear, matrixOf, motion, play } from "../../testing/graphs.ts";
import { about } from "../../testing/pose-model.ts";
import { held, makeRig } from "../../testing/rigs.ts";

const huge = { t: [1e15, -1e15, 0], r: about([1, 2, 3], 50), s: [1e15, -1e15, 1e15] };
const notFinite = (values) => [...values].filter((value) => !Number.isFinite(value));

test.each([3, 4, 9])("%i nested huge scales give finite matrices, and leave other joints alone", (count) => {
  const chain = Array.from({ length: count }, (_, joint) => [`j${joint}`, { ...huge, parent: `j${joint - 1}` }]);
  const hero = play(makeRig({ ...Object.fromEntries(chain), apart: { t: [1, 2, 3] } }), { out: { type: "bind-pose" } });
  expect(notFinite(hero.modelMatrices())).toEqual([]);
  expect(matrixOf(hero, `j${count - 1}`).filter((_, at) => at % 4 === 3)).toEqual([0, 0, 0, 1]);
  expectNear(matrixOf(hero, "apart"), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]);
});

test("huge scales that additive layers multiply give a finite pose", () => {
  const layer = (type, base) => ({ type, inputs: { pose1: `${base}.pose`, pose2: "grow.pose", weight: 0.5 } });
  const nodes = {
    grow: motion("grow"),
    twice: layer("blend-two-additive", "grow"),
    thrice: layer("blend-two-additive", "twice"),
    out: layer("blend-two", "thrice"),
  };
  const hero = play(makeRig({ j: {}, tip: { parent: "j" } }, { grow: held("j", huge) }), nodes);
  expect(notFinite([...hero.localPose(), ...hero.modelMatrices()])).toEqual([]);
});
