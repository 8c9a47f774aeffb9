import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { compile } from "../../index.ts";
import { expectNear, motion, play, tree } from "../../testing/graphs.ts";
import { go, machine, playMachine } from "../../testing/machines.ts";
import { held, makeRig } from "../../testing/rigs.ts";
import { jointShares, nodeMatrices, Recorder } from "../index.ts";

const both = (t) => ({ ...held("left", { t }), ...held("right", { t }) });
// Each clip moves the joints along an axis of its own, so a position spells out the weights.
const rig = makeRig(
  { root: {}, left: { parent: "root" }, right: { parent: "root" } },
  { X: both([1, 0, 0]), Y: both([0, 1, 0]), Z: both([0, 0, 1]) },
);
const blend = (pose1, pose2, weight, attributes = {}, type = "blend-two") => ({
  type,
  attributes,
  inputs: { pose1: `${pose1}.pose`, pose2: `${pose2}.pose`, weight },
});
const clips = { x: motion("X"), y: motion("Y"), z: motion("Z") };
const leftAt = (hero, path) => nodeMatrices(hero, path).subarray(16 + 12, 16 + 15);
const sharesOf = (hero, joint) =>
  jointShares(hero, joint).map(({ clip, isAdded, weight }) => `${isAdded ? "+" : ""}${clip} ${+weight.toFixed(4)}`);

test("each node gives its own pose, though its consumer writes over it, and with no weight too", () => {
  const inner = tree({ ...clips, out: blend("y", "z", 0.25) });
  const states = machine({ a: inner, b: motion("X") });
  const hero = play(rig, { ...clips, mix: blend("x", "y", 0.4), states, out: blend("mix", "states", 0) });
  hero.update(0.1);
  expectNear(leftAt(hero, "x"), [1, 0, 0]);
  expectNear(leftAt(hero, "mix"), [0.6, 0.4, 0]);
  for (const path of ["states", "states/a", "states/a/out"]) expectNear(leftAt(hero, path), [0, 0.75, 0.25]);
  expectNear(leftAt(hero, "states/a/z"), [0, 0, 1]);
  for (const path of ["states/b", "z", "p", "nothing"]) expect(nodeMatrices(hero, path)).toBeUndefined();
  expectNear(hero.modelMatrices().subarray(28, 31), [0.6, 0.4, 0]);
});

test("an additive pose is shown on its reference", () => {
  const less = { type: "pose-subtract", inputs: { pose1: "y.pose", pose2: "z.pose" } };
  const add = (base, delta) => blend(base, delta, 0.5, {}, "blend-two-additive");
  const nodes = { ...clips, less, delta: motion("D"), half: add("x", "less"), out: add("half", "delta") };
  const hero = play(rig, nodes, { clips: { D: { animation: "Z", additive: { clip: "X" } } } });
  hero.update(0.1);
  expectNear(leftAt(hero, "less"), [0, 1, 0]);
  expectNear(leftAt(hero, "delta"), [0, 0, 1]);
  expect(sharesOf(hero, "left")).toEqual(["X 1", "+Y 0.5", "+D 0.5", "+Z -0.5"]);
});

test("a joint's shares follow masks and mirrors, and the bind pose has what is left", () => {
  const layer = blend("mix", "z", 0.8, { mask: { left: 0.5 } });
  const nodes = { ...clips, bind: { type: "bind-pose" }, mix: blend("x", "bind", 0.25) };
  const hero = play(rig, { ...nodes, out: layer });
  expect(sharesOf(hero, "left")).toEqual(["X 0.45", "Z 0.4", "undefined 0.15"]);
  expect(sharesOf(hero, "right")).toEqual(["X 0.75", "undefined 0.25"]);
  const out = { type: "mirror-pose", inputs: { pose: "layer.pose" } };
  const mirrored = play(rig, { ...nodes, layer, out }, { mirror: { joints: { left: "right" } } });
  expect(sharesOf(mirrored, "right")).toEqual(sharesOf(hero, "left"));
  expect(() => jointShares(hero, "lefr")).toThrow(/no joint "lefr".*"left"/);
});

test("through a blend space, a slot and a transition, the shares are what the pose shows", () => {
  const samples = [
    { clip: "X", x: 0, y: 0 },
    { clip: "Y", x: 1, y: 0 },
    { clip: "Z", x: 0, y: 1 },
  ];
  const a = tree({
    space: { type: "blend-space-2d", attributes: { clips: samples }, inputs: { x: 0.2, y: 0.3 } },
    out: { type: "slot", attributes: { clips: [{ clip: "Y" }], mask: { left: 0.5 } }, inputs: { pose: "space.pose" } },
  });
  const root = machine({ a, b: motion("Z") }, [go("a", "b", "leave", { duration: 0.5 })]);
  const hero = playMachine(rig, root, { parameters: { leave: true } });
  hero.update(0);
  hero.play("a/out", "Y");
  for (let step = 0; step < 4; step++) {
    hero.update(0.1);
    const shown = [...hero.localPose().subarray(10, 13)];
    const shares = jointShares(hero, "left");
    expect(Math.min(...shown)).toBeGreaterThan(0);
    expectNear(
      ["X", "Y", "Z"].map((id) => shares.find(({ clip }) => clip === id).weight),
      shown,
    );
  }
  expect(jointShares(hero, "left")[0]).toMatchObject({ clip: "Z", node: "b" });
});

test("watching every node changes neither the character nor its recording", async () => {
  const mannequin = await readGltf(readFileSync("public/samples/mannequin.glb"));
  const sample = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
  const graph = compile(sample, mannequin);
  const [watched, alone] = [graph.createInstance(), graph.createInstance()];
  const unlocked = compile({ ...sample, footLock: undefined }, mannequin).createInstance();
  const recorder = new Recorder(watched);
  for (let frame = 1; frame <= 12; frame++) {
    for (const hero of [watched, alone, unlocked]) {
      hero.set("moveY", 2);
      if (frame === 6) hero.set("hit", true);
      hero.update(1 / 60);
    }
    for (const path of graph.program.registry.probes.keys()) nodeMatrices(watched, path);
    jointShares(watched, "head");
    expectNear(watched.modelMatrices(), alone.modelMatrices(), 0);
    expectNear(nodeMatrices(watched, ""), unlocked.modelMatrices(), 0);
  }
  expect(watched.snapshot()).toEqual(alone.snapshot());
  expect(recorder.replay(12).modelMatrices()).toEqual(alone.modelMatrices());
});
