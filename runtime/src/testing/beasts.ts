import { plus, rigAt } from "./controllers.ts";
import { about } from "./pose-model.ts";

/** From the top of a left leg down to its foot, for a body that is 0.5 m up. */
const shapes = {
  "two bones": [
    [0, 0.5, 0],
    [0, 0.28, 0.08],
    [0, 0.05, 0],
  ],
  "straight bones": [
    [0, 0.5, 0],
    [0, 0.27, 0],
    [0, 0.05, 0],
  ],
  "twist joints": [
    [0, 0.5, 0],
    [0, 0.39, 0.04],
    [0, 0.28, 0.08],
    [0, 0.165, 0.04],
    [0, 0.05, 0],
  ],
  "a hock": [
    [0, 0.5, 0],
    [0, 0.34, 0.07],
    [0, 0.18, -0.09],
    [0, 0.03, -0.04],
  ],
  "four sprawling bones": [
    [0, 0.5, 0],
    [0.2, 0.7, 0],
    [0.5, 0.65, 0],
    [0.7, 0.35, 0],
    [0.75, 0, 0],
  ],
};
export const legShapes = Object.keys(shapes);

/**
 * An animal, with the attributes of its Ground Legs. Its joints are "root", "body", "head", and for example "0L-0" down
 * to "0L-foot". In "paw" it swings its first leg forward and back, and in "stand" it is still.
 */
export function beast({ pairs = 2, shape = "two bones", hasControls = false, origin = 0 } = {}) {
  const at = (position) => plus(position, [0, -origin, 0]);
  const joints = [
    { name: "root", position: [0, 0, 0] },
    { name: "body", parent: "root", position: at([0, 0.55, -0.1]) },
    { name: "head", parent: "body", position: at([0, 0.7, 0.6]) },
  ];
  const legs = [];
  for (let pair = 0; pair < pairs; pair++) {
    for (const [side, sign] of Object.entries({ L: 1, R: -1 })) {
      const along = pairs === 1 ? 0 : 0.4 - (0.8 * pair) / (pairs - 1);
      const names = shapes[shape].map((_, index, all) => `${pair}${side}-${index < all.length - 1 ? index : "foot"}`);
      for (const [index, [x, y, z]] of shapes[shape].entries()) {
        const parent = hasControls && index === names.length - 1 ? "root" : (names[index - 1] ?? "body");
        joints.push({ name: names[index], parent, position: at([sign * (0.15 + x), y, along + z]) });
      }
      legs.push({ top: names[0], foot: names.at(-1) });
    }
  }
  const swing = (...degrees) => ({ "0L-0.r": degrees.map((each, key) => [key / 2, about([1, 0, 0], each)]) });
  return { rig: rigAt(joints, { paw: swing(0, -50, 0), stand: swing(0, 0) }), attributes: { body: "body", legs } };
}
