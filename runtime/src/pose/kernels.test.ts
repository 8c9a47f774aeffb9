import { Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { expectJoint, expectNear, jointOf, matrixOf, motion, play } from "../testing/graphs.ts";
import { about, add, blend, IDENTITY } from "../testing/pose-model.ts";
import { held, makeRig, ramp } from "../testing/rigs.ts";

test.each([63, 64, 65, 131])("model matrices of %i joints are three.js's, though parents lie far back", (count) => {
  const joints = Array.from({ length: count }, (_, index) => ({
    parent: index % 50 === 0 ? undefined : `j${index % 7 === 0 ? index >> 2 : index - 1}`,
    t: [0.1, index / 500, -0.05],
    r: about("xyz"[index % 3], 11 * index),
    s: [1, 1 + (index % 5) / 100, 0.99],
  }));
  const rig = makeRig(Object.fromEntries(joints.map((joint, index) => [`j${index}`, joint])));
  const hero = play(rig, { out: { type: "bind-pose" } });
  const expected = new Map();
  for (const [index, { parent, t, r, s }] of joints.entries()) {
    const local = new Matrix4().compose(new Vector3(...t), new Quaternion(...r), new Vector3(...s));
    expected.set(`j${index}`, local.premultiply(expected.get(parent) ?? new Matrix4()));
    expectNear(matrixOf(hero, `j${index}`), expected.get(`j${index}`).elements);
  }
});

test.each(["x", "y", "z"])("still joints keep their pose, beside a group that differs only about %s", (axis) => {
  const names = Array.from({ length: 8 }, (_, index) => `j${index}`);
  const [fist, turned] = [about("x", 40), about(axis, 30)].map((r) => ({ ...IDENTITY, r }));
  const rig = makeRig(Object.fromEntries(names.map((name) => [name, {}])), {
    a: held("j1", { r: fist.r }),
    b: { ...held("j1", { r: fist.r }), ...held("j6", { r: turned.r }) },
    c: held("j6", { r: turned.r }),
  });
  const two = (type, first, second) => ({ type, inputs: { pose1: first, pose2: second, weight: 0.25 } });
  // The first pose has a second reader, so it is not blended in place.
  const nodes = {
    a: motion("a"),
    b: motion("b"),
    c: motion("c"),
    mixed: two("blend-two", "a.pose", "b.pose"),
    added: two("blend-two-additive", "a.pose", "c.pose"),
    out: two("blend-two", "mixed.pose", "added.pose"),
    again: two("blend-two", "out.pose", "a.pose"),
    final: { type: "final-output", inputs: { pose: "again.pose" } },
  };
  const hero = play(rig, nodes, { clips: { c: { additive: "bind" } } });
  const out = blend(blend(IDENTITY, turned, 0.25), add(IDENTITY, turned, 0.25), 0.25);
  expectJoint(jointOf(hero, "j1"), fist);
  expectJoint(jointOf(hero, "j6"), blend(out, IDENTITY, 0.25));
});

test("parts of a rotation that would make subnormal products are sampled as 0, and small real ones are kept", () => {
  const [noisy, turned] = [0, 40].map((degrees) => about("x", degrees).with(1, 1e-20).with(2, 1e-6));
  const tracks = { ...held("still", { r: turned }), "moving.r": ramp(1, noisy, turned) };
  const hero = play(makeRig({ still: {}, moving: {} }, { clip: tracks }), { out: motion("clip") });
  hero.update(0.5);
  for (const joint of ["still", "moving"]) {
    expect(jointOf(hero, joint).r[1]).toBe(0);
    expectNear(jointOf(hero, joint).r[2], 1e-6, 1e-7);
  }
});
