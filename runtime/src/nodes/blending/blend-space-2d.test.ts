import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectBlendSpace, inspectNode } from "../../authoring.ts";
import { between, jointPose, SEEDED } from "../../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, play, playTolerantly, run, STEPS, weightsOf } from "../../testing/graphs.ts";
import { about, unit } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig, ramp } from "../../testing/rigs.ts";

const places = { idle: [0, 0], ahead: [0, 1], right: [1, 0], back: [0, -1], left: [-1, 0] };
const stride = ([x, y], duration) => ({
  "root.t": ramp(duration, [0, 0, 0], [-x * duration, 0, y * duration]),
  "dial.t": ramp(duration, [x, y, 0], [x, y, 1]),
});
const rig = dialRig({
  ...Object.fromEntries(Object.entries(places).map(([name, place], index) => [name, stride(place, 1 + index / 4)])),
  instant: { "dial.t": [[0, [0, 7, 0]]] },
  plain: dialClip(1),
});
const settings = (x = 0, y = 0) => ({ parameters: { x, y }, rootMotion: { joint: "root" } });
const space = (clips, attributes = {}) => ({
  out: { type: "blend-space-2d", attributes: { clips, ...attributes }, inputs: { x: "p.x", y: "p.y" } },
});
const at = (entries) => Object.entries(entries).map(([clip, [x, y]]) => ({ clip, x, y }));
const compass = space(
  Object.keys(places).map((clip) => ({ clip })),
  { xEvaluator: "left-right-velocity", yEvaluator: "front-back-velocity" },
);

test("the evaluators put each direction in its place", () => {
  const { samples, triangles } = inspectBlendSpace(play(rig, compass, settings()).graph, "out");
  expectNear(
    samples.flatMap(({ position }) => position),
    Object.values(places).flat(),
  );
  expect(triangles).toEqual([
    [0, 1, 2],
    [0, 1, 4],
    [0, 2, 3],
    [0, 3, 4],
  ]);
});

test.each(STEPS)("as the cursor circles, clips join at the shared phase and nothing jumps, in steps of %f", (dt) => {
  const hero = play(rig, compass, settings());
  let cycles = 0;
  for (let time = dt; time <= 10; time += dt) {
    const [x, y] = [0.6 * Math.cos(time), 0.6 * Math.sin(time)];
    hero.set("x", x);
    hero.set("y", y);
    hero.update(dt);
    cycles += dt / (1 + Math.abs(x) * (x > 0 ? 0.5 : 1) + Math.abs(y) * (y > 0 ? 0.25 : 0.75));
    expectNear(
      inspectNode(hero, "out").clips.reduce((sum, { weight }) => sum + weight, 0),
      1,
    );
    expectNear(jointOf(hero, "dial").t, [x, y, cycles % 1]);
  }
});

test("three poses are summed by their barycentric weights", () => {
  const poses = fc.tuple(jointPose(80), jointPose(80), jointPose(80));
  const property = fc.property(poses, between(0, 1), between(0, 1), ([a, b, c], x, part) => {
    const y = (1 - x) * part;
    const skeleton = makeRig({ j: {} }, { a: held("j", a), b: held("j", b), c: held("j", c) });
    const hero = play(skeleton, space(at({ a: [0, 0], b: [1, 0], c: [0, 1] })), { parameters: { x, y } });
    const sum = (key) => a[key].map((value, axis) => value * (1 - x - y) + b[key][axis] * x + c[key][axis] * y);
    expectJoint(jointOf(hero, "j"), { t: sum("t"), r: unit(sum("r")), s: sum("s") });
  });
  fc.assert(property, SEEDED);
});

test("a third rotation joins on the side of the first two's sum", () => {
  const turns = { a: 0, b: 120, c: 220 };
  const clips = Object.entries(turns).map(([name, degrees]) => [name, held("j", { r: about("z", degrees) })]);
  const skeleton = makeRig({ j: {} }, Object.fromEntries(clips));
  const hero = play(skeleton, space(at({ a: [0, 0], b: [1, 0], c: [0, 1] })), { parameters: { x: 0.4, y: 0.2 } });
  // The third is within half a turn of that sum, at 60°, though not of the first.
  const [a, b, c] = Object.values(turns).map((degrees) => about("z", degrees));
  expectJoint(jointOf(hero, "j"), { r: unit(a.map((part, axis) => 0.4 * part + 0.4 * b[axis] + 0.2 * c[axis])) });
});

test("outside the triangles it plays the nearest point of the rim, and travels that way", () => {
  const hero = play(rig, compass, settings(2, 2));
  expect(weightsOf(hero)).toEqual({ ahead: 0.5, right: 0.5 });
  expectNear(run(hero, 1.375).t, [-0.75, 0, 0.625]);
});

test("a rectangle is cut through its last corner", () => {
  const corners = Object.entries({ idle: [0, 0], ahead: [0, 2], right: [5, 2], back: [5, 0] });
  for (const shift of [0, 1, 2, 3]) {
    const turned = Object.fromEntries([...corners.slice(shift), ...corners.slice(0, shift)]);
    const { graph } = play(rig, space(at(turned)), settings());
    expect(inspectBlendSpace(graph, "out").triangles).toEqual([
      [0, 1, 3],
      [1, 2, 3],
    ]);
  }
});

test.each([
  ["no clips", {}, ["warning no-clips"], {}],
  ["one clip", { idle: [3, 3] }, ["warning thin-triangle"], { idle: 1 }],
  ["two clips", { idle: [0, 0], left: [2, 0] }, ["warning thin-triangle"], { idle: 0.5, left: 0.5 }],
  ["clips in line", { back: [4, 4], idle: [0, 0], left: [2, 2] }, ["warning thin-triangle"], { idle: 0.5, left: 0.5 }],
  [
    "two at one place",
    { idle: [1, 1], left: [1, 1], back: [0, 0], ahead: [0, 1] },
    ["warning same-position"],
    { idle: 1 },
  ],
  ["a missing clip", { gone: [1, 1], idle: [0, 0] }, ["error unknown-clip", "warning thin-triangle"], { idle: 1 }],
  ["a clip of no length", { instant: [1, 1], plain: [0, 0], back: [0, 1] }, [], { instant: 1 }],
])("with %s it plays on", (_, clips, expected, weights) => {
  const { hero, problems } = playTolerantly(rig, space(at(clips)), settings(1, 1));
  run(hero, 0.5);
  expect(problems.sort()).toEqual(expected);
  expect(weightsOf(hero)).toEqual(weights);
  expectNear(jointOf(hero, "dial").r, [0, 0, 0, 1]);
});

test("a space of still poses reports its weights while it has none itself, and shows them as soon as it has", () => {
  const stills = dialRig({ a: held("dial", { t: [0, 0, 0] }), b: held("dial", { t: [4, 0, 0] }), plain: dialClip(1) });
  const nodes = {
    aim: space(at({ a: [0, 0], b: [1, 0] })).out,
    bind: { type: "bind-pose" },
    out: { type: "blend-two", inputs: { pose1: "bind.pose", pose2: "aim.pose", weight: "p.weight" } },
  };
  const { hero } = playTolerantly(stills, nodes, { parameters: { x: 0.25, y: 0, weight: 0 } });
  hero.update(0.1);
  expect(weightsOf(hero, "aim")).toEqual({ a: 0.75, b: 0.25 });
  hero.set("x", 0.75);
  hero.set("weight", 1);
  hero.update(0.1);
  expectNear(jointOf(hero, "dial").t, [3, 0, 0]);
});

test("a straight path mixes with one that changes speed, each at its own pace", () => {
  const paths = dialRig({
    even: { "root.t": ramp(1, [0, 0, 0], [2, 0, 4]) },
    late: { "root.t": [0, 0.5, 1].map((time) => [time, [0, 0, time === 1 ? 8 : 0]]) },
  });
  const { hero } = playTolerantly(paths, space(at({ even: [0, 0], late: [1, 0] })), settings(0.25));
  expectNear(run(hero, 0.5).t, [0.75, 0, 1.5]);
  expectNear(run(hero, 1.5, 0.7).t, [2.25, 0, 4.5 + 4]);
});
