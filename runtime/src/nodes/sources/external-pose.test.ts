import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { controllers, setExternalPose } from "../../controllers.ts";
import { compareTest, createTest, readTest, Recorder, writeTest } from "../../debug/index.ts";
import { readGltf } from "../../gltf/index.ts";
import { compile } from "../../index.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { documentOf, expectNear, jointOf, motion } from "../../testing/graphs.ts";

const mannequin = await readGltf(readFileSync("public/samples/mannequin.glb"));
const rig = { ...mannequin, morphs: [{ name: "smile", node: 0, target: 0, bind: 0.25 }] };
const graphOf = (nodes) => compile(documentOf(nodes, { parameters: { weight: 1 } }), rig, { nodes: controllers });
const overWalk = (attributes) =>
  graphOf({
    walk: motion("Walk"),
    out: { type: "external-pose", attributes, inputs: { pose: "walk.pose", weight: "p.weight" } },
  });

function after(graph, seconds) {
  const hero = graph.createInstance();
  hero.update(seconds);
  return hero;
}
const [walker, runner] = ["Walk", "Run"].map((clip) => after(graphOf({ out: motion(clip) }), 0.3));

test("it shows its input until it is filled, and again once it is emptied", () => {
  const hero = after(overWalk(), 0.3);
  expectNear(hero.localPose(), walker.localPose());
  setExternalPose(hero, "out", runner.localPose());
  expectNear(hero.localPose(), runner.localPose());
  expect([...hero.morphWeights()]).toEqual([0.25]);
  setExternalPose(hero, "out", [...runner.localPose()], [0.75]);
  expect([...hero.morphWeights()]).toEqual([0.75]);
  setExternalPose(hero, "out", undefined);
  expectNear(hero.localPose(), walker.localPose());
});

test("it blends by its weight and its mask as Blend Two does, and keeps each character's pose apart", () => {
  const mask = { "thigh.L": 1, hips: 0.5 };
  const blend = { type: "blend-two", attributes: { mask }, inputs: { pose1: "a.pose", pose2: "b.pose", weight: 0.4 } };
  const expected = after(graphOf({ a: motion("Walk"), b: motion("Run"), out: blend }), 0.3);
  const graph = overWalk({ mask });
  const [hero, other] = [graph.createInstance(), after(graph, 0.3)];
  hero.set("weight", 0.4);
  setExternalPose(hero, "out", runner.localPose());
  hero.update(0.3);
  expectNear(hero.localPose(), expected.localPose());
  expectNear(other.localPose(), walker.localPose());
});

test("as a state, it holds a captured pose for a transition to fade from", () => {
  const nodes = { Walk: motion("Walk"), Held: { type: "external-pose" } };
  const document = { ...documentOf({}), root: { type: "state-machine", entry: "Walk", nodes } };
  const hero = after(compile(document, rig, { nodes: controllers }), 0.3);
  setExternalPose(hero, "Held", hero.localPose());
  hero.switchTo("Held");
  hero.update(0.4);
  expectNear(jointOf(hero, "thigh.L").r, jointOf(walker, "thigh.L").r);
});

test.each([
  ["ou", runner.localPose(), undefined, 'no External Pose node "ou". Did you mean "out"'],
  ["out", [1, 2], undefined, "needs 280 numbers, and not 2"],
  ["out", null, undefined, "needs 280 numbers"],
  ["out", runner.localPose(), [], "morph weights needs 1 numbers"],
  ["out", runner.localPose().with(15, NaN), undefined, `not finite, at "${rig.joints[1].name}"`],
  ["out", runner.localPose(), [Infinity], 'not finite, at "smile"'],
])("bad input is refused, and nothing changes: case %#", (path, pose, morphs, message) => {
  const hero = after(overWalk(), 0.3);
  const before = hero.snapshot();
  expect(() => setExternalPose(hero, path, pose, morphs)).toThrow(message);
  expect(hero.snapshot()).toEqual(before);
});

test("a recording, and a test that is made from it, replay the game's poses", () => {
  const graph = overWalk();
  const [hero, source] = [graph.createInstance(), runner.graph.createInstance()];
  const recorder = new Recorder(hero);
  const poses = Array.from({ length: 8 }, (_, frame) => {
    source.update(0.05);
    if (frame % 2 === 0) setExternalPose(hero, "out", frame === 6 ? undefined : source.localPose());
    hero.update(0.05);
    if (frame === 3) setExternalPose(hero, "out", source.localPose());
    return hero.localPose().slice();
  });
  for (const [at, pose] of poses.entries()) expect(recorder.replay(at + 1).localPose()).toEqual(pose);
  const recorded = readTest(writeTest(createTest(recorder, graph, { graph: "hero.json", poseEvery: 4 })));
  expectNear(
    recorded.expect.find(({ frame }) => frame === 4).pose["thigh.L"].slice(3),
    jointOf(recorder.replay(4), "thigh.L").r,
    1e-3,
  );
  expect(compareTest(recorded, graph)).toBeUndefined();
  expect(() => compareTest(recorded, walker.graph)).toThrow("no ragdoll or External Pose");
});

test("filling it in every frame allocates nothing", () => {
  const [hero, pose] = [overWalk().createInstance(), runner.localPose().slice()];
  const work = () => {
    setExternalPose(hero, "out", pose);
    hero.update(0.03125);
    hero.modelMatrices();
  };
  expect(garbagePerCall(work)).toBeLessThan(1);
});
