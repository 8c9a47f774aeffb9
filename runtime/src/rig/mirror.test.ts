import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { garbagePerCall } from "../testing/allocation.ts";
import { between, jointPose, rotation, SEEDED } from "../testing/arbitraries.ts";
import { apart, minus } from "../testing/controllers.ts";
import { expectJoint, expectNear, jointOf, matrixOf, motion, play, positionOf } from "../testing/graphs.ts";
import { about, IDENTITY, inverse, product, turn } from "../testing/pose-model.ts";
import { held, makeRig } from "../testing/rigs.ts";

// Each joint has its parent and its place in model space. Those that end in L and R are pairs.
const trunk = { root: [undefined, [0, 0, 0]], chest: ["root", [0, 1.2, 0]] };
const arms = { handL: ["chest", [0.55, 1.1, 0]], handR: ["chest", [-0.55, 1.1, 0]] };
const targets = (left, right = left) => ({
  targetL: [left, [0.55, 1.1, 0.1]],
  targetR: [right, [-0.55, 1.1, 0.1]],
  tipL: ["targetL", [0.7, 1, 0.1]],
  tipR: ["targetR", [-0.7, 1, 0.1]],
});
const gun = ["root", [-0.55, 1.1, 0]];
const bodies = {
  "an off-centre joint": { ...trunk, gun, ...targets("gun") },
  "a joint 2 cm off centre": { ...trunk, gun: ["chest", [0.02, 1.1, 0]], ...targets("gun") },
  "an off-centre top joint": { gun: [undefined, [0.4, 0, 0]], ...targets("gun") },
  "two off-centre joints": { ...trunk, gun, grip: ["gun", [0.2, 1, 0.3]], ...targets("grip") },
  "a centred joint on an off-centre one": { ...trunk, gun, grip: ["gun", [0, 1, 0.3]], ...targets("grip") },
  "a joint in one hand": { ...trunk, ...arms, gun: ["handR", [-0.6, 1.1, 0]], ...targets("gun") },
  "one hand": { ...trunk, ...arms, ...targets("handR") },
  "different joints": { ...trunk, gun, ...targets("chest", "gun") },
  "hands, with a twist joint on one side": {
    ...trunk,
    ...arms,
    twist: ["handL", [0.5, 1, 0]],
    ...targets("twist", "handR"),
  },
  "each other": { ...trunk, targetR: gun, targetL: ["targetR", [0.55, 1.1, 0]] },
};

const few = { ...SEEDED, numRuns: 15 };
const partnerOf = (name) => name.replace(/[LR]$/, (side) => (side === "L" ? "R" : "L"));
const pairsOf = (names) => ({
  joints: Object.fromEntries(names.filter((name) => name.endsWith("L")).map((name) => [name, partnerOf(name)])),
});
const mirrorOf = (pose) => ({ type: "mirror-pose", inputs: { pose } });
const ways = [
  (clip) => ({ source: motion(clip), out: mirrorOf("source.pose") }),
  (clip) => ({ out: motion(clip, { mirrorMotion: true }) }),
];
const tracksOf = (pose) => Object.assign({}, ...Object.entries(pose).map(([name, joint]) => held(name, joint)));

function skeleton(body, axes = {}) {
  const entries = Object.entries(body).map(([name, [parent, place]]) => {
    const undo = inverse(axes[parent] ?? IDENTITY.r);
    const t = turn(undo, minus(place, body[parent]?.[1] ?? [0, 0, 0]));
    return [name, { parent, t, r: product(undo, axes[name] ?? IDENTITY.r) }];
  });
  return Object.fromEntries(entries);
}

/** Where a joint's skin takes a point that rests at an offset from the joint, given the joint's axes at rest. */
function skinned(hero, name, offset, axes = IDENTITY.r) {
  const [matrix, [x, y, z]] = [matrixOf(hero, name), turn(inverse(axes), offset)];
  return [0, 1, 2].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row]);
}

const reflected = ([x, y, z]) => [-x, y, z];

function expectImage(image, plain, name, axes = {}) {
  const partner = partnerOf(name);
  for (const offset of [
    [0, 0, 0],
    [0.3, 0.1, 0],
    [0, 0.2, 0.3],
  ]) {
    const wanted = reflected(skinned(plain, partner, reflected(offset), axes[partner]));
    expectNear(skinned(image, name, offset, axes[name]), wanted, 1e-3);
  }
}

describe.each(Object.entries(bodies))("a pair that hangs from %s", (_, body) => {
  const names = Object.keys(body);
  const mirror = pairsOf(names);
  const perJoint = (arbitrary) => fc.record(Object.fromEntries(names.map((name) => [name, arbitrary])));
  const anyPose = perJoint(
    fc.tuple(jointPose(), between(0.8, 1.25)).map(([{ t, r }, size]) => ({ t, r, s: [size, size, size] })),
  );

  test("is the mirror image of itself, and mirroring again gives the whole pose back", () => {
    const property = fc.property(perJoint(rotation()), anyPose, fc.constantFrom(...ways), (axes, pose, mirrored) => {
      const rig = makeRig(skeleton(body, axes), { clip: tracksOf(pose) });
      const [plain, image] = [play(rig, { out: motion("clip") }), play(rig, mirrored("clip"), { mirror })];
      for (const name of names.filter((each) => partnerOf(each) !== each)) expectImage(image, plain, name, axes);
      const { out: once, ...rest } = mirrored("clip");
      const twice = play(rig, { ...rest, once, out: mirrorOf("once.pose") }, { mirror });
      for (const name of names) expectJoint(jointOf(twice, name), pose[name], 1e-4);
    });
    fc.assert(property, few);
  });

  test("stays at rest in the bind pose", () => {
    const hero = play(makeRig(skeleton(body)), { bind: { type: "bind-pose" }, out: mirrorOf("bind.pose") }, { mirror });
    for (const name of names) expectNear(positionOf(hero, name), body[name][1]);
  });

  test.each([
    ["Mirror Pose", ways[0]],
    ["Mirror Motion", ways[1]],
  ])("is mirrored in a delta too, by %s", (__, mirrored) => {
    const space = fc.constantFrom("local", "model");
    const property = fc.property(perJoint(rotation()), anyPose, anyPose, space, (axes, from, to, rotationSpace) => {
      const rig = makeRig(skeleton(body, axes), { from: tracksOf(from), to: tracksOf(to) });
      const { out: delta, ...rest } = mirrored("delta");
      const inputs = { pose1: "base.pose", pose2: "delta.pose", weight: 1 };
      const out = { type: "blend-two-additive", attributes: { rotationSpace }, inputs };
      const clips = { delta: { animation: "to", additive: { clip: "from" } } };
      const hero = play(rig, { ...rest, delta, base: motion("from", { mirrorMotion: true }), out }, { mirror, clips });
      const image = play(rig, mirrored("to"), { mirror });
      for (const name of names) expectJoint(jointOf(hero, name), jointOf(image, name), 1e-4);
    });
    fc.assert(property, few);
  });
});

function mirroredClip(joints, pose) {
  const rig = makeRig(joints, { clip: tracksOf(pose) });
  return [play(rig, ways[0]("clip"), { mirror: pairsOf(Object.keys(joints)) }), play(rig, { out: motion("clip") })];
}

test("the limbs of a bow stay on the bow, and uneven arms keep their lengths", () => {
  const body = {
    ...trunk,
    ...arms,
    handL: ["chest", [0.6, 1.1, 0]],
    bow: ["handR", [-0.6, 1.1, 0]],
    limbL: ["bow", [-0.4, 1.1, 0]],
    limbR: ["bow", [-0.8, 1.1, 0]],
  };
  const turned = { r: about([1, 2, 3], 70) };
  const [image] = mirroredClip(skeleton(body), { chest: turned, handL: turned, bow: turned });
  for (const [name, [parent, place]] of Object.entries(body).slice(1))
    expectNear(apart(positionOf(image, name), positionOf(image, parent)), apart(place, body[parent][1]));
});

test("an uneven scale goes to the axes that point the same ways on the other side", () => {
  const quarterTurns = fc
    .array(fc.constantFrom("x", "y", "z"), { maxLength: 5 })
    .map((list) => list.reduce((r, axis) => product(r, about(axis, 90)), IDENTITY.r));
  const property = fc.property(quarterTurns, quarterTurns, (handL, handR) => {
    const axes = { handL, handR };
    const pose = { handL: { s: [1, 2, 3] }, handR: { s: [0.5, 1, 4] } };
    const [image, plain] = mirroredClip(skeleton({ ...trunk, ...arms }, axes), pose);
    for (const name of ["handL", "handR"]) expectImage(image, plain, name, axes);
  });
  fc.assert(property, SEEDED);
});

test("an arm that is the other with a negative scale takes the other's local pose", () => {
  const joints = {
    chest: {},
    armL: { parent: "chest", t: [0.2, 0, 0] },
    armR: { parent: "chest", t: [-0.2, 0, 0], s: [-1, 1, 1] },
    handL: { parent: "armL", t: [0.5, 0, 0] },
    handR: { parent: "armR", t: [0.5, 0, 0] },
  };
  const bent = { t: [0.4, 0.1, 0.2], r: about([1, 2, 3], 70) };
  const [image] = mirroredClip(joints, { handL: bent });
  expectJoint(jointOf(image, "handR"), bent);
});

test("a weapon that is scaled to nothing gives no NaN", () => {
  const [image] = mirroredClip(skeleton(bodies["an off-centre joint"]), { gun: { s: [0, 0, 0] } });
  expect(image.localPose().every(Number.isFinite)).toBe(true);
});

test("mirroring a delta under an off-centre joint allocates nothing", () => {
  const body = bodies["an off-centre joint"];
  const rig = makeRig(skeleton(body), { aim: held("gun", { r: about("y", 60) }) });
  const settings = { mirror: pairsOf(Object.keys(body)), clips: { aim: { additive: "bind" } } };
  const inputs = { pose1: "bind.pose", pose2: "delta.pose", weight: 1 };
  const nodes = { bind: { type: "bind-pose" }, aim: motion("aim"), delta: mirrorOf("aim.pose") };
  const hero = play(rig, { ...nodes, out: { type: "blend-two-additive", inputs } }, settings);
  const work = () => {
    hero.update(0.025);
    hero.localPose();
  };
  expect(garbagePerCall(work, 200, 150)).toBeLessThan(1);
});
