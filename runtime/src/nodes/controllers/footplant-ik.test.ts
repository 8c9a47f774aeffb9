import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { readGltf } from "../../gltf/index.ts";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import {
  apart,
  biped,
  legJoints,
  minus,
  node,
  playControlled,
  worldAxis,
  worldPosition,
} from "../../testing/controllers.ts";
import { expectNear, motion, playTolerantly, positionOf, STEPS } from "../../testing/graphs.ts";
import { legRows, rigWithAxes } from "../../testing/limbs.ts";
import { about, dot, product, turn, unit } from "../../testing/pose-model.ts";
import { makeRig } from "../../testing/rigs.ts";
import { groundOf, walkOver, walks } from "../../testing/walking.ts";

const mannequin = {
  rig: await readGltf(readFileSync("public/samples/mannequin.glb")),
  clip: "Walk",
  speed: 1.4,
  joints: { hip: "hips", leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R" },
  settings: { rootMotion: { joint: "root" } },
};

function standing(height, { clip = "stand", events = [], attributes = {}, inputs = {}, normal = [0, 1, 0] } = {}) {
  const out = node("footplant-ik", { ...legJoints, ...attributes }, { pose: "clip.pose", ...inputs });
  const hero = playControlled(biped, { clip: motion(clip), out }, { clips: { [clip]: { events } } });
  hero.ground = groundOf({ height, normal });
  return hero;
}

function after(hero, seconds, dt = 1 / 60) {
  for (let step = 0; step < Math.round(seconds / dt); step++) {
    hero.update(dt);
    hero.localPose();
  }
  return hero;
}

const rises = (hero) => [
  positionOf(hero, "hip")[1] - 1,
  ...["leftFoot", "rightFoot"].map((name) => positionOf(hero, name)[1] - 0.1),
];
const split = (left, right) => (x) => (x > 0 ? left : right);

test.each(walks)("the mannequin's planted feet are within 2 cm of the ground, $name", (walk) => {
  const { worst, count } = walkOver(walk, mannequin);
  expect(count).toBeGreaterThan(200);
  expect(worst).toBeLessThan(0.02);
});

test("without the node's weight, they are not", () => {
  expect(walkOver(walks[0], mannequin, { weight: 0 }).worst).toBeGreaterThan(0.08);
});

test("on the floor that it was animated on, a pose stays as it is", () => {
  const hero = after(
    standing(() => 0, { clip: "sway" }),
    0.5,
  );
  expectNear(hero.localPose(), after(playControlled(biped, { out: motion("sway") }), 0.5).localPose());
});

test.each(STEPS)("the hip eases as O3DE's does at 60 a second, in steps of %d s", (dt) => {
  const hero = after(standing(split(-0.3, 0), { attributes: { hipBlendSpeed: 0.2 } }), 1.5, dt);
  expectNear(rises(hero)[0], -0.3 * (1 - (1 - (8 * 0.2) / 60) ** 90));
});

test("at the first pose after a long gap, the feet are planted at once", () => {
  const hero = standing(split(-0.2, 0.1));
  for (let step = 0; step < 120; step++) hero.update(1 / 60);
  expectNear(rises(hero), [-0.2, -0.2, 0.1]);
});

test.each([
  ["the hip never rises", split(0.2, 0.1), {}, [0, 0.2, 0.1]],
  [
    "the hip drops no further than its maximum",
    split(-0.4, 0),
    { attributes: { maxHipAdjustment: 0.1 } },
    [-0.1, -0.1, 0],
  ],
  [
    "ground above the foot's maximum is ignored",
    split(0.4, 0.1),
    { attributes: { maxFootAdjustment: 0.3 } },
    [0, 0, 0.1],
  ],
  ["ground beyond the ray is ignored", split(-0.3, 0.1), { inputs: { rayLength: 0.2 } }, [0, 0, 0.1]],
  ["the height offset raises both feet", split(0, 0.1), { inputs: { footHeight: 0.05 } }, [0, 0.05, 0.15]],
  [
    "a leg is off without an event, by that method",
    split(0.2, 0.1),
    { attributes: { footplantMethod: "motion-events" }, events: [{ name: "rightFootIk", time: 0, end: 1 }] },
    [0, 0, 0.1],
  ],
  ["an event frees a leg", split(0.2, 0.1), { events: [{ name: "rightFootFree", time: 0, end: 1 }] }, [0, 0.2, 0]],
])("%s", (_, height, options, expected) => {
  expectNear(rises(after(standing(height, options), 1.9)), expected, 1e-4);
});

test("the weight scales the hip's drop", () => {
  expectNear(
    rises(
      after(
        standing(() => -0.2, { inputs: { weight: 0.5 } }),
        2,
      ),
    )[0],
    -0.1,
  );
});

test("a foot that is lifted high keeps its animation", () => {
  const hero = after(
    standing(() => 0.1, { clip: "kick" }),
    2,
  );
  expectNear(positionOf(hero, "leftFoot"), positionOf(playControlled(biped, { out: motion("kick") }), "leftFoot"));
});

test("a foot lies along a slope, and its toe is aimed at a bump", () => {
  const normal = unit([0.3, 1, 0]);
  const sloped = after(
    standing((x) => -0.3 * x, { normal }),
    2,
  );
  const toe = positionOf(sloped, "leftToe");
  expectNear([dot(worldAxis(sloped, "leftFoot", 0), normal), toe[1] + 0.3 * toe[0]], [0, 0.02], 0.005);
  const bumped = after(
    standing((_, z) => (z > 0.1 ? 0.05 : 0)),
    2,
  );
  expectNear(
    ["leftFoot", "leftToe"].map((name) => positionOf(bumped, name)[1]),
    [0.1, 0.07],
    1e-4,
  );
});

test("a locked foot stays until its event ends, and is back a quarter of a second later", () => {
  const options = {
    clip: "sway",
    events: [{ name: "leftFootLock", time: 0.2, end: 0.6 }],
    attributes: { legBlendSpeed: 10 },
  };
  const hero = standing(() => 0, options);
  const along = () => ["leftFoot", "rightFoot"].map((name) => positionOf(hero, name)[2]);
  // The update that ends at 0.25 s is the first in the range, and the one that ends at 0.65 s the first after it.
  after(hero, 0.6, 0.05);
  expectNear(along(), [0.05, 0.12], 0.003);
  after(hero, 0.1, 0.05);
  expectNear(along(), [0.14 + 0.6 * (0.05 - 0.14), 0.14], 0.003);
  after(hero, 0.15, 0.05);
  expectNear(along(), [0.17, 0.17], 1e-4);
  const unlocked = after(
    standing(() => 0, { ...options, inputs: { lockFeet: false } }),
    0.6,
    0.05,
  );
  expectNear(positionOf(unlocked, "leftFoot")[2], 0.12);
});

test("heights are in metres and grow with the placement, for a file in centimetres with +Z up", () => {
  const lying = about([1, 0, 0], 90);
  const joints = biped.joints.map(({ name, parent, bind }) => [
    name,
    { ...bind, parent: biped.joints[parent]?.name ?? "armature" },
  ]);
  const rig = makeRig({ armature: { r: lying, s: [100, 100, 100] }, ...Object.fromEntries(joints) });
  const out = node("footplant-ik", { ...legJoints, heightOffset: 0.01 }, { pose: "bind.pose" });
  const hero = playControlled(rig, { out }, { scale: 0.01, up: "+z" });
  const placement = { t: [0, 5, 0], r: about([0, 1, 0], 180), s: 2 };
  hero.place(placement.t, placement.r, placement.s);
  hero.ground = groundOf({ height: split(5.3, 4.3) });
  after(hero, 2);
  const [thigh, knee, foot] = ["Thigh", "Knee", "Foot"].map((part) => worldPosition(hero, `left${part}`, placement));
  expectNear([foot[1], worldPosition(hero, "rightFoot", placement)[1]], [4.3 + 0.22, 5.3 + 0.22], 1e-4);
  expectNear(apart(thigh, knee), 2 * Math.hypot(0.43, 0.08));
  expect(minus(knee, thigh)[2]).toBeLessThan(0);
});

test.each([
  [{ hip: "leftKnee" }, ["leftFoot", "rightFoot"]],
  [{ rightToe: "leftToe" }, ["rightToe"]],
])("joints that make no leg are flagged: %o", (joints, flagged) => {
  const { diagnostics } = playTolerantly(biped, {
    clip: motion("stand"),
    out: node("footplant-ik", { ...legJoints, ...joints }, { pose: "clip.pose" }),
  });
  expect(diagnostics.map(({ code, path }) => [code, path.at(-1)])).toEqual(flagged.map((key) => ["bad-chain", key]));
});

test("its guides are each leg's goal, joints and rays, in world space", () => {
  const hero = standing((x) => (x > 3 ? 2.2 : -9));
  hero.place([3, 2, 0]);
  const [goal, chain, ankle, toe, , , missed] = inspectNode(after(hero, 2), "out").guides;
  expectNear([...goal.at, ...chain.points[0], ...chain.points[2]], [3.1, 2.3, 0, 3.1, 2.95, 0, 3.1, 2.3, 0]);
  expectNear([...ankle.from, ...ankle.to, ...ankle.hit.normal], [3.1, 3, 0, 3.1, 1.1, 0, 0, 1, 0]);
  expectNear(toe.hit.point, [3.1, 2.2, 0.15]);
  expect(missed).toMatchObject({ kind: "ray", hit: undefined });
});

test("going down stairs, the hip never falls by more than a third of a stair in a frame", () => {
  const down = walks.find(({ name }) => name === "down stairs");
  expect(walkOver(down, mannequin).hipFall).toBeLessThan(0.05);
});

test.each([
  [0.15, 30],
  [-0.15, 30],
  [0.15, 144],
])("a standing foot that slides over an edge of %d m eases to it, at %d updates a second", (riser, rate) => {
  const hero = after(
    standing((x) => (x > 0.15 ? riser : 0)),
    2,
  );
  const heights = Array.from({ length: rate }, (_, frame) => {
    hero.place([(0.1 * frame) / rate, 0, 0]);
    return rises(after(hero, 1 / rate, 1 / rate))[1];
  });
  const fastest = Math.max(...heights.slice(1).map((height, frame) => rate * Math.abs(height - heights[frame])));
  // It closes on its new height at twice the rate of the leg's easing, which is 8 sixtieths in a sixtieth of a second.
  expect(fastest).toBeLessThan(0.15 * -120 * Math.log(1 - 8 / 60));
  expectNear(heights.at(-1), riser, 0.005);
});

describe("a character that is placed tilted", () => {
  /** The ground is the plane through a point, with the up of a rotation as its normal. */
  function planeOf(t, r, raised = 0) {
    const normal = turn(r, [0, 1, 0]);
    const height = (x, z) => t[1] + raised - (normal[0] * (x - t[0]) + normal[2] * (z - t[2])) / normal[1];
    return groundOf({ height, normal });
  }
  const anyTilt = fc
    .tuple(between(0, 360), between(0, 50), between(0, 360))
    .map(([way, degrees, heading]) =>
      product(about(turn(about([0, 1, 0], way), [1, 0, 0]), degrees), about([0, 1, 0], heading)),
    );
  const planting = (rig, joints, pose, settings?) =>
    playControlled(rig, { pose, out: node("footplant-ik", joints, { pose: "pose.pose" }) }, settings);

  test("to match a slope gets no correction, with legs as far from its origin as a horse's", () => {
    const isUnchanged = (r, ahead, scale) => {
      const rig = rigWithAxes(legRows({ ahead }));
      const hero = planting(rig, legJoints, node("bind-pose", {}));
      hero.place([3, 2, 1], r, scale);
      hero.ground = planeOf([3, 2, 1], r);
      expectNear(
        after(hero, 1, 0.1).localPose(),
        playControlled(rig, { out: node("bind-pose", {}) }).localPose(),
        1e-4,
      );
    };
    fc.assert(fc.property(anyTilt, between(-1.2, 1.2), between(0.5, 2), isUnchanged), { ...SEEDED, numRuns: 60 });
  });

  test("walks along that slope as it walks on level ground", () => {
    const walksAlike = (tilt) => {
      const heroes = [[0, 0, 0, 1], tilt].map((r) => {
        const hero = planting(mannequin.rig, mannequin.joints, motion("Walk"), mannequin.settings);
        hero.ground = planeOf([0, 0, 0], r);
        return { hero, r };
      });
      for (let frame = 1; frame <= 90; frame++) {
        const [level, tilted] = heroes.map(({ hero, r }) => {
          hero.update(1 / 60);
          hero.place(turn(r, [0, 0, (mannequin.speed * frame) / 60]), r);
          return ["hips", "foot.L", "toe.R"].flatMap((name) => positionOf(hero, name));
        });
        expectNear(tilted, level, 0.002);
      }
    };
    fc.assert(fc.property(anyTilt, walksAlike), { ...SEEDED, numRuns: 10 });
  });

  test("still steps onto what stands out of the slope", () => {
    const placement = { t: [0, 0, 0], r: about([1, 0, 0], -20), s: 1 };
    const hero = planting(rigWithAxes(legRows({ ahead: 1 })), legJoints, node("bind-pose", {}));
    hero.place(placement.t, placement.r);
    hero.ground = planeOf(placement.t, placement.r, 0.1);
    const foot = worldPosition(after(hero, 2), "leftFoot", placement);
    expectNear(minus(foot, turn(placement.r, [0.1, 0.1, 1])), [0, 0.1, 0], 1e-4);
  });

  test("over level ground stands on that", () => {
    const placement = { t: [0, 0, 0], r: about([0, 0, 1], 15), s: 1 };
    const hero = standing(() => 0);
    hero.place(placement.t, placement.r);
    after(hero, 2);
    const heights = ["leftFoot", "rightFoot", "leftToe"].map((name) => worldPosition(hero, name, placement)[1]);
    expectNear(heights, [0.1, 0.1, 0.02], 0.002);
  });

  test("as on a wall keeps its animation", () => {
    const hero = standing(() => -0.2);
    hero.place([0, 0, 0], about([0, 0, 1], 80));
    expectNear(rises(after(hero, 1)), [0, 0, 0]);
  });
});
