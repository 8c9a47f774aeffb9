import { expect, test } from "vitest";
import { Recorder } from "../../debug/index.ts";
import { compile } from "../../index.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { go, machine } from "../../testing/machines.ts";
import { machineRig, machineSettings } from "../../testing/random-machines.ts";
import { Instance } from "./instance.ts";

function graphOf(duration = 0.4) {
  const nodes = {
    body: machine({ a: motion("slow"), b: motion("quick") }, [go("a", "b", "t1", { duration })]),
    out: {
      type: "slot",
      attributes: { clips: [{ clip: "quick" }, { clip: "slow", sections: [{ name: "late", time: 0.5 }] }] },
      inputs: { pose: "body.pose" },
    },
  };
  const parameters = { ...machineSettings.parameters, mood: { type: "string" } };
  const clips = { ...machineSettings.clips, other: { animation: "quick", curves: { grip: [{ time: 0, value: 1 }] } } };
  const clipSets = { armed: { slow: "other" } };
  return compile(documentOf(nodes, { ...machineSettings, parameters, clips, clipSets }), machineRig);
}

function heroOf(graph = graphOf()) {
  const hero = graph.createInstance();
  hero.play("out", "slow");
  hero.update(0.1);
  return hero;
}

/** Each changes a character. A new method of that kind must tell the observer, and be listed here. */
const inputs = {
  set: (hero) => hero.set("x", 0.25),
  place: (hero) => hero.place([1, 2, 3]),
  takePlacement: (hero) => hero.takePlacement(Float64Array.of(1, 2, 3, 0, 0, 0, 1, 2)),
  switchTo: (hero) => hero.switchTo("body/b"),
  transitionTo: (hero) => hero.transitionTo("body/b"),
  crossFade: (hero) => hero.crossFade("body/a", { duration: 0.5, time: 0.2 }),
  useClipSet: (hero) => hero.useClipSet("armed", { duration: 0.5 }),
  jumpToSection: (hero) => hero.jumpToSection("out", "late"),
  linkSections: (hero) => hero.linkSections("out", "late", "late"),
  play: (hero) => hero.play("out", "quick", { speed: 2 }),
  stop: (hero) => hero.stop("out", 0.5),
  update: (hero) => hero.update(0.05),
  restore: (hero) => hero.restore(heroOf(hero.graph).snapshot()),
  loadState: (hero) => hero.loadState(heroOf(hero.graph).saveState()),
  load: (hero) => hero.load(heroOf(hero.graph).live()),
  swap: (hero) => hero.swap(graphOf(1)),
};
/** These run pose work, which may change what springs and fades remember. */
const poses = ["pose", "posedMatrices", "localPose", "modelMatrices", "morphWeights"];
const getters = ["graph", "events", "stateChanges", "states", "rootMotion", "isDisposed", "clipSet"];
const readers = {
  curve: ["grip"],
  get: ["x"],
  read: ["x"],
  isIn: ["body/a"],
  snapshot: [],
  saveState: [],
  live: [],
  shown: [],
};
/** It is `posedMatrices` and a copy, and needs a skin. */
const others = ["skinMatrices", "dispose", "forgetPose"];
const privateMethods = ["constructor", "jumped", "unlistedTexts", "changed", "running", "moveTo", "slotWith"];

test("every member of Instance is known to be recorded, or to change nothing", () => {
  const known = [...Object.keys({ ...inputs, ...readers }), ...poses, ...getters, ...others, ...privateMethods];
  const advice = "Make a new method tell the observer what it changes, and list it in this file";
  expect(Object.getOwnPropertyNames(Instance.prototype).toSorted(), advice).toEqual(known.toSorted());
});

test.each(Object.entries(inputs))("a replay has what %s did", (_, input) => {
  const [hero, untouched] = [heroOf(), heroOf()];
  const recorder = new Recorder(hero);
  for (const each of [hero, untouched]) each.update(0.1);
  input(hero);
  for (const each of [hero, untouched]) each.update(0.1);
  expect(hero.snapshot()).not.toEqual(untouched.snapshot());
  expect(recorder.replay(recorder.lastFrame).snapshot()).toEqual(hero.snapshot());
});

test.each(poses)("the observer hears of the pose work of %s, once", (method) => {
  const hero = heroOf();
  const runs = [];
  hero.observer = { willRun: (run) => void runs.push(run) };
  hero[method]();
  hero[method]();
  expect(runs).toEqual(["pose"]);
});

test("the readers change nothing", () => {
  const hero = heroOf();
  hero.useClipSet("armed");
  const before = hero.snapshot();
  for (const name of getters) expect(hero[name]).toBeDefined();
  for (const [name, given] of Object.entries(readers)) hero[name](...given);
  expect(hero.snapshot()).toEqual(before);
});

test("a recorder adds nothing to its instance, and is detached by dispose", () => {
  const hero = heroOf();
  const keys = Object.keys(hero);
  const recorder = new Recorder(hero);
  hero.update(0.1);
  expect(Object.keys(hero)).toEqual(keys);
  hero.dispose();
  expect(() => recorder.rewind(1)).toThrow("was detached");
});

test("a text that is set during a pause is in the frames after it", () => {
  const hero = heroOf();
  hero.set("mood", "calm");
  const recorder = new Recorder(hero);
  recorder.pause();
  hero.set("mood", "angry");
  recorder.resume();
  hero.update(0.1);
  expect(recorder.replay(1).get("mood")).toBe("angry");
});

test("a text that is set again in every frame costs a recording nothing", () => {
  const [plain, recorded] = [heroOf(), new Recorder(heroOf()).instance];
  const [without, within] = [plain, recorded].map((hero) => garbagePerCall(() => hero.set("mood", "calm")));
  expect(within).toBeLessThan(without + 1);
});
