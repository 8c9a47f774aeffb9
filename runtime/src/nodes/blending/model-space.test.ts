import fc from "fast-check";
import { expect, test } from "vitest";
import { between, rotation, SEEDED } from "../../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, matrixOf, motion, play, run, STEPS } from "../../testing/graphs.ts";
import { about, IDENTITY, inverse, nlerp, product } from "../../testing/pose-model.ts";
import { held, makeRig } from "../../testing/rigs.ts";

// Two branches, over more than one group of lanes.
const parents = [-1, 0, 1, 0, 3, 2];
const rotations = fc.array(rotation(13), { minLength: 6, maxLength: 6 });
const shares = fc.array(fc.constantFrom(0, 0.5, 1), { minLength: 6, maxLength: 6 });
const clipOf = (locals) => Object.assign({}, ...locals.map((r, joint) => held(`j${joint}`, { r })));

function inModelSpace(locals) {
  const model = [];
  for (const [joint, local] of locals.entries()) model.push(product(model[parents[joint]] ?? IDENTITY.r, local));
  return model;
}

/** The local rotations that take each masked joint toward its model-space target. The others follow their parents. */
function turnedToward(base, targets, weights) {
  const [from, result] = [inModelSpace(base), []];
  return base.map((local, joint) => {
    const above = result[parents[joint]] ?? IDENTITY.r;
    result.push(weights[joint] > 0 ? nlerp(from[joint], targets[joint], weights[joint]) : product(above, local));
    return product(inverse(above), result[joint]);
  });
}

const layer = (type, attributes, weight) => ({
  base: motion("base"),
  out: {
    type,
    attributes: { rotationSpace: "model", ...attributes },
    inputs: { pose1: "base.pose", pose2: "top.pose", weight },
  },
});
const difference = {
  full: motion("top"),
  from: motion("from"),
  top: { type: "pose-subtract", inputs: { pose1: "full.pose", pose2: "from.pose" } },
};

test.each([
  ["a blend", "blend-two", { top: motion("top") }, undefined],
  ["an additive clip", "blend-two-additive", { top: motion("top") }, { clip: "from" }],
  ["a clip additive to the bind pose", "blend-two-additive", { top: motion("top") }, "bind"],
  ["Pose Subtract's delta", "blend-two-additive", difference, undefined],
])("%s in model space matches the float64 model", (_, type, sources, additive) => {
  const property = fc.property(
    rotations,
    rotations,
    rotations,
    shares,
    between(0, 1),
    (base, top, from, mask, weight) => {
      const joints = parents.map((parent, joint) => [
        `j${joint}`,
        { parent: `j${parent}`, r: additive === "bind" ? from[joint] : base[joint] },
      ]);
      const rig = makeRig(Object.fromEntries(joints), { base: clipOf(base), top: clipOf(top), from: clipOf(from) });
      const attributes = { mask: Object.fromEntries(mask.map((share, joint) => [`j${joint}`, share])) };
      const hero = play(rig, { ...sources, ...layer(type, attributes, weight) }, { clips: { top: { additive } } });
      const [below, reference] = [inModelSpace(base), inModelSpace(from)];
      const targets = inModelSpace(top).map((target, joint) =>
        type === "blend-two" ? target : product(product(target, inverse(reference[joint])), below[joint]),
      );
      const expected = turnedToward(
        base,
        targets,
        mask.map((share) => share * weight),
      );
      for (const [joint, r] of expected.entries()) expectJoint(jointOf(hero, `j${joint}`), { r });
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 50 });
});

test.each(STEPS)("an aim added in model space rises with no drift while the hips lean, in steps of %f", (dt) => {
  const rig = makeRig(
    { hips: {}, gun: { parent: "hips" } },
    { base: held("hips", { r: about("z", 30) }), top: held("gun", { r: about("x", -45) }) },
  );
  const aim = (rotationSpace) => {
    const nodes = { top: motion("top"), ...layer("blend-two-additive", { rotationSpace }, 1) };
    const hero = play(rig, nodes, { clips: { top: { additive: "bind" } } });
    run(hero, 1.5, dt);
    return matrixOf(hero, "gun").slice(8, 11);
  };
  expectNear(aim("model"), [0, Math.SQRT1_2, Math.SQRT1_2]);
  expect(aim("local")[0]).toBeCloseTo(-Math.SQRT1_2 / 2);
});
