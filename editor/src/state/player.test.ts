import { readFileSync } from "node:fs";
import { nodePaths, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { removeClipSet, setReplacements } from "@animgraph/pipeline/document/edits/clips/clip-sets.ts";
import { compile } from "@animgraph/runtime";
import { Recorder } from "@animgraph/runtime/debug";
import { Matrix4, Vector3 } from "three";
import { beforeEach, expect, test } from "vitest";
import { loadCharacterFiles } from "../io/models/load-files.ts";
import { clipPlayedAt } from "./clip-set.ts";
import { openDocument } from "./testing/open-document.ts";
import { currentCharacter, currentModel, currentPlayer, currentProject, currentSource, edit } from "./workspace.ts";

const sample = JSON.parse(readFileSync("public/samples/locomotion.animgraph.json", "utf8"));
const open = (character) => openDocument({ ...sample, character });
const pose = () => [...currentSource().instance.localPose()];
const idOf = (name) => [...nodePaths(currentModel())].find(([, path]) => path === name)[0];

function changeNode(name, change) {
  const id = idOf(name);
  edit((model) => ({ ...model, nodes: new Map(model.nodes).set(id, change(model.nodes.get(id))) }));
}

/** The pose that a game gets from the sample, with `before` called ahead of each update. */
function gamePose(frames, before = (_instance, _frame) => {}) {
  const instance = compile(sample, currentCharacter().rig).createInstance();
  for (let frame = 0; frame < frames; frame++) {
    before(instance, frame);
    instance.update(1 / 60);
  }
  return [...instance.localPose()];
}

await loadCharacterFiles([new File([readFileSync("public/samples/mannequin.glb")], "hero.glb")]);
beforeEach(() => open("hero.glb"));

test("showing a parameter's change while paused does not disturb the run", () => {
  currentPlayer().setParameter("speed", 0);
  currentPlayer().setParameter("speed", 4);
  currentPlayer().step(5);
  currentPlayer().setParameter("speed", 1);
  currentPlayer().step(5);
  expect(pose()).toEqual(gamePose(10, (instance, frame) => instance.set("speed", frame < 5 ? 4 : 1)));
});

test("a parameter's change shows while paused", () => {
  currentPlayer().step(20);
  currentPlayer().setParameter("wave", 0);
  expect(currentPlayer().inspect(idOf("Wave Layer")).inputs.weight).toEqual([0]);
});

test("renaming a node keeps its clock", () => {
  currentPlayer().step(20);
  const id = idOf("Gait");
  changeNode("Gait", (node) => ({ ...node, name: "Legs" }));
  changeNode("Still Arm", (node) => ({
    ...node,
    data: { ...node.data, inputs: { ...node.data.inputs, pose1: "Legs.pose" } },
  }));
  currentPlayer().step(10);
  // At 1.4 m/s the gait is all Walk, whose cycle is 64 frames long.
  expect(currentPlayer().inspect(id).phase).toBeCloseTo(30 / 64, 4);
  expect(pose()).toEqual(gamePose(30));
});

test("a half-wired graph reports its problem and keeps playing", () => {
  changeNode("Wave Layer", (node) => ({
    ...node,
    data: { ...node.data, inputs: { ...node.data.inputs, pose2: "Nowhere.pose" } },
  }));
  expect(
    currentPlayer()
      .checked.getState()
      .diagnostics.map(({ code }) => code),
  ).toContain("unknown-node");
  currentPlayer().step(16);
  expect(currentPlayer().inspect(idOf("Gait")).phase).toBeCloseTo(16 / 64, 4);
});

test("moving a node compiles nothing", () => {
  const { graph } = currentSource().instance;
  edit((model) => ({ ...model, positions: new Map(model.positions).set(idOf("Gait"), { x: 1, y: 2 }) }));
  expect(currentSource().instance.graph).toBe(graph);
});

test("a restart keeps the parameters, and another document does not", () => {
  currentPlayer().setParameter("speed", 3);
  currentPlayer().step(7);
  currentPlayer().restart();
  expect([currentSource().time, currentSource().getParameter("speed")]).toEqual([0, 3]);
  open("hero.glb");
  expect(currentSource().getParameter("speed")).toBeCloseTo(1.4);
});

test("editing a parameter's default takes effect at once", () => {
  currentPlayer().setParameter("speed", 3);
  const parameters = { ...sample.parameters, speed: { type: "float", default: 2 } };
  edit((model) => ({ ...model, settings: { ...model.settings, parameters } }));
  expect(currentSource().getParameter("speed")).toBe(2);
});

test("a graph that waits for its character is not blamed for unknown clips and joints", () => {
  open("absent.glb");
  expect(currentPlayer().checked.getState().diagnostics).toEqual([]);
});

test("a preview follows edits, and leaves the run where it was", () => {
  currentPlayer().step(20);
  currentPlayer().preview({
    label: "The graph again",
    describe: (model) => ({ document: toDocument(model), length: 2 }),
  });
  currentPlayer().step(7);
  expect(pose()).toEqual(gamePose(7));
  edit((model) => ({ ...model, settings: { ...model.settings, scale: 2 } }));
  expect(currentSource().instance.graph.correction.scale).toBe(2);
  currentProject().undo();
  currentPlayer().endPreview();
  currentPlayer().step(10);
  expect(pose()).toEqual(gamePose(30));
});

test("a recorded frame shows the pose and the parameters of then, and leaves the run alone", () => {
  const slowDown = (instance, frame) => instance.set("speed", frame < 130 ? 4 : 1);
  currentPlayer().setParameter("speed", 4);
  currentPlayer().step(130);
  currentPlayer().setParameter("speed", 1);
  currentPlayer().step(20);
  for (const frame of [7, 135, 130]) {
    currentPlayer().goToFrame(frame);
    expect(pose()).toEqual(gamePose(frame, slowDown));
  }
  expect(currentSource().getParameter("speed")).toBe(4);
  currentPlayer().goLive();
  currentPlayer().step(5);
  expect(pose()).toEqual(gamePose(155, slowDown));
});

test("an external recording takes the run's place until it ends", () => {
  currentPlayer().step(9);
  const recording = new Recorder(compile(sample, currentCharacter().rig).createInstance());
  for (let frame = 0; frame < 40; frame++) recording.instance.update(1 / 60);
  currentPlayer().openRecording({ recording, isLive: false });
  expect(pose()).toEqual(gamePose(40));
  currentPlayer().goLive();
  expect(pose()).toEqual(gamePose(9));
});

test("replaying puts the recorded inputs through the edited graph", () => {
  currentPlayer().step(30);
  changeNode("Wave Layer", (node) => ({ ...node, data: { ...node.data, disabled: true } }));
  currentPlayer().goToFrame(20);
  expect(pose()).toEqual(gamePose(20));
  currentPlayer().replayInputs();
  const edited = compile(toDocument(currentModel()), currentCharacter().rig);
  const game = edited.createInstance();
  for (let frame = 0; frame < 20; frame++) game.update(1 / 60);
  expect(currentSource().instance.graph).toBe(currentPlayer().run.instance.graph);
  expect(pose()).toEqual([...game.localPose()]);
});

test("a node's preview is what panels read, and the run takes over the values that were set in it", () => {
  const player = currentPlayer();
  player.step(20);
  player.togglePreviewOf(idOf("Gait"));
  player.step(8);
  expect(player.inspect(idOf("Gait")).phase).toBeCloseTo(8 / 64, 4);
  player.setParameter("speed", 3);
  expect([player.source.kind, player.source.getParameter("speed")]).toEqual(["preview", 3]);
  player.togglePreviewOf(idOf("Gait"));
  player.step(5);
  expect(pose()).toEqual(gamePose(25, (instance, frame) => frame === 20 && instance.set("speed", 3)));
});

test("while paused, a previewed controller that eases is shown at its goal", () => {
  const lookAt = JSON.parse(readFileSync("public/samples/look-at.animgraph.json", "utf8"));
  const { player } = openDocument({ ...lookAt, character: "hero.glb" });
  const target = [-1, 1.2, 0.8];
  player.togglePreviewOf(idOf("Head"));
  player.step(10);
  player.setParameter("target", target);
  const { instance } = player.source;
  const joint = instance.graph.rig.joints.findIndex(({ name }) => name === "head");
  const head = new Matrix4().fromArray(instance.modelMatrices(), 16 * joint);
  const toTarget = new Vector3(...target).sub(new Vector3().setFromMatrixPosition(head));
  expect(new Vector3(0, 0, 1).transformDirection(head).angleTo(toTarget)).toBeLessThan(0.01);
});

test("the clock's controls carry over to the next project", () => {
  const { player } = currentProject();
  player.setSpeed(0.5);
  player.toggleRootMotion();
  expect(open("hero.glb").player.transport).toEqual({ playing: false, speed: 0.5, movesWithRootMotion: true });
});

test("a chosen clip set lasts through a restart, a preview and Undo, and a rewind takes the recorded one", () => {
  const player = currentPlayer();
  edit(setReplacements("hurt", [["Walk", "CrouchWalk"]]));
  player.step(10);
  player.useClipSet("hurt");
  player.step(10);
  expect([10, 11].map((frame) => clipPlayedAt("Walk", frame))).toEqual(["Walk", "CrouchWalk"]);
  player.goToFrame(5);
  expect(player.clipSet).toBeUndefined();
  player.run.rewind(5);
  player.goLive();
  player.step();
  expect(player.run.instance.clipSet).toBeUndefined();

  player.togglePreviewOf(idOf("Gait"));
  player.useClipSet("hurt");
  expect([player.source.kind, player.source.instance.clipSet]).toEqual(["preview", "hurt"]);
  player.endPreview();
  edit(removeClipSet("hurt"));
  expect(player.clipSet).toBeUndefined();
  currentProject().undo();
  player.restart();
  player.step(20);
  const game = compile(toDocument(currentModel()), currentCharacter().rig).createInstance();
  game.useClipSet("hurt");
  for (let frame = 0; frame < 20; frame++) game.update(1 / 60);
  expect(pose()).toEqual([...game.localPose()]);
  expect(pose()).not.toEqual(gamePose(20));
});

test("in place too, a Motion Warp takes the character to its target", () => {
  const nodes = {
    walk: { type: "motion", attributes: { clips: [{ clip: "Walk" }] } },
    warp: { type: "motion-warp", inputs: { pose: "walk.pose", targetPos: [0.5, 0, 2] } },
    output: { type: "final-output", inputs: { pose: "warp.pose" } },
  };
  const clips = { Walk: { events: [{ name: "warp", time: 0.1, end: 0.5 }] } };
  openDocument({ ...sample, character: "hero.glb", clips, root: { type: "blend-tree", nodes } });
  currentPlayer().step(30);
  expect(currentSource().mover.stance).toMatchObject({ x: expect.closeTo(0.5, 2), z: expect.closeTo(2, 2) });
});
