import { describe, expect, test } from "vitest";
import { expectJoint, expectNear, jointOf, motion, play, positionOf, run, STEPS } from "../../testing/graphs.ts";
import { about, degreesBetween, IDENTITY, inverse, product, turn } from "../../testing/pose-model.ts";
import { dialClip, dialRig, makeRig, ramp } from "../../testing/rigs.ts";

const keys = (value) => Array.from({ length: 33 }, (_, key) => [key / 32, value(key / 32)]);
const root = { rootMotion: { joint: "root" } };
const hips = { rootMotion: { joint: "hips" } };

/** A quarter circle of radius 2 to the left, in a second. */
const arc = {
  "root.t": keys((time) => [2 - 2 * Math.cos((time * Math.PI) / 2), 0, 2 * Math.sin((time * Math.PI) / 2)]),
  "root.r": keys((time) => about("y", 90 * time)),
};
const rig = dialRig({
  straight: dialClip(1, { travel: 2 }),
  arc,
  spin: { "root.r": ramp(1, IDENTITY.r, about("y", 90)) },
});

describe.each([...STEPS, 4])("in steps of %f", (dt) => {
  test("a quarter turn played once adds up to 90°", () => {
    expect(
      degreesBetween(run(play(rig, { out: motion("spin", { loop: false }) }, root), 1.5, dt).r, about("y", 90)),
    ).toBeLessThan(1e-4);
  });

  test("playing backward walks back, with no spike at the seam", () => {
    const hero = play(rig, { out: motion("straight", {}, { playSpeed: "p.v" }) }, { ...root, parameters: { v: 1 } });
    const there = run(hero, 1.5, dt);
    expectNear(there.t, [0, 0, 3]);
    hero.set("v", -1);
    expectNear(run(hero, 1.5, dt, there).t, [0, 0, 0]);
  });

  test.each([1, -1])("four quarter circles at speed %i close on their start", (playSpeed) => {
    const hero = play(rig, { out: motion("arc", { playSpeed }) }, root);
    const half = run(hero, 2, dt);
    expectJoint(half, { t: [4, 0, 0], r: about("y", 180) });
    expectJoint(run(hero, 2, dt, half), { t: [0, 0, 0], r: IDENTITY.r });
  });

  test("hips under a turned, scaled armature travel in metres and keep their bob", () => {
    const armature = { r: about("x", 90), s: [0.01, 0.01, 0.01] };
    const local = (point) => turn(inverse(armature.r), point).map((part) => part * 100);
    const walk = { "hips.t": keys((time) => local([0, 1 + 0.05 * Math.sin(2 * Math.PI * time), 1.5 * time])) };
    const hero = play(
      makeRig({ armature, hips: { parent: "armature", t: local([0, 1, 0]) } }, { walk }),
      { out: motion("walk") },
      hips,
    );
    expectNear(run(hero, 10.25, dt).t, [0, 0, 15.375], 1e-4);
    expectNear(positionOf(hero, "hips"), [0, 1.05, 0]);
  });
});

test("the pose loses the turn that was extracted, and keeps its tilt", () => {
  const tilt = about("x", 20);
  const clip = { "root.r": ramp(1, tilt, product(about("y", 90), tilt)) };
  const hero = play(dialRig({ clip }), { out: motion("clip") }, root);
  hero.update(0.5);
  expectJoint(hero.rootMotion, { r: about("y", 45) });
  expectJoint(jointOf(hero, "root"), { r: tilt });
});

test("without a root-motion joint, travel stays in the pose", () => {
  const hero = play(rig, { out: motion("straight") });
  expectNear(run(hero, 0.25).t, [0, 0, 0]);
  expectNear(jointOf(hero, "root").t, [0, 0, 0.5]);
});

test("a clip that starts off the origin does not move the character there", () => {
  const hero = play(dialRig({ clip: { "root.t": ramp(1, [5, 0, 5], [5, 0, 6]) } }), { out: motion("clip") }, root);
  expectNear(run(hero, 0.5).t, [0, 0, 0.5]);
  expectNear(jointOf(hero, "root").t, [0, 0, 0]);
});

test("stepped and cubic root tracks are followed between keys", () => {
  const stepped = {
    "root.t": {
      interpolation: "step",
      keys: [
        [0, [0, 0, 0]],
        [0.5, [0, 0, 1]],
        [1, [0, 0, 1]],
      ],
    },
  };
  const flat = [0, 0, 0];
  const eased = {
    "root.t": {
      interpolation: "cubic",
      keys: [
        [0, flat, flat, flat],
        [1, flat, [0, 0, 1], flat],
      ],
    },
  };
  const travelled = (clip, seconds) => run(play(dialRig({ clip }), { out: motion("clip") }, root), seconds, 0.05).t[2];
  expectNear([travelled(stepped, 0.45), travelled(stepped, 0.55)], [0, 1]);
  expectNear(travelled(eased, 0.25), 3 * 0.25 ** 2 - 2 * 0.25 ** 3);
});

test.each([
  ["-z", [0, 0, -200]],
  ["+x", [200, 0, 0]],
  ["-x", [-200, 0, 0]],
])("a character in centimetres that faces %s is corrected to metres along +Z", (facing, ahead) => {
  const skeleton = makeRig(
    { root: {}, nose: { parent: "root", t: ahead } },
    { walk: { "root.t": ramp(1, [0, 0, 0], ahead) } },
  );
  const hero = play(skeleton, { out: motion("walk") }, { ...root, facing, scale: 0.01 });
  expectNear(run(hero, 0.5).t, [0, 0, 1]);
  expectNear(positionOf(hero, "nose"), [0, 0, 2]);
});

test.each([
  [{}, [1, 0, 3], [0, 2, 0], 40],
  [{ x: false }, [0, 0, 3], [1, 2, 0], 40],
  [{ y: true, z: false }, [1, 2, 0], [0, 0, 3], 40],
  [{ yaw: false }, [1, 0, 3], [0, 2, 0], 0],
])("with the axes %j, %j is travel and %j stays in the pose", (axes, travelled, staying, degrees) => {
  const clip = { "root.t": ramp(1, [0, 0, 0], [1, 2, 3]), "root.r": ramp(1, IDENTITY.r, about("y", 40)) };
  const hero = play(
    dialRig({ clip }),
    { out: motion("clip", { loop: false }) },
    { rootMotion: { joint: "root", ...axes } },
  );
  expectJoint(run(hero, 1, 0.25), { t: travelled, r: about("y", degrees) });
  expectJoint(jointOf(hero, "root"), { t: staying, r: about("y", 40 - degrees) });
});

test.each(STEPS)(
  "a clip's velocity moves it with no root-motion joint, and scales with speed, in steps of %f",
  (dt) => {
    const clips = { spin: { velocity: [0.5, 0, 2] } };
    expectNear(run(play(rig, { out: motion("spin", { playSpeed: 2 }) }, { clips }), 1.5, dt).t, [1.5, 0, 6]);
  },
);

test.each([0, 0.1, 1e300])("the largest velocity gives finite travel in a step of %d", (dt) => {
  const clips = { spin: { velocity: [Number.MAX_VALUE, -Number.MAX_VALUE, 0] } };
  const hero = play(rig, { out: motion("spin", { playSpeed: 100 }) }, { clips });
  hero.update(dt);
  expect(hero.rootMotion.t.filter(Number.isFinite)).toHaveLength(3);
});

describe("a root that is turned aside and stays on its spot", () => {
  const turned = (degrees) => ({ "root.r": keys((time) => about("y", degrees(time))) });
  const turnedRig = dialRig({
    strafe: turned(() => 60),
    sway: turned((time) => 60 + 10 * Math.sin(2 * Math.PI * time)),
    turn: turned((time) => Math.min(90, 360 * time)),
  });

  test.each([
    ["keeps its heading in the pose", { animation: "strafe" }, 60],
    ["keeps it while it sways", { animation: "sway" }, 60],
    ["keeps it when trimmed", { animation: "strafe", trim: { start: 0.5 } }, 60],
    ["faces forward if it is the still end of a turn", { animation: "turn", trim: { start: 0.5 } }, 0],
  ])("%s", (_, clip, degrees) => {
    const hero = play(turnedRig, { out: motion("clip") }, { ...root, clips: { clip } });
    expectJoint(run(hero, 2, 0.125), { t: [0, 0, 0], r: IDENTITY.r });
    expectJoint(jointOf(hero, "root"), { r: about("y", degrees) });
  });

  test("goes the way that its velocity says", () => {
    const hero = play(turnedRig, { out: motion("strafe") }, { ...root, clips: { strafe: { velocity: [2, 0, 1] } } });
    expectNear(run(hero, 2, 0.125).t, [4, 0, 2]);
  });
});

test("a foot that hangs beside the hips stays with them through a turn, and a joint that stays behind is left alone", () => {
  const along = (offset) =>
    keys((time) => turn(about("y", 90 * time), offset).map((part, axis) => part + arc["root.t"][32 * time][1][axis]));
  const [waist, ankle, beside] = [
    [0, 1, 0],
    [0.2, 0.1, 0],
    [1, 0, 0],
  ];
  const loose = makeRig(
    {
      root: {},
      hips: { parent: "root", t: waist },
      foot: { parent: "root", t: ankle },
      prop: { parent: "root", t: beside },
    },
    { arc: { "hips.t": along(waist), "hips.r": arc["root.r"], "foot.t": along(ankle), "foot.r": arc["root.r"] } },
  );
  const hero = play(loose, { out: motion("arc") }, hips);
  for (let step = 0; step < 12; step++) {
    hero.update(1 / 8);
    expectJoint(jointOf(hero, "foot"), { t: ankle, r: IDENTITY.r });
    expectNear(positionOf(hero, "prop"), beside);
  }
});
