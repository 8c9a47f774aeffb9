import { expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { compile } from "../../index.ts";
import { expectNear, jointOf, motion, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ walk: dialClip(2, { mark: 1 }), still: { "dial.t": [[0, [0, 7, 0]]] } });

function timeAfter(seconds, dt, ...options) {
  const hero = play(rig, { out: motion("walk", ...options) });
  run(hero, seconds, dt);
  return jointOf(hero, "dial").t[0];
}

test.each(STEPS)("loops, or holds its last frame, at its speed, in steps of %f", (dt) => {
  expectNear(timeAfter(4.5, dt), 0.5);
  expectNear(timeAfter(4.5, dt, { loop: false }), 2);
  expectNear(timeAfter(1.5, dt, { playSpeed: 0.5 }), 0.75);
});

test("the Play Speed pin replaces the attribute", () => {
  expectNear(timeAfter(0.5, 0.1, { playSpeed: 0.5 }, { playSpeed: 3 }), 1.5);
});

test("a negative speed plays backward, and a one-shot then starts from its end", () => {
  expectNear(timeAfter(2.5, 0.1, { playSpeed: -1 }), 1.5);
  expectNear(timeAfter(0.5, 0.1, { playSpeed: -1, loop: false }), 1.5);
  expectNear(timeAfter(9, 0.1, { playSpeed: -1, loop: false }), 0);
});

test("a clip of no length is a still pose", () => {
  const hero = play(rig, { out: motion("still") }, { rootMotion: { joint: "root" } });
  expectNear(run(hero, 1).t, [0, 0, 0]);
  expectNear(jointOf(hero, "dial").t, [0, 7, 0]);
});

test.each([
  [{ type: "motion" }, ["warning no-clips"]],
  [motion("wlak"), ["error unknown-clip"]],
  [{ ...motion("walk"), disabled: true }, []],
])("%j gives the bind pose", (out, expected) => {
  const { hero, problems } = playTolerantly(rig, { out });
  hero.update(0.5);
  expect(problems).toEqual(expected);
  expectNear(jointOf(hero, "dial").t, [0, 0, 0]);
});

test("a state with several clips shows none of them until it is entered", () => {
  const pick = {
    type: "motion",
    attributes: { clips: [{ clip: "walk" }, { clip: "still" }], indexingMode: "sequential" },
  };
  const root = { type: "state-machine", entry: "first", nodes: { first: motion("walk"), pick } };
  const hero = compile({ format: "animgraph", version: 1, root }, rig).createInstance();
  hero.update(0.1);
  expect(inspectNode(hero, "pick").clips).toEqual([]);
  hero.switchTo("pick");
  hero.update(0.5);
  expect(inspectNode(hero, "pick").clips).toMatchObject([{ clip: "walk", listed: 0, weight: 1 }]);
});
