import { about } from "../../testing/pose-model.ts";
import { makeRig, ramp } from "../../testing/rigs.ts";

/** In millimetres, at 3 cm along each axis of each joint. */
function errorBetween(heroes) {
  const [a, b] = heroes.map((hero) => hero.modelMatrices());
  let worst = 0;
  for (let joint = 0; joint < a.length; joint += 16) {
    for (let axis = joint; axis < joint + 12; axis += 4) {
      const along = 0.03 / Math.hypot(...a.subarray(axis, axis + 3));
      const gap = (side) =>
        [0, 1, 2].map(
          (part) => a[joint + 12 + part] - b[joint + 12 + part] + side * along * (a[axis + part] - b[axis + part]),
        );
      worst = Math.max(worst, Math.hypot(...gap(1)), Math.hypot(...gap(-1)));
    }
  }
  return 1000 * worst;
}

export function worstOver(heroes, seconds, dt = 1 / 47) {
  let worst = 0;
  for (let time = 0; time < seconds; time += dt) {
    for (const hero of heroes) hero.update(dt);
    worst = Math.max(worst, errorBetween(heroes));
  }
  return worst;
}

const spin = Array.from({ length: 9 }, (_, key) => [key / 8, about([0.6, 0.8, 0], 135 * key)]);
const tangent = [0, 3, 0];
/** It has every kind of track. A frozen file was packed from it, so it must not change. */
export const odd = makeRig(
  { root: {}, arm: { parent: "root", t: [0, 1, 0] }, hand: { parent: "arm", t: [0.5, 0, 0] } },
  {
    all: {
      "root.r": spin,
      "arm.t": {
        interpolation: "step",
        keys: [
          [0, [0, 1, 0]],
          [0.4, [0, 2, 0]],
          [1, [1, 1, 0]],
        ],
      },
      "arm.s": [
        [0, [1, 1, 1]],
        [0.33, [2, 0.5, 1]],
        [1, [1, 1, 1]],
      ],
      "hand.t": {
        interpolation: "cubic",
        keys: [
          [0, tangent, [0.5, 0, 0], tangent],
          [1, tangent, [0, 0, 1], tangent],
        ],
      },
      "face.morph": ramp(1, 0.1, 0.9),
    },
  },
);
