import { expect, test } from "vitest";
import { inspectNode } from "../authoring.ts";
import { garbagePerCall } from "../testing/allocation.ts";
import { beast } from "../testing/beasts.ts";
import { biped, everyController, everyParameter, playControlled, warpedSway } from "../testing/controllers.ts";
import { documentOf, motion, tree } from "../testing/graphs.ts";
import { after, go, machine, playMachine, when } from "../testing/machines.ts";
import { gaitSettings, nodesOf, turningRig } from "../testing/random-trees.ts";
import { sinks, valueNodes, valueVariants } from "../testing/values.ts";
import { catalogWith } from "./catalog.ts";
import { controllers } from "./controller-catalog.ts";

const node = (type, attributes, inputs) => ({ type, attributes, inputs });
const marked = { syncMode: "event-track" };
const two = (type, attributes, a, b) =>
  node(type, attributes, { pose1: `${a}.pose`, pose2: `${b}.pose`, weight: "eased.result" });
const line = [
  { clip: "walk", position: 0 },
  { clip: "run", position: 1 },
  { clip: "creep", position: 2, synced: false },
];
const plane = [
  { clip: "walk", x: 0, y: 0 },
  { clip: "twice", x: 1, y: 0 },
  { clip: "creep", x: 0, y: 1 },
];
const second = machine(
  { door: node("entry"), other: node("reference", { animGraph: "other.json" }), done: node("exit-node") },
  [go("door", "other", []), go("other", "done", [after(0.3)])],
);
const grip = [
  { time: 0, value: 0.1 },
  { time: 0.4, value: 0.9 },
];
const graphs = { "other.json": documentOf({ out: motion("walk") }) };
const nodes = {
  ...valueNodes([...new Map(valueVariants.map((variant) => [variant.type, variant])).values()]),
  half: node("float-constant", {}, {}),
  grip: node("curve", { curve: "grip" }),
  gripped: node("float-math2", {}, { x: "half.output", y: "grip.value" }),
  flag: node("bool-to-event", {}, { bool: "p.on" }),
  eased: node("smoothing", {}, { dest: "p.u" }),
  line: node("blend-space-1d", { clips: line, ...marked }, { x: "eased.result" }),
  plane: node("blend-space-2d", { clips: plane, ...marked }, { x: "eased.result", y: "p.v", inPlace: "p.on" }),
  sampled: node("sample-blendspace-1d", { clips: line, rootMotionAmount: 0.5 }, { lerp: "eased.result" }),
  many: node("blend-n", marked, {
    pose0: "line.pose",
    pose1: "plane.pose",
    pose2: "sampled.pose",
    weight: "eased.result",
  }),
  varied: motion("walk", {
    clips: [{ clip: "walk" }, { clip: "run" }],
    nextMotionAfterLoop: true,
    mirrorMotion: true,
    reverse: true,
  }),
  mixed: two("blend-two", { ...marked, rotationSpace: "model" }, "many", "varied"),
  frame: node("motion-frame", {}, { motion: "varied.motion", time: "eased.result" }),
  bind: node("bind-pose", {}, {}),
  delta: node("pose-subtract", {}, { pose1: "frame.pose", pose2: "bind.pose" }),
  flipped: node("mirror-pose", {}, { pose: "delta.pose" }),
  added: two("blend-two-additive", { rotationSpace: "model", mask: { spine: 1, root: 0.5 } }, "mixed", "flipped"),
  shot: node("sample-clip", { clip: "run", loop: false }, { start: "flag.onTrue" }),
  send: node("send-event", { eventName: "done", payload: {} }, { activate: "shot.onFinished" }),
  legacy: two("blend-two-legacy", { additiveBlend: true }, "added", "shot"),
  states: machine({ first: tree({ out: motion("creep") }), second, hub: node("hub") }, [
    go("first", "second", "on"),
    go("second", "hub", [{ type: "state", state: "second" }], { duration: 0 }),
    go("hub", "first", [when("on", "==", false)], { blend: "inertialization" }),
  ]),
  upper: machine(
    { rest: node("pass-through"), swing: motion("run", {}, { playSpeed: { parameter: "u" } }) },
    [go("rest", "swing", "on", marked), go("swing", "rest", [when("on", "==", false)], { duration: 0 })],
    { inputs: { pose: "states.pose" } },
  ),
  inner: node("slot", { clips: [{ clip: "run" }] }, { pose: "upper.pose" }),
  masked: node("pose-mask", { mask0: { left: 1 } }, { basePose: "legacy.pose", pose0: "inner.pose" }),
  layered: node("pose-mask-legacy", { mask2: { right: 1 } }, { pose0: "masked.pose", pose1: "shot.pose" }),
  switched: node(
    "pose-switch",
    { crossFade: 0.6 },
    { pose0: "layered.pose", pose1: "layered.pose", decisionValue: "p.u" },
  ),
  out: node("morph-target", { morphTarget: "smile" }, { pose: "switched.pose", morphWeight: "gripped.result" }),
};

test("an update of a graph with every kind of node in the core allocates nothing", () => {
  const hero = playMachine(
    turningRig,
    tree(nodes),
    {
      ...gaitSettings,
      parameters: { u: 0.3, v: 0.25, on: false, word: { type: "string", default: "yes" } },
      clips: { ...gaitSettings.clips, run: { ...gaitSettings.clips.run, curves: { grip } } },
      clipSets: { other: { walk: "twice", creep: "run" } },
    },
    { graphs, nodes: [...controllers, ...sinks] },
  );
  hero.play("inner", "run", { speed: 1e-6 });
  const running = nodesOf(tree(nodes).nodes).filter(
    ([path, { type }]) => catalogWith().has(type) && inspectNode(hero, path),
  );
  // Foot Lock needs legs, and has this test in its own file.
  expect(new Set([...running.map(([, { type }]) => type), "foot-lock"])).toEqual(new Set(catalogWith().keys()));
  let [count, heard] = [0, 0];
  const garbage = garbagePerCall(
    () => {
      hero.set("on", ++count % 20 < 10);
      // Whole numbers, because the test itself would box a float.
      hero.set("u", count % 16 < 8 ? 0 : 1);
      hero.set("word", count % 2 === 0 ? "yes" : "unheard of");
      hero.useClipSet(count % 14 < 7 ? "other" : undefined);
      hero.update(0.125);
      if (hero.curve("grip") < 9 && hero.rootMotion.r[3] > 0 && hero.modelMatrices()[15] > 0 && hero.localPose()[9] > 0)
        heard += hero.events.length;
    },
    320,
    150,
  );
  expect(garbage).toBeLessThan(1);
  expect(heard).toBeGreaterThan(0);
});

test("no function of a Logic or Math node allocates", () => {
  const root = tree({ ...valueNodes(valueVariants), out: node("bind-pose") });
  const hero = playMachine(turningRig, root, {}, { nodes: [...controllers, ...sinks] });
  expect(garbagePerCall(() => hero.update(0.125), 300, 100)).toBeLessThan(1);
});

test("an update of a graph with every controller allocates nothing", () => {
  const chains = [{ root: "leftKnee", stiffness: 50 }];
  const all = {
    ...everyController,
    set: everyController.out,
    given: node("external-pose", {}, { pose: "set.pose" }),
    limp: node("activate-ragdoll-joints", {}, { pose: "given.pose" }),
    power: node("ragdoll-strength-modifier", {}, { pose: "limp.pose" }),
    out: node("simulated-object", { chains }, { pose: "power.pose" }),
  };
  const ragdoll = { bodies: { hip: { radius: 0.1 } } };
  const events = [{ name: "leftFootLock", time: 0.2, end: 0.6 }];
  const hero = playControlled(biped, all, {
    parameters: everyParameter,
    ragdoll,
    clips: { sway: { ...warpedSway, events } },
  });
  const running = Object.keys(all).flatMap((path) => (inspectNode(hero, path) ? all[path].type : []));
  // Motion Matching is measured with real takes, in its own tests.
  const expected = controllers.filter(({ type, tab }) => tab !== "Math" && type !== "motion-matching");
  expect(running).toEqual(expect.arrayContaining(expected.map(({ type }) => type)));
  hero.ground = ({ from, point, normal }) => {
    point[0] = from[0];
    point[1] = from[0] > 0 ? -0.1 : from[2] % 0.15;
    point[2] = from[2];
    normal[2] = -0.25;
    return true;
  };
  const position = new Float64Array(3);
  const work = () => {
    position[2] = (position[2] + 0.02) % 1;
    hero.update(0.015625);
    hero.place(position);
    hero.modelMatrices();
  };
  expect(garbagePerCall(work, 200, 150)).toBeLessThan(1);
});

test("Ground Legs allocates nothing for hocks, IK controls and a cliff", () => {
  const { rig, attributes } = beast({ shape: "a hock", hasControls: true });
  const hero = playControlled(rig, { paw: motion("paw"), out: node("ground-legs", attributes, { pose: "paw.pose" }) });
  hero.ground = ({ from, point, normal }) => {
    point[0] = from[0];
    point[1] = from[2] % 0.2;
    point[2] = from[2];
    normal[2] = -0.25;
    return from[2] < 1.2;
  };
  const position = new Float64Array(3);
  const work = () => {
    position[2] = (position[2] + 0.02) % 1;
    hero.update(0.015625);
    hero.place(position);
    hero.modelMatrices();
  };
  expect(garbagePerCall(work, 200, 100)).toBeLessThan(1);
});

test("no warp allocates, as its window opens and closes and its velocity changes", () => {
  const { sway, lunge, veer, stride } = everyController;
  const settings = { parameters: everyParameter, clips: { sway: warpedSway } };
  const hero = playControlled(biped, { sway, lunge, veer, out: stride }, settings);
  const position = new Float64Array(3);
  const work = () => {
    position[0] = (position[0] + 0.07) % 1;
    hero.set("goal", position);
    hero.update(0.125);
    hero.place(position);
    hero.modelMatrices();
  };
  expect(garbagePerCall(work, 200, 150)).toBeLessThan(1);
});
