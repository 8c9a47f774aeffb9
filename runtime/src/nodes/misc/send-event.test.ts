import { expect, test } from "vitest";
import { play, playTolerantly, run, tree } from "../../testing/graphs.ts";
import { dialRig } from "../../testing/rigs.ts";

const rig = dialRig({});
const settings = { parameters: { go: { type: "trigger" }, x: 0.25 } };
const sender = (attributes) => ({
  out: { type: "bind-pose" },
  send: { type: "send-event", attributes, inputs: { activate: "p.go" } },
});

function afterTrigger(hero) {
  hero.set("go", true);
  return run(hero, 0.5, 0.1).events;
}

test("it sends its name and payload once, in the trigger's update", () => {
  const hero = play(rig, sender({ eventName: "ping", payload: { volume: 3 } }), settings);
  hero.set("go", true);
  expect(run(hero, 0.1, 0.1).events).toEqual([
    { name: "ping", kind: "instant", clip: undefined, node: "send", weight: 1, payload: { volume: 3 } },
  ]);
  expect(run(hero, 0.5).events).toEqual([]);
});

test("in a nested tree it carries the tree's weight, and is silent while the tree is paused", () => {
  const out = { type: "blend-n", inputs: { pose0: "rest.pose", pose1: "inner.pose", weight: "p.x" } };
  const hero = play(rig, { rest: { type: "bind-pose" }, inner: tree(sender({ eventName: "ping" })), out }, settings);
  expect(afterTrigger(hero)).toMatchObject([{ node: "inner/send", weight: 0.25 }]);
  hero.set("x", 0);
  expect(afterTrigger(hero)).toEqual([]);
});

test("with no name it warns, and sends nothing", () => {
  const { hero, problems } = playTolerantly(rig, sender({}), settings);
  expect(problems).toEqual(["warning missing-key"]);
  expect(afterTrigger(hero)).toEqual([]);
});
