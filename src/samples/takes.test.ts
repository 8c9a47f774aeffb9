import { readFileSync } from "node:fs";
import * as validator from "gltf-validator";
import { MathUtils, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { buildTakes } from "./mannequin-takes.ts";
import { DANCE_CARDS } from "./takes/dance-cards.ts";
import { readModel } from "./testing/model.ts";

const sample = (name) => readFileSync(new URL(`../../public/samples/${name}.glb`, import.meta.url));
const committed = sample("mannequin-takes");
const mannequin = await readModel(sample("mannequin"));
const takes = await readModel(committed);

/** The poses at a clip's keys. */
function posesOf(model, clip) {
  const tracks = model.channels(clip);
  return Array.from({ length: Math.max(...tracks.map(({ times }) => times.length)) }, (_, key) => ({
    ...mannequin.restPose,
    ...Object.fromEntries(tracks.map(({ target, values }) => [target, values[key] ?? values[0]])),
  }));
}

/** In degrees, the most that a joint's turn in one frame differs from its turn in the frame before. */
function sharpestChange(poses, joint) {
  const rotations = poses.map((pose) => new Quaternion(...pose[`${joint}/rotation`]).normalize());
  const turns = rotations.slice(1).map((next, key) => rotations[key].clone().invert().multiply(next));
  return MathUtils.radToDeg(Math.max(...turns.slice(1).map((next, key) => next.angleTo(turns[key]))));
}

const headingOf = ({ x, z }) => MathUtils.radToDeg(Math.atan2(x, z));
const degreesApart = (a, b) => Math.abs(MathUtils.euclideanModulo(a - b + 180, 360) - 180);

test("the file is the one committed, is valid, and keeps to its budget", async () => {
  expect(committed.equals(await buildTakes()), "Run `npm run samples` and commit the result.").toBe(true);
  const { numErrors, numWarnings } = (await validator.validateBytes(committed)).issues;
  expect({ numErrors, numWarnings }).toEqual({ numErrors: 0, numWarnings: 0 });
  expect(committed.length).toBeLessThan(1_500_000);
});

test("Stand is a loop", () => {
  const poses = posesOf(takes, "Stand");
  expect(poses.at(-1)).toEqual(poses[0]);
});

describe.each(Object.entries(DANCE_CARDS))("%s", (name, card) => {
  const poses = posesOf(takes, name);
  const worlds = poses.map(mannequin.worldMatrices);
  const trail = (joint, ...point) => worlds.map((world) => new Vector3(...point).applyMatrix4(world.get(joint)));
  // The ends of the flat part of the sole, and the joint between them on which the foot rolls.
  const soles = ["L", "R"].map((side) => ({
    heel: trail(`foot.${side}`, 0, -0.085, -0.05),
    ball: trail(`toe.${side}`, 0, -0.024, 0),
    tip: trail(`toe.${side}`, 0, -0.024, 0.05),
  }));

  test("keeps its soles out of the floor, and still while they are on it", () => {
    for (const points of soles.flatMap(Object.values)) {
      expect(Math.min(...points.map(({ y }) => y))).toBeGreaterThan(-0.003);
    }
    for (const points of soles.flatMap(({ heel, tip }) => [heel, tip])) {
      const isDown = (key) => Math.abs(points[key].y) < 0.0003;
      const slips = points
        .slice(1)
        .flatMap((next, key) => (isDown(key) && isDown(key + 1) ? next.distanceTo(points[key]) : []));
      expect(slips.length).toBeGreaterThan(poses.length / 20);
      expect(Math.max(...slips)).toBeLessThan(0.001);
    }
  });

  test("keeps its legs apart", () => {
    for (const joint of ["shin", "foot", "toe"]) {
      const [left, right] = [trail(`${joint}.L`), trail(`${joint}.R`)];
      expect(Math.min(...left.map((point, key) => point.distanceTo(right[key]))), joint).toBeGreaterThan(0.09);
    }
  });

  test("has no pop: no joint is jolted half as much again as a knee in Run, nor the hips by more than 1.5 g", () => {
    const limit = 1.5 * sharpestChange(posesOf(mannequin, "Run"), "shin.L");
    for (const joint of worlds[0].keys()) {
      expect(sharpestChange(poses, joint), joint).toBeLessThan(
        /^(thigh|shin|foot|toe)/.test(joint) ? limit : limit / 4,
      );
    }
    const hips = trail("hips");
    const jolts = hips.slice(2).map((next, key) =>
      next
        .clone()
        .add(hips[key])
        .addScaledVector(hips[key + 1], -2)
        .length(),
    );
    expect(Math.max(...jolts) * 30 ** 2).toBeLessThan(1.5 * 9.81);
  });

  test("ends each cue at its speed, and each straight one on its heading", () => {
    const roots = trail("root");
    const fronts = trail("root", 0, 0, 1);
    let [key, heading] = [0, 0];
    for (const { seconds, speed, turn = 0, turnRate = 0 } of card) {
      key += Math.round(seconds * 30);
      heading += turn + turnRate * seconds;
      const velocity = roots[key]
        .clone()
        .sub(roots[key - 1])
        .multiplyScalar(30);
      expect(Math.abs(velocity.length() - speed), `speed at key ${key}`).toBeLessThan(0.02 + 0.1 * speed);
      if (turnRate !== 0) continue;
      const front = fronts[key].clone().sub(roots[key]);
      for (const direction of speed > 0 ? [front, velocity] : [front]) {
        expect(degreesApart(headingOf(direction), heading), `heading at key ${key}`).toBeLessThan(3);
      }
    }
  });
});
