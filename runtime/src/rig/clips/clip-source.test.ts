import { expect, test } from "vitest";
import { expectJoint, expectNear, jointOf, motion, play, playTolerantly, run } from "../../testing/graphs.ts";
import { about } from "../../testing/pose-model.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";

const rootMotion = { joint: "root" };

test("a trimmed clip plays, loops, travels and fires events from its own start", () => {
  const clips = { c: { trim: { start: 0.5, end: 1.5 }, events: [{ name: "step", time: 0.25 }] } };
  const hero = play(dialRig({ c: dialClip(2, { travel: 6 }) }), { out: motion("c") }, { clips, rootMotion });
  const { t, names } = run(hero, 2.3);
  expectNear(jointOf(hero, "dial").t[0], 0.8);
  expectNear(t, [0, 0, 3 * 2.3], 1e-4);
  expect(names).toEqual(["step", "step", "step"]);
});

test("a cut between cubic or stepped keys leaves the curve as it was", () => {
  const cubic = {
    interpolation: "cubic",
    keys: [
      [0, [0, 0, 0], [0, 0, 0], [0, 0, 0]],
      [1, [0, 0, 0], [1, 0, 0], [0, 0, 0]],
    ],
  };
  const stepped = {
    interpolation: "step",
    keys: [
      [0, [1, 1, 1]],
      [0.2, [2, 2, 2]],
      [0.9, [3, 3, 3]],
    ],
  };
  const hero = play(
    dialRig({ c: { "dial.t": cubic, "dial.s": stepped } }),
    { out: motion("c") },
    { clips: { c: { trim: { start: 0.3, end: 0.8 } } } },
  );
  hero.update(0.1);
  expectJoint(jointOf(hero, "dial"), { t: [3 * 0.4 ** 2 - 2 * 0.4 ** 3, 0, 0], s: [2, 2, 2] });
});

test("a trim that starts after its end is an error, and the whole animation plays", () => {
  const { hero, diagnostics } = playTolerantly(
    dialRig({ c: dialClip(2) }),
    { out: motion("c") },
    { clips: { c: { trim: { start: 3 } } } },
  );
  expect(diagnostics.map(({ path }) => path)).toEqual([["clips", "c", "trim", "start"]]);
  hero.update(1.5);
  expectNear(jointOf(hero, "dial").t[0], 1.5);
});

test("closing a loop spreads the gap evenly, and keeps the travel", () => {
  const tracks = {
    "root.t": ramp(1, [0, 0, 0], [0, 0, 2]),
    "dial.t": [
      [0, [0, 0, 0]],
      [0.5, [1, 0, 0]],
      [1, [0.2, 0, 0]],
    ],
    "dial.r": [
      [0, about("x", 0)],
      [0.5, about("x", 50)],
      [1, about("x", 10)],
    ],
  };
  const hero = play(
    dialRig({ c: tracks }),
    { out: motion("c", { loop: false }) },
    { clips: { c: { closeLoop: true } }, rootMotion },
  );
  expectNear(run(hero, 0.5).t, [0, 0, 1], 1e-4);
  expectJoint(jointOf(hero, "dial"), { t: [0.9, 0, 0], r: about("x", 45) }, 1e-4);
  run(hero, 0.5);
  expectJoint(jointOf(hero, "dial"), { t: [0, 0, 0], r: about("x", 0) }, 1e-4);
});
