import fc from "fast-check";
import { expect, test } from "vitest";
import { compileTolerant } from "../../authoring.ts";
import { compileLinked } from "../../load/index.ts";
import { documentOf, expectJoint, expectNear, jointOf, motion, positionOf, run } from "../../testing/graphs.ts";
import { about, dot, inverse, product, turn, unit } from "../../testing/pose-model.ts";
import { makeRig, ramp } from "../../testing/rigs.ts";

const NONE = [0, 0, 0, 1];
const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const scaled = (a, factor) => a.map((part) => part * factor);

/** Where a biped's joints rest in model space. `droop` lowers the arms from a T, in degrees. */
function places({ thigh = 0.45, shin = 0.45, droop = 0, size = 1, root = false }) {
  const height = thigh + shin + 0.1;
  const joints = root ? { root: [undefined, [0, 0, 0]] } : {};
  joints.hips = [root ? "root" : undefined, [0, height, 0]];
  joints.chest = ["hips", [0, height + 0.4, 0]];
  for (const [side, x] of [
    ["L", 1],
    ["R", -1],
  ]) {
    const along = (reach, z = 0) => [
      x * (0.2 + reach * Math.cos((droop * Math.PI) / 180)),
      height + 0.45 - reach * Math.sin((droop * Math.PI) / 180),
      z,
    ];
    Object.assign(joints, {
      [`arm${side}`]: ["chest", along(0)],
      [`elbow${side}`]: [`arm${side}`, along(0.3)],
      [`hand${side}`]: [`elbow${side}`, along(0.55)],
      [`thigh${side}`]: ["hips", [x * 0.1, height, 0]],
      [`knee${side}`]: [`thigh${side}`, [x * 0.1, shin + 0.1, 0]],
      [`foot${side}`]: [`knee${side}`, [x * 0.1, 0.1, 0]],
    });
  }
  return Object.entries(joints).map(([name, [parent, at]]) => ({ name, parent, at: scaled(at, size) }));
}

/** A biped under an armature, with each joint's axes turned as `axes` says. Moves are turns in model space at rest. */
function biped({ prefix = "", armature = {}, axes = () => NONE, ...build } = {}, moves = {}, hipsTo) {
  const { r: top = NONE, unitSize = 1 } = armature;
  const all = places(build).map((joint, index) => ({ ...joint, frame: axes(index) }));
  const joints = { [`${prefix}armature`]: { r: top, s: [unitSize, unitSize, unitSize] } };
  const tracks = {};
  for (const { name, parent, at, frame } of all) {
    const above = all.find((joint) => joint.name === parent) ?? { at: [0, 0, 0], frame: top };
    const local = (point) => scaled(turn(inverse(above.frame), minus(point, above.at)), 1 / unitSize);
    const r = product(inverse(above.frame), frame);
    joints[prefix + name] = { parent: prefix + (parent ?? "armature"), t: local(at), r };
    if (moves[name])
      tracks[`${prefix}${name}.r`] = ramp(1, r, product(inverse(above.frame), product(moves[name], frame)));
    if (name === "hips" && hipsTo) tracks[`${prefix}hips.t`] = ramp(1, local(at), local(hipsTo));
  }
  return makeRig(joints, { move: tracks });
}

const body = { hips: "hips", limbs: ["armL", "armR", "thighL", "thighR"], feet: ["footL", "footR"] };
const prefixed = Object.fromEntries(places({}).map(({ name }) => [name, `src:${name}`]));
const MIXAMO = { r: about("x", 90), unitSize: 0.01 };

function played(character, source, { skeleton = {}, clip = {}, attributes = {}, ...settings } = {}) {
  const document = documentOf(
    { out: motion("move", { loop: false, ...attributes }) },
    {
      clips: { move: { file: "source.glb", skeleton: "other", ...clip } },
      skeletons: { other: { ...body, joints: prefixed, ...skeleton } },
      ...settings,
    },
  );
  return compileLinked(document, character, { files: { "source.glb": source } }).createInstance();
}

const alone = (rig) => compileLinked(documentOf({ out: motion("move", { loop: false }) }), rig).createInstance();
const bone = (hero, from, to) => minus(positionOf(hero, to), positionOf(hero, from));
const degrees = (a, b) => (Math.acos(Math.min(1, dot(unit(a), unit(b)))) * 180) / Math.PI;
const BONES = ["L", "R"].flatMap((side) =>
  [
    ["arm", "elbow"],
    ["elbow", "hand"],
    ["thigh", "knee"],
    ["knee", "foot"],
  ].map((ends) => ends.map((end) => end + side)),
);

test("limbs point as the source's do and keep their lengths, whatever the rest pose, axes and armature", () => {
  const rotation = (most) =>
    fc
      .tuple(fc.constantFrom("x", "y", "z", [1, 2, 3], [-3, 1, 1]), fc.integer({ min: -most, max: most }))
      .map(([axis, angle]) => about(axis, angle));
  const build = fc.record({
    thigh: fc.constantFrom(0.2, 0.45, 0.6),
    shin: fc.constantFrom(0.15, 0.45),
    droop: fc.constantFrom(0, 45, 90),
    armature: fc.constantFrom({}, MIXAMO, { r: about("x", -90), unitSize: 100 }),
    axes: fc.array(rotation(180), { minLength: 14, maxLength: 14 }).map((frames) => (index) => frames[index]),
  });
  const moves = fc.record(
    Object.fromEntries(
      ["hips", "chest", "armL", "elbowL", "armR", "thighL", "kneeL", "thighR"].map((name) => [name, rotation(80)]),
    ),
  );
  fc.assert(
    fc.property(build, build, moves, (ours, theirs, turns) => {
      const [character, source] = [biped(ours), biped({ ...theirs, prefix: "src:" }, turns, [0, 4, 0])];
      const [hero, original, resting] = [played(character, source), alone(source), alone(character)];
      resting.update(0);
      // The clip ends in the air, where no IK holds a foot.
      for (const dt of [0, 1]) {
        hero.update(dt);
        original.update(dt);
        for (const [from, to] of BONES) {
          expect(degrees(bone(hero, from, to), bone(original, `src:${from}`, `src:${to}`))).toBeLessThan(0.05);
          expectNear(Math.hypot(...bone(hero, from, to)), Math.hypot(...bone(resting, from, to)), 1e-4);
        }
      }
    }),
    { seed: 6, numRuns: 40 },
  );
});

test("hips twice as high travel twice as far", () => {
  const source = biped({ prefix: "src:", armature: MIXAMO }, {}, [0.25, 1, 1.5]);
  const hero = played(biped({ size: 2 }), source, { rootMotion: { joint: "hips" } });
  expectNear(run(hero, 1).t, [0.5, 0, 3], 1e-4);
  expectNear(positionOf(hero, "footL"), [0.2, 0.2, 0], 1e-4);
});

test("feet stay on the floor when thigh and shin are in other proportions", () => {
  // The thighs come level and the shins stay upright, so the hips sink by a thigh's length.
  const squat = { thighL: about("x", -90), thighR: about("x", -90), kneeL: about("x", 90), kneeR: about("x", 90) };
  const hero = played(biped({ thigh: 0.6, shin: 0.15 }), biped({ prefix: "src:" }, squat, [0, 0.55, -0.45]));
  hero.update(1);
  expectNear(positionOf(hero, "footL")[1], 0.1, 1e-4);
  expectNear(positionOf(hero, "hips")[1], 0.25, 1e-4);
});

test("a jump leaves the floor in proportion to the legs", () => {
  const hero = played(biped({ thigh: 0.3, shin: 0.15 }), biped({ prefix: "src:" }, {}, [0, 1.8, 0]));
  hero.update(1);
  expectNear(positionOf(hero, "footR")[1], 0.1 + 0.8 / 2, 1e-4);
});

test.each([
  ["as-source", 0.45],
  ["lowest", 0.45 * Math.SQRT1_2],
  ["always", 0],
])("a squat whose hips never sink, grounded %s, ends with its feet %f m up", (grounding, height) => {
  const squat = { thighL: about("x", -90), thighR: about("x", -90), kneeL: about("x", 90), kneeR: about("x", 90) };
  // From half-way on, where the thighs have turned 45°.
  const hero = played(biped(), biped({ prefix: "src:" }, squat), { clip: { grounding, trim: { start: 0.5 } } });
  hero.update(1);
  expectNear(positionOf(hero, "footL")[1], 0.1 + height, 1e-4);
});

test("with the same axes, a file that rests in mid-stride gives what a standing one would", () => {
  const standing = biped({ prefix: "src:" }, { footL: about("x", 20) }, [0, 1, 1]);
  const stride = { "src:hips": { t: [0.2, 0.9, 0.5] }, "src:footL": { r: about("x", 40) } };
  const source = {
    ...standing,
    joints: standing.joints.map((joint) => ({ ...joint, bind: { ...joint.bind, ...stride[joint.name] } })),
  };
  const hero = played(biped({ size: 2 }), source, { skeleton: { sameAxes: true } });
  hero.update(1);
  expectJoint(jointOf(hero, "footL"), { r: about("x", 20) }, 1e-4);
  expectNear(positionOf(hero, "footL"), [0.2, 0.2, 2], 1e-4);
});

test("a root that the source lacks takes the travel and turn of its hips, and nothing from a clip in place", () => {
  const settings = { rootMotion: { joint: "root" } };
  const hero = played(biped({ root: true }), biped({ prefix: "src:" }, { hips: about("y", 60) }, [0, 1, 2]), settings);
  const { t, r } = run(hero, 1);
  expectJoint({ t, r }, { t: [0, 0, 2], r: about("y", 60) }, 1e-3);
  expectJoint(jointOf(hero, "hips"), { t: [0, 1, 0], r: NONE }, 1e-4);

  const swaying = played(biped({ root: true }), biped({ prefix: "src:" }, {}, [0.05, 1, 0]), settings);
  expectNear(run(swaying, 1).t, [0, 0, 0]);
  expectNear(positionOf(swaying, "hips"), [0.05, 1, 0], 1e-4);
});

test.each([
  ["a leaning roll", 0, (u) => product(about("z", 10 * Math.sin(Math.PI * u)), about("x", 360 * u))],
  ["a roll that ends turned", 90, (u) => product(about("y", 90 * u), about("x", -360 * u))],
  ["getting up with a turn", 120, (u) => product(about("y", 120 * u), about("x", 100 * (1 - u)))],
  ["a spin", 360, (u) => about("y", 360 * u)],
])("a root that the source lacks turns evenly through %s, by %i°", (_, ends, hipsAt) => {
  const keys = Array.from({ length: 32 }, (__, key) => [key / 31, hipsAt(key / 31)]);
  const { joints } = biped({ prefix: "src:" });
  const byName = joints.map(({ name, parent, bind }) => [name, { ...bind, parent: joints[parent]?.name }]);
  const source = makeRig(Object.fromEntries(byName), { move: { "src:hips.r": keys } });
  const hero = played(biped({ root: true }), source, { rootMotion: { joint: "root" } });
  for (let count = 0; count < 60; count++) expectJoint(run(hero, 1 / 60), { r: about("y", ends / 60) }, 1e-3);
});

test("files that lie down or face away are stood up first", () => {
  const laid = (rig, by) => ({
    ...rig,
    joints: rig.joints.with(0, { ...rig.joints[0], bind: { ...rig.joints[0].bind, r: by } }),
  });
  const source = laid(biped({ prefix: "src:" }, { armL: about("y", -90) }, [0, 1, 1]), about("y", 180));
  const hero = played(laid(biped(), about("x", 90)), source, { up: "+z", skeleton: { facing: "-z" } });
  hero.update(1);
  expectNear(positionOf(hero, "hips"), [0, 1, 1], 1e-4);
  expectNear(bone(hero, "armL", "elbowL"), [0, 0, 0.3], 1e-4);
});

test("the hand's twist follows the fingers when one skeleton rests palm down and the other palm forward", () => {
  const hand = (spread, prefix) => ({
    [`${prefix}wrist`]: {},
    [`${prefix}index`]: { parent: `${prefix}wrist`, t: [0.1, ...spread] },
    [`${prefix}little`]: { parent: `${prefix}wrist`, t: [0.1, ...scaled(spread, -1)] },
  });
  const joints = { wrist: "src:wrist", index: "src:index", little: "src:little" };
  const skeleton = { joints, hips: "wrist", limbs: ["wrist"], feet: [] };
  const hero = played(makeRig(hand([0, 0.03], "")), makeRig(hand([0.03, 0], "src:"), { move: {} }), { skeleton });
  hero.update(0);
  expectNear(positionOf(hero, "index"), [0.1, 0.03, 0]);
});

test.each([{ skeleton: { retarget: false } }, { attributes: { retarget: false } }])(
  "with %j, local tracks are copied through the map",
  (settings) => {
    const hero = played(biped({ size: 2 }), biped({ prefix: "src:" }, { armL: about("z", 30) }, [0, 1, 1]), settings);
    hero.update(1);
    expectJoint(jointOf(hero, "hips"), { t: [0, 1, 1] });
    expectJoint(jointOf(hero, "armL"), { r: about("z", 30) });
  },
);

test("a joint that is not listed takes its namesake, and one listed with nothing stays at rest", () => {
  const hero = played(biped(), biped({}, { armL: about("z", 30), armR: about("z", 30) }), {
    skeleton: { joints: { armR: "", elbowR: "", handR: "" } },
  });
  hero.update(1);
  expectJoint(jointOf(hero, "armL"), { r: about("z", 30) });
  expectJoint(jointOf(hero, "armR"), { r: NONE });
  expect(hero.localPose().every(Number.isFinite)).toBe(true);
});

test("mistakes in a skeleton are named where they stand", () => {
  const document = documentOf(
    { out: motion("a") },
    {
      clips: { a: { file: "s.glb", animation: 0, skeleton: "othr" } },
      skeletons: { other: { hips: "hip", joints: { chst: "src:chest" } } },
    },
  );
  const files = { "s.glb": biped({ prefix: "src:" }, { armL: about("z", 30) }) };
  expect(
    compileTolerant(document, biped(), { files }).diagnostics.map(({ code, path, suggestion }) => [
      code,
      path.join("/"),
      suggestion,
    ]),
  ).toEqual([
    ["unknown-joint", "skeletons/other/hips", "hips"],
    ["unknown-joint", "skeletons/other/joints/chst", "chest"],
    ["unknown-skeleton", "clips/a/skeleton", "other"],
    ["no-matching-joints", "clips/a", undefined],
  ]);
});
