import { expect, test } from "vitest";
import { motion } from "../../testing/graphs.ts";
import { after, go, machine, playMachine, trigger, when } from "../../testing/machines.ts";
import { machineRig } from "../../testing/random-machines.ts";
import { explainTransitions, Recorder } from "../index.ts";

const parameters = {
  grounded: false,
  speed: 0.4,
  jump: { ...trigger, holdTime: 0.2 },
  stick: { type: "vector2", default: [3, 4] },
  weapon: { type: "string", default: "axe" },
};

/** Plays steps of 0.1 s in "a", which lasts 1.3 s, with `jump` set before the second. Explains the last. */
function explain(transitions, frames = 2) {
  const states = { a: motion("slow"), b: motion("quick"), c: motion("still") };
  const recorder = new Recorder(playMachine(machineRig, machine(states, transitions), { parameters }));
  for (let frame = 1; frame <= frames; frame++) {
    if (frame === 2) recorder.instance.set("jump", true);
    recorder.instance.update(0.1);
  }
  return explainTransitions(recorder, frames);
}

test("a jump in the air is blocked by grounded alone", () => {
  const { reason, sentence, conditions } = explain([go("a", "b", [when("jump"), when("grounded")])]).get(0);
  expect([reason, sentence]).toEqual(["conditions", 'It was blocked: "grounded" is false, and must be true.']);
  expect(conditions).toMatchObject([
    { subject: "jump", holds: true },
    { subject: "grounded", holds: false, value: false },
  ]);
});

test("a failing parameter is named even when the source was not active", () => {
  expect(explain([go("c", "b", [when("jump"), when("grounded")])]).get(0)).toMatchObject({
    reason: "source-inactive",
    sentence: 'Its source "c" was not active: the machine was in "a". Besides, "grounded" is false, and must be true.',
  });
});

test.each([
  [when("speed", ">", 1), '"speed" is 0.4, and must be > 1'],
  [{ ...when("speed", "<", 1), timeRequirement: 1 }, '"speed" is 0.4, and must be < 1 for 1 s (0.2 s so far)'],
  [when("weapon", "==", "bow"), '"weapon" is "axe", and must be "bow"'],
  [{ type: "vector2", parameter: "stick", value: 6 }, 'the length of "stick" is 5, and must be > 6'],
  [{ type: "tag", tags: ["grounded"] }, '"grounded" is off, and all must be on'],
  [after(1), "0.2 s of 1 s have passed"],
  [{ type: "play-time", node: "a" }, '"a" has played 0.2 s, and must reach 1 s'],
  [{ type: "motion", motion: "a" }, '"a" has 1.1 s left, and must reach its end'],
  [{ type: "motion", motion: "a", test: "has-reached-max-num-loops", numLoops: 2 }, '"a" has done 0 of 2 loops'],
  [{ type: "motion", test: "motion-event", event: "step" }, 'the event "step" was not heard'],
  [{ type: "state", state: "c", test: "leaving-state" }, '"c" has not begun to fade out'],
])("a failing condition gives its values: %j", (condition, text) => {
  expect(explain([go("a", "b", [condition])]).get(0).sentence).toBe(`It was blocked: ${text}.`);
});

test.each([
  [0.100004, "<=", '"speed" is 0.100004, and must be <= 0.1'],
  [0.09999999, ">=", '"speed" is 0.09999999, and must be >= 0.1'],
  [0.1, ">", '"speed" is 0.1, and must be > 0.1'],
])("%d is not rounded onto the limit that it misses", (speed, test, text) => {
  const states = { a: motion("slow"), b: motion("quick") };
  const root = machine(states, [go("a", "b", [when("speed", test, 0.1)])]);
  const recorder = new Recorder(playMachine(machineRig, root, { parameters: { speed } }));
  recorder.instance.update(0.1);
  expect(explainTransitions(recorder, 1).get(0).conditions).toMatchObject([{ text, valueText: String(speed) }]);
});

test("a trigger that ran out says when it was set", () => {
  const told = explain([go("a", "b", [when("jump"), after(0.5)])], 6).get(0);
  expect(told.reason).toBe("trigger-expired");
  expect(told.conditions[0].trigger).toEqual({ setFrame: 2, lastFrame: 3, secondsAgo: expect.closeTo(0.4) });
});

test("a trigger that another transition took has not expired", () => {
  const told = explain([go("a", "b", "jump", { duration: 0 }), go("b", "c", "jump")], 3).get(1);
  expect([told.reason, told.conditions[0].trigger.consumedBy.index]).toEqual(["conditions", 0]);
});

test("the rules of choosing each have their reason", () => {
  const told = explain([
    go("a", "b", "jump"),
    go("a", "c", "jump", { priority: 1 }),
    go("a", "b", "jump", { disabled: true }),
    go("a", "b", "jump", { exitTime: 0.5 }),
    go(undefined, "a", "jump"),
    go(undefined, "b", "jump", { allowTransitionsFrom: ["c"] }),
  ]);
  expect([...told.values()]).toMatchObject([
    { reason: "outranked", by: { index: 1, from: "a", to: "c" } },
    { reason: "fired" },
    { reason: "disabled" },
    { reason: "exit-time", exitTime: 0.5, reached: expect.closeTo(0.2 / 1.3) },
    { reason: "already-there" },
    { reason: "source-inactive" },
  ]);
});

const rude = { canInterruptOtherTransitions: true };
const noOthers = { canBeInterruptedByOthers: false };
const noTarget = { canBeInterruptedByTarget: false };
const early = { interruptionMode: "allowed-until-blend-weight", maxBlendWeight: 0.05 };
const later = [{ type: "play-time", node: "a", playTime: 0.35 }];
test.each([
  ["canInterruptOtherTransitions", {}, "a", {}],
  ["canInterruptOtherTransitions", {}, undefined, { allowTransitionsFrom: ["a"] }],
  ["canInterruptOtherTransitions", {}, undefined, { canInterruptOtherTransitions: false }],
  ["canBeInterruptedByOthers", noOthers, "a", rude],
  ["canBeInterruptedByOthers", noOthers, undefined, {}],
  ["canBeInterruptedBy", { name: "own", canBeInterruptedBy: ["own"] }, "a", rude],
  ["maxBlendWeight", early, "a", rude],
  ["maxBlendWeight", early, "b", {}],
  ["canBeInterruptedByTarget", noTarget, "b", rude],
  ["canBeInterruptedByTarget", noTarget, undefined, { allowTransitionsFrom: ["b"] }],
])("an interruption is barred by %s, for %j from %s with %j", (bar, running, from, own) => {
  const told = explain([go("a", "b", "jump", { duration: 1, ...running }), go(from, "c", later, own)], 5);
  expect([...told.values()]).toMatchObject([
    { reason: "running" },
    { reason: "cannot-interrupt", bar, running: { index: 0 } },
  ]);
});

test("during a fade, the state being entered is the one that transitions wait for", () => {
  const told = explain(
    [
      go("a", "b", "jump", { duration: 1 }),
      go("b", "c", []),
      go(undefined, "c", [], { exitTime: 0.9 }),
      go("b", "c", [after(0.1)]),
      go("c", "a", "grounded"),
    ],
    4,
  );
  expect([...told.values()].slice(1).map(({ sentence }) => sentence)).toEqual([
    expect.stringMatching(/^It waited for its source to end: "b" had played/),
    expect.stringMatching(/^It waited for its exit time, 90%: "b" had played/),
    "It was blocked: its countdown begins once the state has faded in.",
    'Its source "c" was not active: the machine was in "b". Besides, "grounded" is false, and must be true.',
  ]);
});

test("each of two transitions that start in one frame is told to have fired", () => {
  const told = explain([go("a", "b", [after(0.12)], { duration: 0 }), go("b", "c", [after(0.03)])]);
  expect([...told.values()].map(({ reason }) => reason)).toEqual(["fired", "fired"]);
});
