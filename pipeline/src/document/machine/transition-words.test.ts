import { expect, test } from "vitest";
import { fromDocument } from "../convert.ts";
import { ROOT_ID } from "../model.ts";
import { describeTransition } from "./transition-words.ts";
import { transitionsOf } from "./transitions.ts";

function words(settings) {
  const types = { speed: "float", grounded: "bool", armed: "bool", jump: "trigger", move: "vector2" };
  const model = fromDocument({
    format: "animgraph",
    version: 1,
    parameters: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
    root: {
      type: "state-machine",
      nodes: { Run: { type: "motion" }, Jump: { type: "motion" }, Fork: { type: "hub" } },
      transitions: [{ from: "Run", to: "Jump", ...settings }],
    },
  });
  return describeTransition(model, transitionsOf(model, ROOT_ID)[0]);
}

const on = (parameter, rest = {}) => ({ type: "parameter", parameter, ...rest });

test.each([
  [
    { conditions: [on("speed", { test: ">", value: 0.1 }), on("grounded")], exitTime: 0.8 },
    "when speed > 0.1 and grounded, after 80% of Run",
  ],
  [{ from: "Jump", to: "Run" }, "when Jump has played to its end"],
  [{ from: undefined, exitTime: 0.07 }, "after 7% of the current state"],
  [{ from: "Fork" }, "at once"],
  [{ exitTime: 0 }, "at once"],
  [{ exitTime: "soon" }, "when Run has played to its end"],
  [{ disabled: true }, "never: it is disabled"],
  [{ to: "Gone" }, "never: there is no state Gone"],
  [{ to: "Run" }, "never: it leads to its own state, which it may not restart"],
  [{ conditions: [on("sped")] }, "never: there is no parameter sped"],
  [{ conditions: [on("move")] }, "never: move is a vector2, which its condition cannot test"],
  [{ conditions: [{ type: "constructor" }] }, "never: one of its conditions cannot be read"],
  [{ conditions: [{ type: "motion" }] }, "never: a condition names nothing to watch"],
])("says when %j fires", (settings, expected) => {
  expect(words(settings)).toBe(expected);
});

test.each([
  [on("jump"), "jump is triggered"],
  [on("grounded", { test: "==", value: false, timeRequirement: 0.2 }), "not grounded for 0.2 s"],
  [on("grounded", { test: "!=" }), "grounded"],
  [on("speed", { test: "in-range", value: 3, rangeValue: 1 }), "speed is between 1 and 3"],
  [{ type: "vector2", parameter: "move", test: "<=", value: 0.5 }, "the length of move ≤ 0.5"],
  [{ type: "tag", tags: ["grounded", "armed"], test: "one-or-more-tags-inactive" }, "grounded or armed is off"],
  [{ type: "time", useRandomization: true, maxRandomTime: 4 }, "a random 0 to 4 s has passed"],
  [{ type: "play-time", node: "Run", mode: "less-than-seconds-left" }, "Run has less than 1 s left"],
  [{ type: "motion", test: "motion-event", event: "Step" }, "the event Step is sent"],
  [{ type: "state", state: "Run" }, "Run has reached its exit"],
])("puts the condition %j in words", (condition, expected) => {
  expect(words({ conditions: [condition] })).toBe(`when ${expected}`);
});
