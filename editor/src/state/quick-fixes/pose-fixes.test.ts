import { addClipFiles } from "@animgraph/pipeline/character/add-clips.ts";
import { readRig } from "@animgraph/pipeline/clips/testing/rigs.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { locateProblems } from "@animgraph/pipeline/document/locate.ts";
import { documentOf, idOf, modelOf } from "@animgraph/pipeline/document/testing/models.ts";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test, vi } from "vitest";
import { bipedRig, conventions, MIXAMO_ARMATURE } from "../../../../e2e/support/bipeds.ts";
import { alone } from "../player/node-preview.ts";
import { overReference, shownWhole } from "../player/over-reference.ts";
import { openDocument } from "../testing/open-document.ts";
import { currentModel, currentProject } from "../workspace.ts";
import { quickFixesFor } from "./quick-fixes.ts";

vi.stubGlobal("fetch", () => new Promise(() => {}));

const mannequin = await readRig("public/samples/mannequin.glb");
const ROOTED = { rootMotion: { joint: "root" } };
const WAVE = { ...ROOTED, clips: { Wave: { additive: { clip: "Idle" } } } };

const motion = (...clips) => ({ type: "motion", attributes: { clips: clips.map((clip) => ({ clip })) } });
const graphOf = (nodes, settings) =>
  documentOf({ ...nodes, output: { type: "final-output", inputs: { pose: "out.pose" } } }, settings);
const pair = (type, a, b) => ({ a, b, out: { type, inputs: { pose1: "a.pose", pose2: "b.pose", weight: 1 } } });
const layer = (a, b) => pair("blend-two-additive", a, b);
const machine = (a, b) => ({
  type: "state-machine",
  entry: "a",
  nodes: { a, b },
  transitions: [{ from: "a", to: "b" }],
});

/** Presses a quick fix of the document's one problem, which must leave none. */
function fixed(document, label, rig = mannequin, sources = {}) {
  openDocument(document);
  currentProject().character.store.setState({
    character: { rig, fileName: "test.glb", bytes: new Uint8Array(), resources: new Map() },
  });
  const model = currentModel();
  const problems = locateProblems(model, compileTolerant(document, rig, sources).diagnostics);
  expect(problems).toHaveLength(1);
  const fixes = quickFixesFor(problems[0], model);
  expect(fixes.map((fix) => fix.label)).toContain(label);
  fixes.find((fix) => fix.label === label).run();
  const result = toDocument(currentModel());
  expect(compileTolerant(result, rig, sources).diagnostics).toEqual([]);
  return result;
}

function played(document, seconds, rig = mannequin, sources = {}) {
  const hero = compileTolerant(document, rig, sources).graph.createInstance();
  hero.update(seconds);
  const matrices = [...hero.modelMatrices()];
  const at = (name) => matrices.slice(16 * rig.joints.findIndex((joint) => joint.name === name) + 12).slice(0, 3);
  return { matrices, at, travel: [...hero.rootMotion.t] };
}

const near = (values) => values.map((value) => expect.closeTo(value, 3));

test.each([
  ["Walk", "Make its clips additive"],
  ["Walk", "Subtract a reference pose"],
  ["Idle", "Make its clips additive"],
  ["Idle", "Subtract a reference pose"],
])("over %s, Wave waves after %s, and the rest of the body goes on as it did", (base, label) => {
  const document = fixed(graphOf(layer(motion(base), motion("Wave")), ROOTED), label);
  for (let time = 0.1; time < 2; time += 0.2) {
    const [{ at }, plain] = [played(document, time), played(graphOf({ out: motion(base) }, ROOTED), time)];
    // The character's right is −X.
    expect(at("hand.R")[1]).toBeGreaterThan(at("upperArm.R")[1] - 0.05);
    expect(at("forearm.R")[0]).toBeLessThan(at("upperArm.R")[0]);
    expect(at("hand.L")[0]).toBeGreaterThan(at("upperArm.L")[0]);
    expect(at("foot.L")).toEqual(near(plain.at("foot.L")));
  }
});

test.each([
  ["a clip that starts at rest, its first frame", "Walk", ["Hit"], "Hit"],
  ["a clip that starts in mid-gesture, the idle", "Run", ["Wave"], "Idle"],
  ["a held pose, the idle", "Walk", ["Lean"], "Idle"],
  ["a clip with other legs, its first frame", "Walk", ["Crouch"], "Crouch"],
  ["an aim offset over a walk, the idle", "Walk", ["AimUp", "AimCenter", "AimDown"], "Idle"],
  ["an aim offset over an aim, its centre", "AimCenter", ["AimUp", "AimLeft", "AimDown"], "AimCenter"],
])("the reference is, for %s", (_, base, clips, clip) => {
  const document = fixed(graphOf(layer(motion(base), motion(...clips)), ROOTED), "Make its clips additive");
  expect(document.clips).toEqual(Object.fromEntries(clips.map((id) => [id, { additive: { clip } }])));
});

test("a full clip among additive ones takes their reference", () => {
  const additive = { clip: "AimCenter" };
  const settings = { ...ROOTED, clips: { AimUp: { additive } } };
  const document = fixed(
    graphOf(layer(motion("Walk"), motion("AimUp", "AimDown")), settings),
    "Make its clips additive",
  );
  expect(document.clips).toEqual({ AimUp: { additive }, AimDown: { additive } });
});

test("a full state of an additive machine is made additive, or emptied", () => {
  const over = (state) => graphOf(layer(motion("Walk"), machine(state, motion("Wave"))), WAVE);
  expect(fixed(over(motion("Hit")), "Make its clips additive").clips.Hit).toEqual({ additive: { clip: "Hit" } });
  const resting = fixed(over({ type: "bind-pose" }), "Make it an empty state");
  expect(played(resting, 0).matrices).toEqual(near(played(graphOf({ out: motion("Walk") }, ROOTED), 0).matrices));
});

test.each([
  ["Swap them", layer(motion("Wave"), motion("Walk"))],
  ["Change to Blend Two Additive", pair("blend-two", motion("Walk"), motion("Wave"))],
])("%s gives the layer that was meant", (label, nodes) => {
  const meant = graphOf(layer(motion("Walk"), motion("Wave")), WAVE);
  expect(played(fixed(graphOf(nodes, WAVE), label), 0.4).matrices).toEqual(played(meant, 0.4).matrices);
});

test("an additive clip that is used as a full pose is copied, and stays additive in its layer", () => {
  const document = fixed(graphOf(layer(motion("Wave"), motion("Wave")), WAVE), "Play its clips as full poses");
  expect(document.clips).toEqual({ ...WAVE.clips, "Wave full": { animation: "Wave" } });
  expect(document.root.nodes).toMatchObject({ a: motion("Wave full"), b: motion("Wave") });
});

const difference = { type: "pose-subtract", inputs: { pose1: "full.pose", pose2: "run.pose" } };

test.each([
  ["b", { b: motion("Wave") }],
  ["b/a", { b: machine(motion("Wave"), motion("Wave")) }],
  ["b", { b: difference, full: motion("Plain"), run: motion("Run") }],
])("a preview of an additive %s shows the clip that it was made from", (path, nodes) => {
  const settings = { ...WAVE, clips: { ...WAVE.clips, Plain: { animation: "Wave" } } };
  const model = modelOf(graphOf({ ...layer(motion("Walk")), ...nodes }).root.nodes, settings);
  const preview = toDocument(shownWhole(alone(model, idOf(model, path)), mannequin, currentProject().findSources));
  const { matrices } = played(preview, 0.7, mannequin, { nodes: [overReference] });
  expect(matrices).toEqual(near(played(graphOf({ out: motion("Wave") }, ROOTED), 0.7).matrices));
});

const mixamo = await bipedRig(conventions.mixamo, {
  armature: MIXAMO_ARMATURE,
  clips: [{ name: "Go", travel: [0, 0, 1.5] }],
});

test("hips that travel in centimetres, with no root, become the root-motion joint and give no turn", () => {
  const document = fixed(graphOf({ out: motion("Go") }), "Take root motion from mixamorig:Hips", mixamo);
  expect(document.rootMotion).toEqual({ joint: "mixamorig:Hips", yaw: false });
  expect(played(document, 0.5, mixamo).travel).toEqual(near([0, 0, 0.75]));
});

test("a retargeted clip that travels on its hips takes the character's root", async () => {
  const rig = await bipedRig(conventions.unreal);
  const model = addClipFiles([{ path: "go.glb", rig: mixamo }], rig)(modelOf({}));
  const [id] = Object.keys(model.settings.clips);
  const sources = { files: { "go.glb": mixamo } };
  const document = fixed(graphOf({ out: motion(id) }, model.settings), "Take root motion from root", rig, sources);
  expect(document.rootMotion).toEqual({ joint: "root" });
  expect(played(document, 0.5, rig, sources).travel).toEqual(near([0, 0, 0.75]));
});

test("root motion is set in this graph for a clip of a referenced one", () => {
  const graphs = { legs: graphOf({ out: motion("Walk") }) };
  const document = graphOf({ out: { type: "reference", attributes: { animGraph: "legs" } } });
  expect(fixed(document, "Take root motion from root", mannequin, { graphs }).rootMotion).toEqual({ joint: "root" });
});
