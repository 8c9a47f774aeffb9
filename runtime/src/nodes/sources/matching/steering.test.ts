import { describe, expect, test } from "vitest";
import { compileTolerant } from "../../../authoring.ts";
import { createTest, inspectMatching, Recorder } from "../../../debug/index.ts";
import { documentOf, expectNear, positionOf, run } from "../../../testing/graphs.ts";
import { about } from "../../../testing/pose-model.ts";
import { files, LOOPS, mannequin, matching, playMatching, settingsWith, settle, TAKES, walk } from "./testing/takes.ts";

const START = { t: [0, 0, 0], r: about("y", 0) };
const loops = playMatching(LOOPS).graph;

test.each([START, { t: [3, 0, 1], r: about("y", 30) }])("placing it again at %j takes back its turn", (spawn) => {
  const hero = loops.createInstance();
  hero.place(spawn.t, spawn.r);
  settle(hero, [-1.4, 0, 0], spawn);
  hero.place(spawn.t, spawn.r);
  expectNear(settle(hero, [-1.4, 0, 0], spawn).velocity, [-1.4, 0, 0], 0.07);
});

test("a recorded test keeps a placing that repeats the last one's numbers", () => {
  const recorder = new Recorder(loops.createInstance());
  recorder.instance.set("velocity", [-1.4, 0, 0]);
  for (let life = 0; life < 2; life++) {
    recorder.instance.place(START.t, START.r);
    run(recorder.instance, 1);
  }
  const { inputs } = createTest(recorder, loops, { graph: "g.json" });
  expect(inputs.filter(({ place }) => place).map(({ frame }) => frame)).toEqual([61]);
});

describe("a slow stick", () => {
  test.each([
    ["loops", 0.1, LOOPS],
    ["loops", 0.45, LOOPS],
    ["takes", 0.1, TAKES],
    ["takes", 0.25, TAKES],
  ])("is met by %s at %f m/s, on planted feet, and then it stands", (_, speed, clips) => {
    const { hero } = playMatching(clips);
    const going = settle(hero, [speed, 0, 0], run(hero, 1));
    expectNear(going.velocity, [speed, 0, 0], 0.1 * speed);
    const { slide, steps } = walk(hero, 4, going);
    expect(slide).toBeLessThan(0.03);
    expect(steps).toBeGreaterThanOrEqual(3);
    hero.set("velocity", [0, 0, 0]);
    run(hero, 1.5);
    expectNear(run(hero, 3).t, [0, 0, 0], 0.05);
  });

  test("after a run brakes no harder than a released one", () => {
    const [released, slow] = [0, 0.1].map((speed) => {
      const hero = loops.createInstance();
      settle(hero, [0, 0, 4]);
      hero.set("velocity", [0, 0, speed]);
      return run(hero, 0.4).t[2];
    });
    expect(slow).toBeGreaterThan(0.95 * released);
  });
});

describe("before a Mirror Pose", () => {
  const mirror = (pose, enabled = true) => ({ type: "mirror-pose", inputs: { pose, enabled } });
  const tree = (nodes) => ({
    type: "blend-tree",
    nodes: { ...nodes, end: { type: "final-output", inputs: { pose: "move.pose" } } },
  });
  const create = (nodes) =>
    compileTolerant(documentOf({ move: matching(LOOPS), ...nodes }, settingsWith()), mannequin, {
      files,
    }).graph.createInstance();
  const blend = (weight, attributes) => ({
    type: "blend-two",
    attributes,
    inputs: { pose1: "move.pose", pose2: "flip.pose", weight },
  });

  test.each([
    ["one", { out: mirror("move.pose") }],
    ["one that is off", { out: mirror("move.pose", false) }],
    ["two", { flip: mirror("move.pose"), out: mirror("flip.pose") }],
    ["one outside its tree", { inner: tree({ move: matching(LOOPS) }), out: mirror("inner.pose") }],
    ["one that a blend has chosen", { flip: mirror("move.pose"), out: blend(1) }],
    [
      "one for an arm",
      { flip: mirror("move.pose"), out: blend(1, { mask: { "hand.L": 1 }, extractionMode: "source" }) },
    ],
  ])("with %s, it follows the velocity on planted feet", (_, nodes) => {
    const hero = create(nodes);
    const going = settle(hero, [1.4, 0, 0]);
    expectNear([...going.velocity, ...going.facing], [1.4, 0, 0, 1, 0, 0], 0.1);
    hero.set("velocity", [0, 0, 1.4]);
    expect(walk(hero, 2, going).slide).toBeLessThan(0.03);
  });

  test("it is the mirror image of one that is steered the other way, and so is its wanted path", () => {
    const [mirrored, plain] = [create({ out: mirror("move.pose") }), loops.createInstance()];
    mirrored.set("velocity", [1.4, 0, 0]);
    plain.set("velocity", [-1.4, 0, 0]);
    for (const hero of [mirrored, plain]) walk(hero, 0.5, START);
    const flipped = ([x, y, z]) => [-x, y, z];
    expectNear(positionOf(mirrored, "foot.L"), flipped(positionOf(plain, "foot.R")), 1e-4);
    const ahead = (hero, path) => inspectMatching(hero, path).wantedPath.at(-1).position;
    expectNear(ahead(mirrored, "move"), flipped(ahead(plain, "out")), 1e-4);
  });
});
