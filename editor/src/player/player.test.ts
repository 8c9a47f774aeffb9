import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { Recorder } from "@animgraph/runtime/debug";
import { beforeEach, expect, test } from "vitest";
import { loadCharacterFiles } from "../character/load-files.ts";
import { characterStore } from "../character/store.ts";
import { nodePaths, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { documentStore, edit } from "../document/store.ts";
import { player } from "./player.ts";
import { playerStore } from "./store.ts";

const sample = JSON.parse(readFileSync("public/samples/locomotion.animgraph.json", "utf8"));
const open = (character) => documentStore.getState().open({ ...sample, character }, "test.animgraph.json");
const pose = () => [...playerStore.getState().instance.localPose()];
const idOf = (name) => [...nodePaths(documentStore.getState().model)].find(([, path]) => path === name)[0];

function changeNode(name, change) {
  const id = idOf(name);
  edit((model) => ({ ...model, nodes: new Map(model.nodes).set(id, change(model.nodes.get(id))) }));
}

/** The pose that a game gets from the sample, with `before` called ahead of each update. */
function gamePose(frames, before = (_instance, _frame) => {}) {
  const instance = compile(sample, characterStore.getState().character.rig).createInstance();
  for (let frame = 0; frame < frames; frame++) {
    before(instance, frame);
    instance.update(1 / 60);
  }
  return [...instance.localPose()];
}

player.pause();
player.start();
await loadCharacterFiles([new File([readFileSync("public/samples/mannequin.glb")], "hero.glb")]);
beforeEach(() => open("hero.glb"));

test("showing a parameter's change while paused does not disturb the run", () => {
  player.setParameter("speed", 0);
  player.setParameter("speed", 4);
  player.step(5);
  player.setParameter("speed", 1);
  player.step(5);
  expect(pose()).toEqual(gamePose(10, (instance, frame) => instance.set("speed", frame < 5 ? 4 : 1)));
});

test("a parameter's change shows while paused", () => {
  player.step(20);
  player.setParameter("wave", 0);
  expect(player.inspect(idOf("Wave Layer")).inputs.weight).toEqual([0]);
});

test("renaming a node keeps its clock", () => {
  player.step(20);
  const id = idOf("Gait");
  changeNode("Gait", (node) => ({ ...node, name: "Legs" }));
  changeNode("Still Arm", (node) => ({
    ...node,
    data: { ...node.data, inputs: { ...node.data.inputs, pose1: "Legs.pose" } },
  }));
  player.step(10);
  // At 1.4 m/s the gait is all Walk, whose cycle is 64 frames long.
  expect(player.inspect(id).phase).toBeCloseTo(30 / 64, 4);
  expect(pose()).toEqual(gamePose(30));
});

test("a half-wired graph reports its problem and keeps playing", () => {
  changeNode("Wave Layer", (node) => ({
    ...node,
    data: { ...node.data, inputs: { ...node.data.inputs, pose2: "Nowhere.pose" } },
  }));
  expect(playerStore.getState().diagnostics.map(({ code }) => code)).toContain("unknown-node");
  player.step(16);
  expect(player.inspect(idOf("Gait")).phase).toBeCloseTo(16 / 64, 4);
});

test("moving a node compiles nothing", () => {
  const { graph } = playerStore.getState().instance;
  edit((model) => ({ ...model, positions: new Map(model.positions).set(idOf("Gait"), { x: 1, y: 2 }) }));
  expect(playerStore.getState().instance.graph).toBe(graph);
});

test("a restart keeps the parameters, and another document does not", () => {
  player.setParameter("speed", 3);
  player.step(7);
  player.restart();
  expect([player.time(), player.getParameter("speed")]).toEqual([0, 3]);
  open("hero.glb");
  expect(player.getParameter("speed")).toBeCloseTo(1.4);
});

test("editing a parameter's default takes effect at once", () => {
  player.setParameter("speed", 3);
  const parameters = { ...sample.parameters, speed: { type: "float", default: 2 } };
  edit((model) => ({ ...model, settings: { ...model.settings, parameters } }));
  expect(player.getParameter("speed")).toBe(2);
});

test("a graph that waits for its character is not blamed for unknown clips and joints", () => {
  open("absent.glb");
  expect(playerStore.getState().diagnostics).toEqual([]);
});

test("a preview follows edits, and leaves the run where it was", () => {
  player.step(20);
  player.preview({ label: "The graph again", describe: (model) => ({ document: toDocument(model), length: 2 }) });
  player.step(7);
  expect(pose()).toEqual(gamePose(7));
  edit((model) => ({ ...model, settings: { ...model.settings, scale: 2 } }));
  expect(playerStore.getState().instance.graph.correction.scale).toBe(2);
  documentStore.getState().undo();
  player.endPreview();
  player.step(10);
  expect(pose()).toEqual(gamePose(30));
});

test("a recorded frame shows the pose and the parameters of then, and leaves the run alone", () => {
  const slowDown = (instance, frame) => instance.set("speed", frame < 130 ? 4 : 1);
  player.setParameter("speed", 4);
  player.step(130);
  player.setParameter("speed", 1);
  player.step(20);
  for (const frame of [7, 135, 130]) {
    player.goToFrame(frame);
    expect(pose()).toEqual(gamePose(frame, slowDown));
  }
  expect(player.getParameter("speed")).toBe(4);
  player.goLive();
  player.step(5);
  expect(pose()).toEqual(gamePose(155, slowDown));
});

test("a guest's recording takes the run's place until it ends", () => {
  player.step(9);
  const recording = new Recorder(compile(sample, characterStore.getState().character.rig).createInstance());
  for (let frame = 0; frame < 40; frame++) recording.instance.update(1 / 60);
  player.host({ label: "Elsewhere", recording, isLive: false });
  expect(pose()).toEqual(gamePose(40));
  player.goLive();
  expect(pose()).toEqual(gamePose(9));
});

test("replaying puts the recorded inputs through the edited graph", () => {
  player.step(30);
  changeNode("Wave Layer", (node) => ({ ...node, data: { ...node.data, disabled: true } }));
  player.goToFrame(20);
  expect(pose()).toEqual(gamePose(20));
  player.replayInputs();
  const edited = compile(toDocument(documentStore.getState().model), characterStore.getState().character.rig);
  const game = edited.createInstance();
  for (let frame = 0; frame < 20; frame++) game.update(1 / 60);
  expect(playerStore.getState().instance.graph).toBe(player.running().instance.graph);
  expect(pose()).toEqual([...game.localPose()]);
});
