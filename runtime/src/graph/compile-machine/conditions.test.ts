import { describe, expect, test } from "vitest";
import { expectNear, motion, run, tree } from "../../testing/graphs.ts";
import { after, go, machine, playMachine, secondsUntil, trace, when } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ one: dialClip(1), two: dialClip(2) });
const parameters = { x: 0, on: false, off: false, count: { type: "int" }, stick: { type: "vector2" } };
const clips = {
  one: {
    events: [
      { name: "step", time: 0.45 },
      { name: "swing", time: 0.65, end: 0.85 },
    ],
  },
};

const waitingFor = (conditions, a = motion("one")) =>
  playMachine(rig, machine({ a, b: motion("two") }, [go("a", "b", conditions)]), { parameters, clips });

function holds(condition, values) {
  const hero = waitingFor([condition]);
  for (const [name, value] of Object.entries(values)) hero.set(name, value);
  hero.update(0.1);
  return hero.isIn("b");
}

const secondsFor = (condition, a) => secondsUntil(waitingFor([condition], a), "b", 0.1);

test.each([
  [">", [false, false, true, true]],
  [">=", [false, true, true, true]],
  ["<", [true, false, false, false]],
  ["<=", [true, true, false, false]],
  ["==", [false, true, false, false]],
  ["!=", [true, false, true, true]],
  ["in-range", [true, true, false, false]],
  ["not-in-range", [false, false, true, true]],
])("%s compares a number, and the length of a vector", (comparison, expected) => {
  const values = [1, 2, 2.5, 5];
  expect(values.map((x) => holds({ ...when("x", comparison, 2), rangeValue: 1 }, { x }))).toEqual(expected);
  const length = { type: "vector2", parameter: "stick", test: comparison, value: 2, rangeValue: 1 };
  expect(values.map((y) => holds(length, { stick: [0, -y] }))).toEqual(expected);
});

test.each(["beside it", "in the machine around it"])(
  "a range of the state before, %s, starts no transition",
  (where) => {
    const cut = () => motion("cut", { loop: false });
    const window = [{ type: "motion", test: "motion-event", event: "cancel" }];
    const [second, third] = [cut(), cut()];
    const onward = go("second", "third", window, { duration: 0.2 });
    const isNested = where !== "beside it";
    const root = isNested
      ? machine({ first: cut(), rest: machine({ second, third }, [onward]) }, [
          go("first", "rest", window, { duration: 0.2 }),
        ])
      : machine({ first: cut(), second, third }, [go("first", "second", window, { duration: 0.2 }), onward]);
    const clips = { cut: { events: [{ name: "cancel", time: 0.5, end: 0.9 }] } };
    const hero = playMachine(dialRig({ cut: dialClip(1) }), root, { clips });
    expect(secondsUntil(hero, isNested ? "rest/third" : "third", 0.03)).toBeCloseTo(1.02, 5);
  },
);

test("a countdown runs while a condition before it fails", () => {
  const hero = waitingFor([when("on"), after(1)]);
  run(hero, 0.7, 0.1);
  hero.set("on", true);
  expectNear(secondsUntil(hero, "b", 0.1), 0.3);
});

test("a flag can be compared with true or false, and a vector's parts are tested apart", () => {
  expect([true, false].map((on) => holds(when("on", "==", false), { on }))).toEqual([false, true]);
  const part = (operation) => holds({ type: "vector2", parameter: "stick", operation }, { stick: [1, -1] });
  expect([part("get-x"), part("get-y")]).toEqual([true, false]);
});

test.each([
  ["all-tags-active", [false, false, true], true],
  ["one-or-more-tags-inactive", [true, true, false], false],
  ["one-or-more-tags-active", [false, true, true], false],
  ["no-tag-active", [true, false, false], true],
])("%s, with none, one and both of two tags on, and with no tags", (which, expected, withoutTags) => {
  const condition = { type: "tag", tags: ["on", "off"], test: which };
  expect([{}, { on: true }, { on: true, off: true }].map((values) => holds(condition, values))).toEqual(expected);
  expect(holds({ ...condition, tags: [] }, {})).toBe(withoutTags);
});

test("a time requirement starts again whenever its test fails, even behind a condition that is false", () => {
  const hero = waitingFor([when("on"), { ...when("x", ">", 0), timeRequirement: 0.3 }]);
  const entered = trace(
    hero,
    9,
    0.1,
    () => hero.isIn("b"),
    (update) => {
      hero.set("x", update === 4 ? 0 : 1);
      hero.set("on", update > 4);
    },
  );
  expect(entered.indexOf(true)).toBe(7);
});

test("a countdown runs from when its source is current, and a random one follows the character's seed", () => {
  const states = { a: motion("one"), b: motion("one"), c: motion("one") };
  const chain = playMachine(
    rig,
    machine(states, [go("a", "b", [after(0.2)], { duration: 0.5 }), go("b", "c", [after(0.3)])]),
  );
  expectNear(secondsUntil(chain, "c", 0.1), 1);

  const { graph } = waitingFor([{ type: "time", useRandomization: true, minRandomTime: 1, maxRandomTime: 3 }]);
  const waits = Array.from({ length: 200 }, (_, seed) => secondsUntil(graph.createInstance({ seed }), "b", 0.02));
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(1);
  expect(Math.max(...waits)).toBeLessThanOrEqual(3.02);
  expectNear(
    waits.reduce((sum, wait) => sum + wait / waits.length, 0),
    2,
    0.15,
  );
  expect(secondsUntil(graph.createInstance({ seed: 7 }), "b", 0.02)).toBe(waits[7]);
});

describe("conditions on a node's clock", () => {
  const slow = motion("one", { playSpeed: 0.5 });

  test.each([
    [{ mode: "reached-play-time", playTime: 0.3 }, 0.6],
    [{ mode: "less-than-seconds-left", playTime: 0.25 }, 1.5],
    [{ mode: "reached-end" }, 2],
  ])("Play Time %j counts the clip's seconds", (settings, seconds) => {
    expectNear(secondsFor({ type: "play-time", node: "a", ...settings }, slow), seconds);
    expectNear(secondsFor({ type: "play-time", node: "a", ...settings }, motion("one", { playSpeed: -0.5 })), seconds);
    expectNear(
      secondsFor(
        { type: "play-time", node: "a/out", ...settings },
        tree({ out: motion("one", { playSpeed: 0.5, reverse: true }) }),
      ),
      seconds,
    );
  });

  test.each([
    [{ test: "has-ended" }, 1],
    [{ test: "has-reached-max-num-loops", numLoops: 3 }, 3],
    [{ test: "has-reached-specified-play-time", timeValue: 0.4 }, 0.4],
    [{ test: "has-less-play-time-left", timeValue: 0.3 }, 0.7],
    [{ test: "motion-event", event: "step" }, 0.5],
    [{ test: "motion-event", event: "swing" }, 0.7],
    [{ test: "motion-event" }, 0.5],
    [{ test: "is-motion-assigned" }, 0.1],
  ])("Motion %j holds after %f s", (settings, seconds) => {
    expectNear(secondsFor({ type: "motion", motion: "a", ...settings }), seconds);
    if (settings.test === "motion-event") return;
    expectNear(secondsFor({ type: "motion", motion: "a", ...settings }, motion("one", { playSpeed: -1 })), seconds);
  });

  test("a range counts for as long as it is under way, and an empty Motion is not assigned", () => {
    expectNear(
      secondsUntil(waitingFor([after(0.8), { type: "motion", test: "motion-event", event: "swing" }]), "b", 0.1),
      0.8,
    );
    const unassigned = { type: "motion", motion: "a", test: "is-motion-not-assigned" };
    expect([secondsFor(unassigned, { type: "motion" }), secondsFor(unassigned)]).toEqual([0.1, Infinity]);
  });
});

describe("machines side by side", () => {
  function watcherStarts(condition, first, second) {
    const nodes = {
      legs: machine({ a: motion("one"), b: motion("two") }, [go("a", "b", [after(1)], { duration: 0.5 })]),
      arms: machine({ rest: motion("two"), swing: motion("two") }, [go("rest", "swing", [condition])]),
      out: {
        type: "blend-two",
        attributes: { eventFilterMode: "both-nodes" },
        inputs: { pose1: `${first}.pose`, pose2: `${second}.pose`, weight: 0.5 },
      },
    };
    return secondsUntil(playMachine(rig, tree(nodes), { clips }), "arms/swing", 0.1);
  }

  test("hear each other's events one update later, whichever runs first", () => {
    const condition = { type: "motion", test: "motion-event", event: "step" };
    expectNear([watcherStarts(condition, "legs", "arms"), watcherStarts(condition, "arms", "legs")], [0.6, 0.6]);
  });

  test.each([
    ["legs/b", "started-transitioning-into-state", 1],
    ["legs/a", "leaving-state", 1],
    ["legs/b", "state-fully-blended-in", 1.5],
    ["legs/a", "state-fully-blended-out", 1.5],
    ["legs/b", "has-reached-specified-playtime", 1.7],
  ])("can wait for %s: %s", (state, which, seconds) => {
    expectNear(watcherStarts({ type: "state", state, test: which, playTime: 0.7 }, "legs", "arms"), seconds);
  });
});

test("actions run as a transition starts and ends, and as a state has faded in and out", () => {
  const set = (parameter, triggerValue, triggerMode) => ({ type: "parameter", parameter, triggerValue, triggerMode });
  const states = {
    a: { ...motion("one"), actions: [set("x", 1.5), set("x", -1, "on-exit")] },
    b: { ...motion("two"), actions: [set("off", 3)] },
  };
  const transition = go("a", "b", "on", { duration: 0.2, actions: [set("on", 0), set("count", 2.9, "on-exit")] });
  const hero = playMachine(rig, machine(states, [transition]), { parameters });
  const values = () => ["x", "on", "off", "count"].map((name) => hero.get(name));
  run(hero, 0.1);
  hero.set("on", true);
  expect(trace(hero, 3, 0.1, values)).toEqual([
    [1.5, false, false, 0],
    [1.5, false, false, 0],
    [-1, false, true, 2],
  ]);
});
