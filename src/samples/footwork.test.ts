import { MathUtils, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { AIMS, GAITS, JUMP } from "./facts.ts";
import { height, lowest, slide } from "./testing/contact.ts";
import { blend, channels, footPoints, player, worldMatrices } from "./testing/player.ts";

const SIDES = [
  ["L", "left", 0],
  ["R", "right", 0.5],
];

/** One foot's vertices between two phases, at several instants for every key. */
function footTrail(poseAt, side, from, to) {
  const steps = Math.ceil((to - from) * 200);
  return Array.from({ length: steps + 1 }, (_, step) => footPoints(poseAt(from + ((to - from) * step) / steps), side));
}

describe.each(Object.entries(GAITS))("%s", (clip, facts) => {
  const poseAt = player(clip);

  test("travels on the root, straight and level, at its stated speed", () => {
    const [root, ...others] = channels(clip).filter(({ target }) => target.startsWith("root/"));
    const heading = MathUtils.degToRad(facts.heading);
    expect(others).toEqual([]);
    expect(root.times.at(-1)).toBeCloseTo(facts.duration, 6);
    for (const [key, time] of root.times.entries()) {
      const expected = new Vector3(Math.sin(heading), 0, Math.cos(heading)).multiplyScalar(facts.speed * time);
      expect(expected.distanceTo(new Vector3(...root.values[key]))).toBeLessThan(1e-5);
    }
  });

  describe.each(SIDES)("foot %s", (side, name, touchdown) => {
    const stance = footTrail(poseAt, side, touchdown, touchdown + facts.stance);

    test(`lands at phase ${touchdown}, as stated`, () => {
      expect(facts[name].down / facts.duration).toBeCloseTo(touchdown, 9);
      expect(facts[name].up / facts.duration).toBeCloseTo((touchdown + facts.stance) % 1, 9);
      const [landing] = stance;
      const ankle = new Vector3().setFromMatrixPosition(worldMatrices(poseAt(touchdown)).get(`foot.${side}`));
      const isOnHeel = landing[lowest(landing)].z < ankle.z;
      expect(isOnHeel, "on the heel going forward, else the toes").toBe(Math.abs(facts.heading) < 90);
    });

    test("stays within 5 mm of the floor and slides under 1 cm while planted", () => {
      expect(Math.max(...stance.map((points) => Math.abs(height(points))))).toBeLessThan(0.005);
      expect(slide(stance)).toBeLessThan(0.01);
    });

    test("clears the floor while it swings", () => {
      const oneKey = 1 / 30 / facts.duration;
      const swing = footTrail(poseAt, side, touchdown + facts.stance + oneKey, touchdown + 1 - oneKey);
      expect(Math.min(...swing.map(height))).toBeGreaterThan(0.002);
    });

    test("has a knee that never locks, and that nearly straightens unless it crouches", () => {
      const { values } = channels(clip).find(({ target }) => target === `shin.${side}/rotation`);
      const straightest = Math.min(...values.map(([x, , , w]) => MathUtils.radToDeg(2 * Math.atan2(x, w))));
      expect(straightest).toBeGreaterThan(4);
      expect(straightest < 20).toBe(clip !== "CrouchWalk");
    });
  });
});

test.each(SIDES)("foot %s stays put as Jump pushes off and as Land absorbs, and flies in between", (side) => {
  for (const trail of [
    footTrail(player("Jump"), side, 0, JUMP.takeOff / JUMP.duration),
    footTrail(player("Land"), side, 0, 1),
  ]) {
    expect(slide(trail)).toBeLessThan(0.01);
    expect(Math.max(...trail.map((points) => Math.abs(height(points))))).toBeLessThan(0.01);
  }
  expect(height(footPoints(player("Jump")(2 / 3), side))).toBeGreaterThan(0.3);
});

test("Run has both feet in the air between steps", () => {
  const pose = player("Run")((GAITS.Run.stance + 0.5) / 2);
  for (const [side] of SIDES) expect(height(footPoints(pose, side))).toBeGreaterThan(0.05);
});

test.each(["Idle", "Wave", "Lean", "Crouch", "Hit", ...Object.keys(AIMS)])(
  "%s keeps both soles still on the floor",
  (clip) => {
    for (const [side] of SIDES) {
      const trail = footTrail(player(clip), side, 0, 1);
      expect(Math.max(...trail.map((points) => Math.abs(height(points))))).toBeLessThan(0.001);
      expect(slide(trail)).toBeLessThan(0.001);
    }
  },
);

describe.each([0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])(
  "Walk blended with Run at %f",
  (weight) => {
    const [walk, run] = [player("Walk"), player("Run")];
    const poseAt = (phase) => blend(walk(phase), run(phase), weight);

    test.each(SIDES)("foot %s slides under 3 cm while both clips have it down", (side, _, touchdown) => {
      expect(slide(footTrail(poseAt, side, touchdown, touchdown + GAITS.Run.stance))).toBeLessThan(0.03);
    });

    test.each(SIDES)(
      "foot %s slides under 3 cm for as long as Walk's stance keeps it on the floor",
      (side, _, touchdown) => {
        expect(slide(footTrail(poseAt, side, touchdown, touchdown + GAITS.Walk.stance), 0.005)).toBeLessThan(0.03);
      },
    );
  },
);

const COMPASS = Object.keys(GAITS)
  .filter((clip) => clip !== "Run" && clip !== "CrouchWalk")
  .toSorted((a, b) => GAITS[a].heading - GAITS[b].heading);
const NEIGHBOURS = COMPASS.map((clip, index) => [clip, COMPASS[(index + 1) % COMPASS.length]]);

/** The width of the clearest slab between the two feet. Only bodies that do not touch have one above 0. */
function gapBetweenFeet(pose) {
  const [left, right] = SIDES.map(([side]) => footPoints(pose, side));
  const gaps = Array.from({ length: 36 }, (_, step) => {
    const normal = new Vector3().setFromCylindricalCoords(1, (step * Math.PI) / 18, 0);
    const along = (points) => points.map((point) => point.dot(normal));
    return Math.min(...along(left)) - Math.max(...along(right));
  });
  return Math.max(...gaps);
}

test("the walks cover eight directions", () => {
  expect(COMPASS.map((clip) => GAITS[clip].heading)).toEqual([-135, -90, -45, 0, 45, 90, 135, 180]);
});

describe.each(NEIGHBOURS)("%s blended with %s", (from, to) => {
  const [first, second] = [player(from), player(to)];
  const blends = [0, 0.25, 0.5, 0.75].map((weight) => (phase) => blend(first(phase), second(phase), weight));

  test("keeps the feet 1 cm apart or more", () => {
    const poses = blends.flatMap((poseAt) => Array.from({ length: 48 }, (_, step) => poseAt(step / 48)));
    expect(Math.min(...poses.map(gapBetweenFeet))).toBeGreaterThan(0.01);
  });

  // A regression guard, not a target: blending joint rotations bends the path of a leg whose hips are turning.
  test.each(SIDES)("foot %s slides under 6 cm while both clips have it down", (side, _, touchdown) => {
    const liftOff = touchdown + Math.min(GAITS[from].stance, GAITS[to].stance);
    const slides = blends.map((poseAt) => slide(footTrail(poseAt, side, touchdown, liftOff)));
    expect(Math.max(...slides)).toBeLessThan(0.06);
  });
});
