import { Line3, MathUtils, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { height } from "./testing/contact.ts";
import { elements } from "./testing/model.ts";
import { bodyPoints, channels, file, player, primitives, restPose, worldMatrices } from "./testing/player.ts";

const SIDES = ["L", "R"];
const ROTATIONS = Object.keys(restPose).filter((name) => name.endsWith("rotation"));
const JOINTS = file.listSkins()[0].listJoints();
/** For each vertex, the first joint that moves it. */
const OWNERS = primitives.flatMap((primitive) =>
  elements(primitive.getAttribute("JOINTS_0")).map(([joint]) => JOINTS[joint].getName()),
);
/** Dempster's shares of a body's mass, each taken to lie halfway between two joints. */
const MASSES = [
  [0.081, "head", "head"],
  [0.497, "hips", "neck"],
  ...SIDES.flatMap((side) => [
    [0.028, `upperArm.${side}`, `forearm.${side}`],
    [0.022, `forearm.${side}`, `fingers.${side}`],
    [0.1, `thigh.${side}`, `shin.${side}`],
    [0.061, `shin.${side}`, `foot.${side}`],
  ]),
];

const degrees = MathUtils.radToDeg;
const place = (world, joint) => new Vector3().setFromMatrixPosition(world.get(joint));
const axis = (world, joint, ...local) => new Vector3(...local).transformDirection(world.get(joint));
const rotation = (pose, target) => new Quaternion(...pose[target]).normalize();

function expectAtMost(values, limit, what) {
  const most = Math.max(...values);
  expect.soft(most, `${what}, at key ${values.indexOf(most)}`).toBeLessThan(limit);
}

describe.each([
  { clip: "GetUpFaceUp", faceY: 1, headZ: -1 },
  { clip: "GetUpFaceDown", faceY: -1, headZ: 1 },
])("$clip", ({ clip, faceY, headZ }) => {
  const [poseAt, steps] = [player(clip), channels(clip)[0].times.length - 1];
  const poses = Array.from({ length: steps + 1 }, (_, key) => poseAt(Math.min(key / steps, 1 - 1e-9)));
  const worlds = poses.map(worldMatrices);
  const skins = poses.map(bodyPoints);
  const partOf = (skin, pattern) => skin.filter((_, vertex) => pattern.test(OWNERS[vertex]));

  test("starts lying along Z, with the hips over the origin and every part on the floor", () => {
    const [start] = worlds;
    expect(place(start, "root").length()).toBeLessThan(1e-4);
    expect(place(start, "hips").setY(0).length()).toBeLessThan(0.005);
    expect(axis(start, "hips", 0, 0, 1).y).toBeCloseTo(faceY, 3);
    expect(axis(start, "hips", 0, 1, 0).z).toBeCloseTo(headZ, 3);
    for (const part of [/hips/, /chest/i, /head/, /hand.L/, /hand.R/, /(foot|toe).L/, /(foot|toe).R/]) {
      expect.soft(height(partOf(skins[0], part)), String(part)).toBeLessThan(0.02);
    }
  });

  test("ends in Idle's first pose, over a root that has stayed level and has not turned", () => {
    const [end, idle] = [poses.at(-1), player("Idle")(0)];
    for (const target of ROTATIONS) {
      expect(degrees(rotation(end, target).angleTo(rotation(idle, target))), target).toBeLessThan(0.01);
    }
    expect(end["hips/translation"]).toEqual(idle["hips/translation"].map((value) => expect.closeTo(value, 4)));
    expect(poses.map((pose) => pose["root/translation"][1])).toEqual(poses.map(() => 0));
    expect(channels(clip).map(({ target }) => target)).not.toContain("root/rotation");
  });

  test("stays above the floor", () => {
    expectAtMost(
      skins.map((skin) => -height(skin)),
      0.006,
      "depth",
    );
  });

  test.each(["hand", "shin", "foot", "toe"])("slides no %s by 1 cm while it is down", (part) => {
    for (const joint of SIDES.map((side) => `${part}.${side}`)) {
      const trail = skins.map((skin) => skin.filter((_, vertex) => OWNERS[vertex] === joint));
      // A knee is a ball, which turns on its spot, so it is judged by its centre.
      const spots = part === "shin" ? worlds.map((world) => [place(world, joint)]) : trail;
      let drift = 0;
      const drifts = trail.map((points, key) => {
        const isDown = key > 0 && Math.max(height(points), height(trail[key - 1])) < 0.006;
        const moves = isDown
          ? spots[key].map((spot, at) =>
              spot
                .clone()
                .sub(spots[key - 1][at])
                .setY(0)
                .length(),
            )
          : [];
        return (drift = isDown ? drift + Math.min(...moves) : 0);
      });
      expectAtMost(drifts, 0.01, joint);
    }
  });

  // A body that is speeding up or slowing down may be a little outside, as it is in a step.
  test("keeps its centre of mass within 10 cm of what is on the floor", () => {
    const ways = Array.from({ length: 24 }, (_, way) =>
      new Vector3().setFromCylindricalCoords(1, (way * Math.PI) / 12, 0),
    );
    const overhangs = worlds.map((world, key) => {
      const centre = new Vector3();
      for (const [share, from, to] of MASSES)
        centre.addScaledVector(place(world, from).add(place(world, to)), share / 2);
      const supports = skins[key].filter(({ y }) => y < 0.015);
      return Math.max(...ways.map((way) => centre.dot(way) - Math.max(...supports.map((point) => point.dot(way)))));
    });
    expectAtMost(overhangs, 0.1, "overhang");
  });

  test("bends knees and elbows the right way, and no wrist past a right angle", () => {
    for (const side of SIDES) {
      for (const [upper, lower, forward] of [
        ["thigh", "shin", -1],
        ["upperArm", "forearm", 1],
      ]) {
        const bends = worlds.map((world) => {
          const bone = axis(world, `${lower}.${side}`, 0, -1, 0);
          const [along, ahead] = [
            axis(world, `${upper}.${side}`, 0, -1, 0),
            axis(world, `${upper}.${side}`, 0, 0, forward),
          ];
          return degrees(Math.atan2(bone.dot(ahead), bone.dot(along)));
        });
        expect.soft(Math.min(...bends), `${lower}.${side}`).toBeGreaterThan(4);
        expectAtMost(bends, 155, `${lower}.${side}`);
      }
      const wrists = worlds.map((world) =>
        degrees(axis(world, `forearm.${side}`, 0, 1, 0).angleTo(axis(world, `hand.${side}`, 0, 1, 0))),
      );
      expectAtMost(wrists, 90, `wrist ${side}`);
    }
  });

  test("passes no forearm or shin through a leg", () => {
    const bone = (world, from, to, side) => new Line3(place(world, `${from}.${side}`), place(world, `${to}.${side}`));
    const depths = worlds.map((world) => {
      const [arms, thighs, shins] = [
        ["forearm", "hand"],
        ["thigh", "shin"],
        ["shin", "foot"],
      ].map(([from, to]) => SIDES.map((side) => bone(world, from, to, side)));
      const pairs = [shins, ...arms.flatMap((arm) => [...thighs, ...shins].map((leg) => [arm, leg]))];
      // A forearm is about 3 cm in radius, and a knee 5 cm.
      return 0.08 - Math.sqrt(Math.min(...pairs.map(([one, other]) => one.distanceSqToLine3(other))));
    });
    expectAtMost(depths, 0, "depth");
  });

  // A pop is a joint whose turn between two keys differs much from its turn between the two before.
  test("pops no joint", () => {
    for (const target of ROTATIONS) {
      const rotations = poses.map((pose) => rotation(pose, target));
      const turns = rotations.slice(1).map((next, key) => rotations[key].clone().invert().multiply(next));
      const jerks = turns.slice(1).map((next, key) => degrees(next.angleTo(turns[key])));
      expectAtMost(jerks, 12, target);
    }
  });
});
