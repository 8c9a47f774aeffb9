// How planted the feet stay on real characters is tested in the pipeline, which finds their contacts.
import { describe, expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { biped, legJoints, node, playControlled, vectorParameter } from "../../testing/controllers.ts";
import { expectNear, motion, phaseOf, playTolerantly, run } from "../../testing/graphs.ts";

const settings = { parameters: { velocity: vectorParameter() }, clips: { kick: { velocity: [0, 0, 1] } } };
const warp = (type, inputs = {}) =>
  node(type, type === "stride-warp" ? legJoints : { ...legJoints, chest: "head" }, {
    pose: "clip.pose",
    velocity: "p.velocity",
    ...inputs,
  });

function after(out, velocity, clip = "kick") {
  const hero = playControlled(biped, { clip: motion(clip), out }, settings);
  hero.set("velocity", velocity);
  return { t: run(hero, 1).t, pose: [...hero.localPose()] };
}

test.each([
  ["stride-warp", [0, 5, 1.2], 1, [0, 0, 1.2]],
  ["stride-warp", [0, 0, 1.2], 0.5, [0, 0, 1.1]],
  ["stride-warp", [0, 0, 9], 1, [0, 0, 1.6]],
  ["stride-warp", [0, 0, 0], 1, [0, 0, 0.4]],
  ["orientation-warp", [3, 0, 4], 1, [0.6, 0, 0.8]],
  ["orientation-warp", [-2, 0, -1], 1, [-1, 0, 0]],
  ["orientation-warp", [0, 0, -1], 1, [0, 0, 1]],
  ["orientation-warp", [0, 0, 0], 1, [0, 0, 1]],
])("%s at %j and weight %d takes a clip of 1 m/s to %j in a second", (type, velocity, weight, expected) => {
  expectNear(after(warp(type, { weight }), velocity).t, expected);
});

test.each([
  [{}, {}, 1.44 ** 0.6],
  [{ tempoShare: 0.5 }, {}, 1.2],
  [{ tempoShare: 0 }, {}, 1],
  [{}, { loop: false }, 1],
])(
  "Stride Warp with %j plays a clip with %j at a tempo of %d, for 1.44 times its speed",
  (attributes, played, tempo) => {
    const out = { ...warp("stride-warp"), attributes: { ...legJoints, ...attributes } };
    const hero = playControlled(
      biped,
      { clip: motion("sway", played), out },
      { ...settings, clips: { sway: { velocity: [0, 0, 1] } } },
    );
    hero.set("velocity", [0, 0, 1.44]);
    hero.update(0.1);
    expectNear(run(hero, 0.5).t, [0, 0, 0.72]);
    expectNear(phaseOf(hero, "clip"), 0.1 + 0.5 * tempo);
  },
);

describe.each(["stride-warp", "orientation-warp"])("%s", (type) => {
  const velocity = [1, 0, 1];

  test("changes nothing at weight 0, or in a pose that stands still", () => {
    expect(after(warp(type), velocity).pose).not.toEqual(after(motion("kick"), velocity).pose);
    expect(after(warp(type, { weight: 0 }), velocity)).toEqual(after(motion("kick"), velocity));
    expect(after(warp(type), velocity, "sway")).toEqual(after(motion("sway"), velocity));
  });

  test("draws the wanted velocity from where the character is, and leaves its state alone", () => {
    const hero = playControlled(biped, { clip: motion("kick"), out: warp(type) }, settings);
    hero.set("velocity", velocity);
    hero.update(0.1);
    hero.place([5, 0, 0]);
    hero.localPose();
    const before = hero.snapshot();
    expectNear(inspectNode(hero, "out").guides.find(({ kind }) => kind === "point").at, [5.5, 0, 0.5]);
    expect(hero.snapshot()).toEqual(before);
  });

  test("warns of a pose with no root motion", () => {
    const { problems } = playTolerantly(biped, { clip: motion("stand"), out: warp(type) }, settings);
    expect(problems).toEqual(["warning no-root-motion"]);
  });

  test("follows a sudden change of velocity without a pop, and arrives within a second", () => {
    const hero = playControlled(biped, { clip: motion("kick"), out: warp(type) }, settings);
    hero.set("velocity", [0, 0, 1]);
    run(hero, 0.1);
    hero.set("velocity", velocity);
    expectNear(run(hero, 0.01, 0.01).t, [0, 0, 0.01], 0.001);
    run(hero, 1);
    expectNear(run(hero, 1).t, after(warp(type), velocity).t, 1e-3);
  });
});
