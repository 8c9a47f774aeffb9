import { expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { expectNear, motion, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

function smooth(attributes, extra = {}) {
  const nodes = {
    s: { type: "smoothing", attributes, inputs: { dest: "p.x" }, ...extra },
    out: motion("a", {}, { playSpeed: "s.result" }),
  };
  const hero = play(dialRig({ a: dialClip(1) }), nodes, { parameters: { x: 2 } });
  return { hero, result: () => inspectNode(hero, "s").outputs.result[0] };
}

test.each(STEPS)("closes speed / 6 of the gap per sixtieth of a second, in steps of %f", (dt) => {
  const { hero, result } = smooth({ interpolationSpeed: 0.12, useStartValue: true, startValue: 10 });
  run(hero, 1.5, dt);
  expectNear(result(), 2 + 8 * (1 - 0.12 / 6) ** 90, 1e-9);
});

test("starts at its first input, and follows a change in the next update", () => {
  const { hero, result } = smooth({});
  hero.set("x", 5);
  hero.update(1 / 60);
  expect(result()).toBe(5);
  hero.set("x", 13);
  hero.update(1 / 60);
  expectNear(result(), 5 + 8 * 0.125, 1e-9);
});

test("snaps once within the tolerance", () => {
  const { hero, result } = smooth({ useStartValue: true, startValue: 2.5, snapTolerance: 0.45 });
  hero.update(1 / 60);
  expectNear(result(), 2.4375, 1e-9);
  hero.update(1 / 60);
  expect(result()).toBe(2);
});

test("passes Dest through when disabled, and gives 0 when unwired", () => {
  expect(smooth({ useStartValue: true }, { disabled: true }).result()).toBe(2);
  expect(smooth({ useStartValue: true, startValue: 3 }, { inputs: {} }).result()).toBe(0);
});

test("warns when Dest is unwired", () => {
  function problemsOf(inputs) {
    const nodes = { s: { type: "smoothing", inputs }, out: motion("a", {}, { playSpeed: "s.result" }) };
    return playTolerantly(dialRig({ a: dialClip(1) }), nodes, { parameters: { x: 2 } }).problems;
  }
  expect(problemsOf({})).toEqual(["warning unwired-input"]);
  expect(problemsOf({ dest: "p.x" })).toEqual([]);
});
