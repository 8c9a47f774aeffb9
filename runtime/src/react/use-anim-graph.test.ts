import { readFileSync } from "node:fs";
import { LoadError, loadGraph } from "@animgraph/runtime/load";
import { clearAnimGraph, preloadAnimGraph, useAnimGraph } from "@animgraph/runtime/react";
import { NodeIO } from "@gltf-transform/core";
import { EXTMeshoptCompression } from "@gltf-transform/extensions";
import { useGLTF } from "@react-three/drei";
import { act, createPortal, useFrame, useGraph } from "@react-three/fiber";
import { MeshoptEncoder } from "meshoptimizer";
import { Activity, createElement as h, useMemo, useRef } from "react";
import { Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../load/testing/projects.ts";
import { garbagePerCall } from "../testing/allocation.ts";
import { documentOf, motion } from "../testing/graphs.ts";
import { buildAvatar } from "../three/testing/avatars.ts";
import { fitted, loadAvatar } from "../three/testing/load-avatar.ts";
import { openCanvas } from "./testing/canvas.ts";

// three.js's FileLoader makes one, and Node has none.
vi.stubGlobal("ProgressEvent", class extends Event {});

const mannequin = readFileSync("public/samples/mannequin.glb");
const graphOf = (clip, character = "hero.glb") =>
  JSON.stringify(documentOf({ out: motion(clip) }, { character, rootMotion: { joint: "root" } }));
/** The mannequin's clips are made to cover these metres in a second. */
const [WALK, RUN] = [1.4, 4];

async function open(files = {}) {
  const served = { "g.json": graphOf("Walk"), "hero.glb": mannequin, ...files };
  const { url: folder, requests } = await serve(served);
  const url = `${folder}g.json`;
  onTestFinished(() => clearAnimGraph(url));
  const canvas = await openCanvas();
  const heroes = {};
  function Hero({ name = "hero", graph = url, children, ...options }) {
    const { model } = (heroes[name] = useAnimGraph(graph, options));
    return h("primitive", { object: model.root }, children?.(model));
  }
  const isWaiting = () => Boolean(canvas.state().scene.getObjectByName("fallback"));
  /** Renders, and lets React go on until nothing is suspended. */
  async function show(children, key) {
    await canvas.render(children, key);
    while (isWaiting()) await act(() => new Promise(setImmediate));
  }
  return { ...canvas, served, folder, url, requests, heroes, Hero, isWaiting, show };
}

const zOf = (object) => object.getWorldPosition(new Vector3()).z;

/** In the bind pose the feet are side by side. */
function expectWalking({ model }, metres) {
  expect(model.root.position.z).toBeCloseTo(metres, 1);
  expect(Math.abs(zOf(model.joint("foot.L")) - zOf(model.joint("foot.R")))).toBeGreaterThan(0.1);
}

test("it suspends, loads once for all, and plays each character on its own clone", async () => {
  const { Hero, heroes, render, show, play, requests, isWaiting, url } = await open();
  preloadAnimGraph(url);
  const both = [h(Hero, { key: "a", name: "a" }), h(Hero, { key: "b", name: "b", paused: true })];
  await render(both);
  expect(isWaiting()).toBe(true);
  await show(both);
  play(1, 10);
  expectWalking(heroes.a, WALK);
  expect(heroes.b.model.root.position.z).toBe(0);
  expect(requests).toEqual(["g.json", "hero.glb"]);
});

test("a long frame is cut short, and the callbacks stand on either side of the update", async () => {
  const { Hero, heroes, show, play } = await open();
  const calls = [];
  const note = (name) => (seconds) => calls.push([name, seconds, heroes.hero.model.readRootMotion().translation.z]);
  await show(h(Hero, { beforeUpdate: note("stale") }));
  await show(h(Hero, { rootMotion: false, beforeUpdate: note("before"), afterUpdate: note("after") }));
  play(60);
  expect(calls).toEqual([
    ["before", 0.25, 0],
    ["after", 0.25, expect.closeTo(WALK / 4, 1)],
  ]);
  expect(heroes.hero.model.root.position.z).toBe(0);
});

test("a character that is hidden and shown again goes on, with the prop that a render put in its hand", async () => {
  const { Hero, heroes, show, play, errors } = await open();
  const prop = (model) => createPortal(h("group", { name: "prop" }), model.joint("hand.R"));
  const inMode = (mode) => show(h(Activity, { mode }, h(Hero, null, prop)));
  await inMode("visible");
  const first = heroes.hero;
  play(0.5, 5);
  await inMode("hidden");
  play(1, 10);
  await inMode("visible");
  play(0.5, 5);
  expect(errors).toEqual([]);
  expect(heroes.hero.instance).toBe(first.instance);
  expectWalking(first, WALK);
  expect(zOf(first.model.root.getObjectByName("prop"))).toBeCloseTo(zOf(first.model.joint("hand.R")), 5);
});

test("another graph makes another character, and a loaded graph needs no address", async () => {
  const { Hero, heroes, show, play, folder } = await open({ "run.json": graphOf("Run") });
  await show(h(Hero));
  const { graph, character } = await loadGraph(`${folder}run.json`);
  await show(h(Hero, { graph: { graph, character } }));
  play(0.5, 5);
  await show(h(Hero, { graph: { graph, character } }));
  play(0.5, 5);
  expectWalking(heroes.hero, RUN);
});

test("a failure reaches the error boundary once, and clearing it allows another try", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { Hero, heroes, show, play, served, errors, requests, url } = await open({
    "g.json": graphOf("Walk", "late.glb"),
  });
  await show(h(Hero));
  expect(errors[0]).toBeInstanceOf(LoadError);
  expect(errors[0].message).toContain("late.glb");
  expect(requests).toEqual(["g.json", "late.glb"]);
  served["late.glb"] = mannequin;
  clearAnimGraph(url);
  await show(h(Hero), "again");
  play(1, 10);
  expectWalking(heroes.hero, WALK);
});

test("in development, a saved graph reaches the characters on screen and those that mount later", async () => {
  vi.stubEnv("NODE_ENV", "development");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { Hero, heroes, show, play, served } = await open();
  let watch;
  const reloaded = new Promise((onReload) => (watch = { interval: 0.01, onReload }));
  const named = (name) => h(Hero, { key: name, name, load: { watch } });
  await show([named("early")]);
  served["g.json"] = graphOf("Run");
  await reloaded;
  await show([named("early"), named("late")]);
  play(1, 10);
  expectWalking(heroes.early, RUN);
  expectWalking(heroes.late, RUN);
});

async function formsOfMannequin() {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions([EXTMeshoptCompression])
    .registerDependencies({ "meshopt.encoder": MeshoptEncoder });
  const [split, compressed] = [await io.readBinary(mannequin), await io.readBinary(mannequin)];
  const clips = split.createBuffer().setURI("clips.bin");
  for (const sampler of split
    .getRoot()
    .listAnimations()
    .flatMap((animation) => animation.listSamplers())) {
    sampler.getOutput().setBuffer(clips);
  }
  const { json, resources } = await io.writeJSON(split);
  compressed.createExtension(EXTMeshoptCompression).setRequired(true);
  return {
    "a .glb": { "hero.glb": mannequin },
    "a .gltf with two buffers": { "hero.gltf": JSON.stringify(json), ...resources },
    "a .glb compressed by meshopt": { "hero.glb": await io.writeBinary(compressed) },
  };
}

const forms = Object.entries(await formsOfMannequin());

test.each(forms)("a component in gltfjsx's style plays %s from useGLTF, fetched once", async (_, files) => {
  const [file] = Object.keys(files);
  const { show, play, folder, url, requests, errors } = await open({ ...files, "g.json": graphOf("Walk", file) });
  let hero;
  function Model() {
    const root = useRef(null);
    const gltf = useGLTF(folder + file, false);
    const { nodes } = useGraph(useMemo(() => clone(gltf.scene), [gltf]));
    hero = useAnimGraph(url, { gltf, root });
    const { geometry, material, skeleton } = nodes.Body_1;
    const parts = [h("primitive", { object: nodes.root }), h("skinnedMesh", { geometry, material, skeleton })];
    return h("group", { ref: root, dispose: null }, h("group", { name: "Mannequin" }, ...parts));
  }
  await show(h(Model));
  play(1, 10);
  expect(errors).toEqual([]);
  expectWalking(hero, WALK);
  expect(requests).toEqual(expect.arrayContaining(Object.keys(files)));
  expect(requests).toHaveLength(Object.keys(files).length + 1);
});

test("when a render replaces the bones in the game's tree, the new ones take over", async () => {
  const { show, play, folder, url } = await open();
  let hero;
  function Model() {
    const root = useRef(null);
    const gltf = useGLTF(`${folder}hero.glb`, false);
    hero = useAnimGraph(url, { gltf, root });
    return h("group", { ref: root }, h("primitive", { object: clone(gltf.scene).getObjectByName("root") }));
  }
  await show(h(Model));
  play(0.5, 5);
  const former = hero.model.joint("hips");
  await show(h(Model));
  play(0.5, 5);
  expect(hero.model.root.getObjectsByProperty("name", "hips")).toHaveLength(1);
  expect(hero.model.joint("hips") === former).toBe(false);
  expectWalking(hero, WALK);
});

test("a character compressed by meshopt needs no loader of the game's", async () => {
  const { Hero, heroes, show, play } = await open(forms[2][1]);
  await show(h(Hero));
  play(1, 10);
  expectWalking(heroes.hero, WALK);
});

test("a VRM avatar plays a fitted graph on its own scene", async () => {
  const { show, play, errors } = await open();
  const bytes = await buildAvatar("0");
  const [graph, { gltf, vrm }] = [await fitted(bytes), await loadAvatar(bytes)];
  let hero;
  function Avatar() {
    hero = useAnimGraph({ graph }, { gltf, root: vrm.scene });
    useFrame((_, seconds) => vrm.update(seconds));
    return h("primitive", { object: vrm.scene });
  }
  await show(h(Avatar));
  play(1, 10);
  expect(errors).toEqual([]);
  expectWalking(hero, WALK);
});

test("clearing a graph frees the model that was loaded for it, and unmounting does not", async () => {
  const { Hero, heroes, show, url } = await open();
  await show(h(Hero));
  const onDispose = vi.fn<() => void>();
  heroes.hero.model.root.getObjectByProperty("isMesh", true).geometry.addEventListener("dispose", onDispose);
  await show(null);
  expect(onDispose).not.toHaveBeenCalled();
  await act(async () => clearAnimGraph(url));
  expect(onDispose).toHaveBeenCalledOnce();
});

test("clearing a graph leaves a model that the game loaded itself", async () => {
  const { show, folder, url } = await open();
  const onDispose = vi.fn<() => void>();
  function Model() {
    const gltf = useGLTF(`${folder}hero.glb`, false);
    gltf.scene.getObjectByProperty("isMesh", true).geometry.addEventListener("dispose", onDispose);
    return h("primitive", { object: useAnimGraph(url, { gltf }).model.root });
  }
  await show(h(Model));
  await act(async () => clearAnimGraph(url));
  expect(onDispose).not.toHaveBeenCalled();
});

test("a steady frame leaves no garbage", async () => {
  const { Hero, heroes, show, state } = await open();
  await show(h(Hero, { beforeUpdate() {}, afterUpdate() {} }));
  // React Three Fiber's own loop makes some, so this calls what the hook gave it.
  const [{ ref }] = state().internal.subscribers;
  expect(garbagePerCall(() => ref.current(undefined, 1 / 60))).toBeLessThan(1);
  expect(heroes.hero.model.root.position.z).toBeGreaterThan(100);
});
