import { expect, test } from "vitest";
import { controllers, setExternalPose } from "../../controllers.ts";
import { compile } from "../../index.ts";
import { HotReload } from "../../load/hot-reload.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { go, machine } from "../../testing/machines.ts";
import { machineRig } from "../../testing/random-machines.ts";
import { Recorder } from "../recording/recorder.ts";
import { NameGuard } from "./name-guard.ts";

const NO_MOVES = new Map();
const USUAL = { pace: "pace", type: "float", mood: "mood", a: "a", b: "b", out: "out", wave: "wave", arm: "arm" };

function graphOf(changes = {}) {
  const {
    pace,
    type,
    mood,
    a,
    b,
    out,
    wave,
    arm,
    end = "end",
    events = ["step"],
    fed = "fed",
    disabled,
  } = { ...USUAL, ...changes };
  const nodes = {
    body: machine({ [a]: motion("walk"), [b]: motion("quick") }, [go(a, b, "t1")]),
    [out]: {
      type: "slot",
      attributes: { clips: [{ clip: wave, sections: [{ name: end, time: 0.5 }] }] },
      inputs: { pose: "body.pose" },
    },
    [fed]: { type: "external-pose", disabled, inputs: { pose: `${out}.pose` } },
    final: { type: "final-output", inputs: { pose: `${fed}.pose` } },
  };
  const document = documentOf(nodes, {
    parameters: { t1: { type: "trigger" }, [pace]: { type }, [mood]: { type: "string" } },
    masks: { [arm]: { dial: 1 } },
    clips: {
      [wave]: { animation: "slow" },
      walk: { animation: "slow", events: events.map((name) => ({ name, time: 0.1 })) },
    },
  });
  return compile(document, machineRig, { nodes: controllers });
}

function startGame() {
  const [hotReload, loaded] = [new HotReload(), graphOf()];
  const guard = new NameGuard(hotReload);
  hotReload.onAdopt = (instance) => (instance.nameObserver = guard);
  hotReload.play(loaded);
  return { guard, hotReload, loaded, hero: loaded.createInstance(), other: loaded.createInstance() };
}

const uses = [
  ["set", (hero) => hero.set("pace", 0.5), { pace: "speed" }, 'the parameter "pace"'],
  ["get", (hero) => hero.get("pace"), { pace: "speed" }, 'the parameter "pace"'],
  ["a type", (hero) => hero.set("pace", 0.5), { type: "int" }, '"pace" of type float'],
  ["isIn", (hero) => hero.isIn("body/b"), { b: "c" }, 'the state "body/b"'],
  ["switchTo", (hero) => hero.switchTo("body/b"), { b: "c" }, 'the state "body/b"'],
  ["transitionTo", (hero) => hero.transitionTo("body/b"), { b: "c" }, 'the state "body/b"'],
  ["crossFade", (hero) => hero.crossFade("body/b"), { b: "c" }, 'the state "body/b"'],
  ["a section", (hero) => hero.jumpToSection("out", "end"), { end: "last" }, 'the section "end" in the Slot "out"'],
  ["a link", (hero) => hero.linkSections("out", "end"), { end: "last" }, 'the section "end"'],
  ["play", (hero) => hero.play("out", "wave"), { out: "upper" }, 'the Slot "out"'],
  ["stop", (hero) => hero.stop("out"), { out: "upper" }, 'the Slot "out"'],
  ["a clip", (hero) => hero.play("out", "wave"), { wave: "greet" }, 'the clip "wave" in the Slot "out"'],
  ["a mask", (hero) => hero.play("out", "wave", { mask: "arm" }), { arm: "limb" }, 'the mask "arm"'],
  ["a pose", (hero) => setExternalPose(hero, "fed", undefined), { fed: "held" }, 'the External Pose node "fed"'],
  ["a disabled node", (hero) => setExternalPose(hero, "fed", undefined), { disabled: true }, 'node "fed"'],
  ["events", (hero) => hero.events, { events: ["stride"] }, 'the event "step"'],
];

test.each(uses)("%s: an edit that breaks what any character has used is refused", (_, use, changes, words) => {
  const { guard, loaded, hero, other } = startGame();
  use(other);
  expect(() => guard.playEdit(graphOf(changes), NO_MOVES)).toThrow(words);
  expect(hero.graph).toBe(loaded);
});

test.each(uses)("%s: a first use after the edit brings the loaded graph back", (_, use, changes, words) => {
  const { guard, loaded, hero, other } = startGame();
  const edited = graphOf(changes);
  guard.playEdit(edited, NO_MOVES);
  expect(hero.graph).toBe(edited);
  use(other);
  expect([hero, other, edited.createInstance()].map(({ graph }) => graph === loaded)).toEqual([true, true, true]);
  expect(() => guard.playEdit(graphOf(changes), NO_MOVES)).toThrow(words);
});

test("an edit may change what the game does not use, and take an event away", () => {
  const { guard, hero } = startGame();
  // A recorder reads every string parameter.
  new Recorder(hero).pause();
  hero.set("pace", 1);
  expect(hero.events).toEqual([]);
  expect(() => hero.set("speed", 1)).toThrow("no parameter");
  for (const changes of [{ b: "c" }, { mood: "temper" }, { events: [] }]) {
    const edited = graphOf(changes);
    guard.playEdit(edited, NO_MOVES);
    expect(hero.graph).toBe(edited);
  }
});

test("a character stays in a state that was renamed twice when the loaded graph comes back", () => {
  const { guard, hero } = startGame();
  hero.set("t1", true);
  for (let second = 0; second < 3; second++) hero.update(1);
  guard.playEdit(graphOf({ b: "c" }), new Map([["body/c", "body/b"]]));
  guard.playEdit(graphOf({ b: "d" }), new Map([["body/d", "body/c"]]));
  hero.isIn("body/b");
  hero.update(0.1);
  expect(hero.states).toEqual(["body/b"]);
});

test("a name that a reloaded file has dropped no longer holds edits back", () => {
  const { guard, hotReload, hero } = startGame();
  hero.set("pace", 1);
  hotReload.play(graphOf({ pace: "speed" }));
  const edited = graphOf({ pace: "speed", b: "c" });
  guard.playEdit(edited, NO_MOVES);
  expect(hero.graph).toBe(edited);
});

test("using names again makes no garbage", () => {
  const [plain, guarded] = [graphOf().createInstance(), startGame().hero];
  const [without, within] = [plain, guarded].map((hero) =>
    garbagePerCall(() => {
      hero.set("pace", 1);
      hero.update(1);
      return hero.isIn("body/a") && hero.events;
    }),
  );
  expect(within).toBeLessThan(without + 1);
});
