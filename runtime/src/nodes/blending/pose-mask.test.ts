import { describe, expect, test } from "vitest";
import { expectNear, jointOf, motion, phaseOf, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { about, degreesBetween, IDENTITY } from "../../testing/pose-model.ts";
import { held, makeRig, ramp } from "../../testing/rigs.ts";

const clip = (x, head = 0) => ({
  "root.t": ramp(1, [0, 0, 0], [0, 0, x]),
  ...held("arm", { t: [x, 0, 0], morph: x }),
  ...held("head", { t: [x, 0, 0], r: about("x", head) }),
});
const rig = makeRig(
  { root: {}, arm: { parent: "root" }, head: { parent: "arm" } },
  { a: clip(1), b: clip(2, 30), c: clip(4) },
);
const clips = Object.fromEntries(["a", "b", "c"].map((name) => [name, { events: [{ name, time: 0.1 }] }]));
const settings = { rootMotion: { joint: "root" }, clips };
const sources = { a: motion("a"), b: motion("b"), c: motion("c") };

/** Whose arm, head, morph and travel come out, each by its clip's number, and whose events. */
function outcome(type, attributes, inputs) {
  const hero = play(rig, { ...sources, out: { type, attributes, inputs } }, settings);
  const { t, names } = run(hero, 0.5, 0.5);
  return [jointOf(hero, "arm").t[0], jointOf(hero, "head").t[0], hero.morphWeights()[0], 2 * t[2], names.join("")];
}

describe("Pose Mask", () => {
  const inputs = { basePose: "a.pose", pose0: "b.pose", pose3: "c.pose" };

  test.each([
    [{}, [1, 1, 1, 1, "a"]],
    [{ mask0: { arm: 1 } }, [2, 1, 2, 1, "ab"]],
    [{ mask0: { arm: 0.5 }, outputEvents0: false }, [1.5, 1, 2, 1, "a"]],
    [{ mask0: { root: 1, arm: 1, head: 1 }, mask3: { head: 1 } }, [2, 4, 4, 2, "abc"]],
  ])("with %j gives %j", (attributes, expected) => {
    expect(outcome("pose-mask", attributes, inputs)).toEqual(expected);
  });

  test("with no base it starts from the bind pose", () => {
    expect(outcome("pose-mask", { mask0: { arm: 1 } }, { pose0: "b.pose" })).toEqual([2, 0, 2, 0, "b"]);
  });

  test("a masked input keeps its own speed, and one with an empty mask does not advance", () => {
    const out = { type: "pose-mask", attributes: { mask0: { arm: 1 } }, inputs };
    const hero = play(rig, { ...sources, a: motion("a", { playSpeed: 3 }), out });
    hero.update(0.25);
    expectNear(
      ["out", "b", "c"].map((path) => phaseOf(hero, path)),
      [0.75, 0.25, 0],
    );
  });

  test("a mask of unknown joints is named, and takes nothing", () => {
    const out = { type: "pose-mask", attributes: { mask0: { tail: 1 } }, inputs };
    const { hero, problems } = playTolerantly(rig, { ...sources, out }, settings);
    expect(problems).toEqual(["error unknown-joint"]);
    expectNear(jointOf(hero, "arm").t, [1, 0, 0]);
  });

  test.each(STEPS)("a fade between poses with different masks turns the head smoothly, in steps of %f", (dt) => {
    const layered = (mask0) => ({
      type: "pose-mask",
      attributes: { mask0 },
      inputs: { basePose: "a.pose", pose0: "b.pose" },
    });
    const out = { type: "blend-two", inputs: { pose1: "aim.pose", pose2: "hold.pose", weight: "p.fade" } };
    const nodes = { ...sources, aim: layered({ arm: 1, head: 1 }), hold: layered({ arm: 1 }), out };
    const hero = play(rig, nodes, { parameters: { fade: 0 } });
    const headAfter = (step, time) => {
      hero.set("fade", time);
      hero.update(step);
      return degreesBetween(jointOf(hero, "head").r, IDENTITY.r);
    };
    // An nlerp over 30° strays from a steady turn by 0.033°.
    for (let time = 0; time < 1.5; time += dt) expectNear(headAfter(dt, time), 30 * Math.max(0, 1 - time), 0.04);
    expectNear(headAfter(0, 0.5), 15, 1e-4);
  });
});

describe("Pose Mask (Legacy)", () => {
  test.each([
    [{}, [2, 2, 2, 2, "ab"]],
    [{ mask2: { arm: 1 } }, [2, 1, 2, 1, "ab"]],
    [{ mask1: { head: 1 }, mask2: { arm: 1 }, outputEvents1: false }, [2, 1, 2, 0, "b"]],
    [{ mask1: { root: 1 }, mask2: { root: 1 } }, [0, 0, 2, 2, "ab"]],
  ])("with %j gives %j", (attributes, expected) => {
    expect(outcome("pose-mask-legacy", attributes, { pose0: "a.pose", pose1: "b.pose" })).toEqual(expected);
  });
});
