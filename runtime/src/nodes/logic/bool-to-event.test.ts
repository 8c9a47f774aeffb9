import { expect, test } from "vitest";
import { play, run } from "../../testing/graphs.ts";
import { dialRig } from "../../testing/rigs.ts";

const send = (eventName) => ({
  type: "send-event",
  attributes: { eventName },
  inputs: { activate: `flag.${eventName}` },
});
const nodes = {
  out: { type: "bind-pose" },
  flag: { type: "bool-to-event", inputs: { bool: "p.x" } },
  yes: send("onTrue"),
  no: send("onFalse"),
};

test.each([
  [
    [0, 0, 1, 1, 0],
    ["onFalse", "", "onTrue", "", "onFalse"],
  ],
  [
    [1, 2, -3, 0, 0],
    ["onTrue", "", "", "onFalse", ""],
  ],
])("the values %j raise %j", (values, expected) => {
  const hero = play(dialRig({}), nodes, { parameters: { x: 0 } });
  const heard = values.map((value) => {
    hero.set("x", value);
    return run(hero, 0.1, 0.1).names.join();
  });
  expect(heard).toEqual(expected);
});
