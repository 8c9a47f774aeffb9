import { Vector3 } from "three";
import { headParts } from "../../body/head.ts";
import { trunkParts } from "../../body/trunk.ts";
import { VAULT_BOX } from "../../facts.ts";
import { curve, type Key } from "../../motion/curves.ts";
import { type Move, stepTo } from "../../motion/move.ts";
import { armJoints } from "../../motion/arm.ts";
import { placeHand } from "../../motion/sword-arm.ts";
import { BLANK_FACE, type Pose } from "../../pose.ts";
import { JOINTS, turn } from "../../skeleton.ts";
import { ONE_HANDED } from "./stances.ts";

const TRUNK_AND_HEAD = [...trunkParts(), ...headParts(BLANK_FACE)];

/** The height of the lowest point of the trunk and the head. */
function lowestPoint(pose: Pose): number {
  const skinning = new Map(JOINTS.map(({ name, position }) => [name, { position, matrix: pose.matrix(name) }]));
  const heights = TRUNK_AND_HEAD.flatMap(({ surface, skin }) =>
    surface.points.map((point) =>
      skin(point).reduce((sum, [name, weight]) => {
        const joint = skinning.get(name);
        return joint ? sum + weight * point.clone().sub(joint.position).applyMatrix4(joint.matrix).y : sum;
      }, 0),
    ),
  );
  return Math.min(...heights);
}

// biome-ignore format: a row of keys
const ON_THE_FLOOR: readonly Key[] = [[0.24, 0], [0.34, 1], [0.58, 1], [0.68, 0]];
// The sword lies along the axis of the roll, where it cannot meet the floor.
// biome-ignore format: a row per key
const CURLED = { hips: [0, 0, 0], chest: [58, 0, 0], head: [108, 14, 0], cut: [90, 74, 94, 0.44], free: [62, 14, -40, 112] } as const;

/** A dive over the shoulders, which comes up in guard. */
export const ROLL: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.13, { at: [0.01, -0.26, 0.17], whole: [22, 0], hips: [10, -12, 0], chest: [28, -6, 0], head: [8, 0, 0], cut: [50, 10, 76, 0.42], free: [44, 20, -24, 70] }],
    [0.26, { ...CURLED, at: [0.01, -0.22, 0.66], whole: [84, 0], chest: [36, 0, 0], head: [58, 6, 0], cut: [86, 70, 94, 0.45], free: [56, 22, -44, 84], tuck: [40, 50, 14, 50] }],
    [0.38, { ...CURLED, at: [0, -0.38, 1.16], whole: [152, 0], tuck: [72, 76, 52, 80] }],
    [0.5, { ...CURLED, at: [0, -0.72, 1.74], whole: [238, 0], tuck: [104, 104, 98, 122] }],
    [0.61, { ...CURLED, at: [0, -0.8, 2.06], whole: [310, 0], head: [88, 6, 0], tuck: [118, 104, 118, 132] }],
    [0.73, { at: [-0.02, -0.58, 2.32], whole: [360, 0], hips: [22, -8, 0], chest: [52, -4, 0], head: [34, 0, 0], cut: [50, -22, 68, 0.43], free: [62, 22, -14, 60], tuck: [140, 112, 130, 140] }],
    [0.88, { at: [-0.01, -0.27, 2.56], whole: [360, 0], hips: [20, -18, 0], chest: [28, -10, 0], head: [8, 0, 0], cut: [14, -52, 44, 0.44], free: [24, 26, -14, 76] }],
    [1.2, { at: [-0.01, -0.1, 2.6], whole: [360, 0] }],
  ],
  steps: {
    L: [stepTo("L", 2.6, 0.2, 0.76, { height: 0.3, tucked: true })],
    R: [stepTo("R", 2.6, 0.15, 0.71, { height: 0.3, tucked: true })],
  },
  // biome-ignore format: a row of keys
  travel: [[0, 0], [0.13, 0.17], [0.26, 0.66], [0.5, 1.74], [0.73, 2.35], [0.9, 2.6]],
  adjust(pose, time) {
    const weight = curve(ON_THE_FLOOR, time);
    if (weight > 0) pose.hipsPosition.y -= weight * lowestPoint(pose);
  },
};

// biome-ignore format: a row of keys
const ON_THE_BOX: readonly Key[] = [[0.45, 0], [0.66, 1], [0.78, 1], [1, 0]];
const WRIST_ON_BOX = new Vector3(0.36, VAULT_BOX.height + 0.055, VAULT_BOX.near + 0.1);
/** Palm down, with the fingers forward and a little outward. */
const FLAT_HAND = turn(0, 55, 0)
  .multiply(turn(-76, 0, 0))
  .multiply(turn(0, -90, 0));

/** Skips to its mark, and swings its legs over the box with the left hand on top. A warp fits the skip to the mark. */
export const VAULT: Move = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.15, { at: [0.02, -0.16, 0.2], hips: [18, -12, 0], chest: [24, -10, 0], cut: [-14, -84, 24, 0.44], free: [30, 18, -12, 80], tuck: [0, 100, 0, 0] }],
    [0.29, { at: [0, -0.05, 0.6], hips: [12, 2, 0], chest: [16, -8, 0], cut: [-22, -96, 18, 0.45], free: [36, 16, -10, 76], tuck: [4, 100, 0, 0] }],
    [0.44, { at: [-0.04, -0.16, 1.02], hips: [18, 0, 0], chest: [26, 0, 0], head: [12, 0, 0], cut: [-30, -76, 36, 0.45], free: [54, 16, -6, 72], tuck: [50, 100, 10, 60] }],
    [0.56, { at: [-0.08, 0.05, 1.33], hips: [22, 0, -16], chest: [42, -8, -12], head: [16, 0, -4], cut: [56, 26, 84, 0.44], free: [92, 18, 0, 44], tuck: [84, 124, 24, 70] }],
    [0.68, { at: [-0.18, 0.3, 1.74], hips: [12, 0, -76], chest: [44, -6, -44], head: [18, 0, -14], cut: [58, 66, 100, 0.46], free: [40, 30, 0, 14], tuck: [88, 112, 74, 120] }],
    [0.8, { at: [-0.19, 0.3, 2.16], hips: [-18, 6, -70], chest: [8, 0, -50], head: [10, 0, -16], cut: [58, 74, 98, 0.47], free: [0, 40, 0, 14], tuck: [74, 56, 80, 96] }],
    [0.94, { at: [-0.11, 0.16, 2.66], hips: [-14, 0, -22], chest: [0, 0, -16], head: [14, 0, -4], cut: [64, 44, 78, 0.47], free: [-22, 52, 0, 30], tuck: [62, 44, 44, 62] }],
    [1.08, { at: [-0.03, -0.14, 3.08], hips: [12, -12, -2], chest: [18, -8, 0], head: [12, 0, 0], cut: [34, -18, 54, 0.45], free: [6, 44, -6, 48], tuck: [84, 60, 60, 90] }],
    [1.21, { at: [0, -0.29, 3.29], hips: [22, -20, 0], chest: [32, -12, 0], head: [12, 0, 0], cut: [6, -54, 28, 0.45], free: [26, 30, -14, 70] }],
    [1.6, { at: [-0.01, -0.1, 3.3] }],
  ],
  steps: {
    L: [stepTo("L", 3.3, 0.17, 1.1, { height: 0.3, tucked: true })],
    R: [
      { lift: 0.07, land: 0.37, to: [-0.09, 1, 8], height: 0.2 },
      stepTo("R", 3.3, 0.49, 1.07, { height: 0.4, tucked: true }),
    ],
  },
  // biome-ignore format: a row of keys
  travel: [[0, 0], [0.15, 0.18], [11 / 30, VAULT_BOX.mark], [0.8, 2.16], [1.08, 3.08], [1.27, 3.3]],
  adjust(pose, time) {
    const weight = curve(ON_THE_BOX, time);
    // The hand comes down on the box from above.
    const wrist = WRIST_ON_BOX.clone().sub(pose.rootPosition);
    wrist.y += 0.45 * (1 - weight);
    pose.partly(weight, armJoints("L"), () => {
      placeHand(pose, "L", wrist, FLAT_HAND, new Vector3(-0.2, 0, -1));
      pose.grip("L", 0);
    });
  },
};
