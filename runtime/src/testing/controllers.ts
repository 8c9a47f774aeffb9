import fc from "fast-check";
import { controllers } from "../controllers.ts";
import { compile } from "../index.ts";
import { between, rotation } from "./arbitraries.ts";
import { documentOf, matrixOf, motion, positionOf } from "./graphs.ts";
import { about, turn, unit } from "./pose-model.ts";
import { held, makeRig, ramp } from "./rigs.ts";

export const node = (type, attributes, inputs = {}) => ({ type, attributes, inputs });
export const vectorParameter = (value = [0, 0, 0]) => ({ type: "vector3", default: value });

/** As `play`, with the controllers, and a Bind Pose node called "bind". */
export const playControlled = (rig, nodes, settings?) =>
  compile(documentOf({ bind: { type: "bind-pose" }, ...nodes }, settings), rig, {
    nodes: controllers,
  }).createInstance();

export const plus = (a, b) => a.map((part, axis) => part + b[axis]);
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const times = (a, factor) => a.map((part) => part * factor);
export const apart = (a, b) => Math.hypot(...minus(a, b));

export const AT_ORIGIN = { t: [0, 0, 0], r: [0, 0, 0, 1], s: 1 };
const toWorld = ({ t, r, s }, point) => plus(t, turn(r, times(point, s)));
/** From the kernels' matrices, which share no code with the controllers. */
export const worldPosition = (hero, name, placement = AT_ORIGIN) => toWorld(placement, positionOf(hero, name));
export const worldAxis = (hero, name, axis, { r } = AT_ORIGIN) =>
  turn(r, unit(matrixOf(hero, name).slice(4 * axis, 4 * axis + 3)));

/** Unturned joints from `{ name, parent, position }`, with positions in model space. */
export function rigAt(joints, animations?) {
  const positions = Object.fromEntries(joints.map(({ name, position }) => [name, position]));
  const local = ({ name, parent, position }) => [name, { parent, t: minus(position, positions[parent] ?? [0, 0, 0]) }];
  return makeRig(Object.fromEntries(joints.map(local)), animations);
}

export const anyDirection = rotation().map((r) => turn(r, [0, 0, 1]));
export const anyPlacement = fc.record({
  t: fc.tuple(between(-50, 50), between(-5, 5), between(-50, 50)),
  r: rotation(),
  s: between(0.5, 2),
});

/** Joints "j0", "j1" and so on, turned at random, under an armature that is turned, in any unit, and perhaps mirrored. */
export const anyChain = (least, most) =>
  fc
    .record({
      bones: fc.array(fc.tuple(anyDirection, between(0.1, 0.5), rotation()), { minLength: least, maxLength: most }),
      armature: rotation(),
      size: fc.constantFrom(1, 0.01),
      side: fc.constantFrom(1, -1),
      scale: fc.constantFrom(1, 0.01),
      up: fc.constantFrom("+y", "+z"),
      facing: fc.constantFrom("+z", "-x"),
    })
    .map(({ bones, armature, size, side, ...settings }) => {
      const joints = { armature: { r: armature, s: [side * size, size, size] } };
      for (const [index, [direction, length, r]] of bones.entries()) {
        const t = times(direction, length / size / settings.scale);
        joints[`j${index}`] = { parent: index > 0 ? `j${index - 1}` : "armature", t, r };
      }
      return { rig: makeRig(joints), names: bones.map((_, index) => `j${index}`), settings };
    });

export const lengthsOf = (points) => points.slice(1).map((point, index) => apart(point, points[index]));

export const legJoints = {
  hip: "hip",
  leftFoot: "leftFoot",
  leftToe: "leftToe",
  rightFoot: "rightFoot",
  rightToe: "rightToe",
};

/** Its right leg is taken to have three bones. */
const groundLegJoints = {
  body: "hip",
  legs: [
    { top: "leftThigh", foot: "leftFoot", toe: "leftToe" },
    { top: "rightThigh", foot: "rightToe" },
  ],
};

const legOn = (side, x) => [
  { name: `${side}Thigh`, parent: "hip", position: [x, 0.95, 0] },
  { name: `${side}Knee`, parent: `${side}Thigh`, position: [x, 0.52, 0.08] },
  { name: `${side}Foot`, parent: `${side}Knee`, position: [x, 0.1, 0] },
  { name: `${side}Toe`, parent: `${side}Foot`, position: [x, 0.02, 0.15] },
];

/** Stands still in "stand". In "sway" its hip slides forward by 0.2 in a second. In "kick" its left leg is out in front. */
export const biped = rigAt(
  [
    { name: "hip", position: [0, 1, 0] },
    { name: "head", parent: "hip", position: [0, 1.6, 0] },
    ...legOn("left", 0.1),
    ...legOn("right", -0.1),
  ],
  {
    stand: held("hip", { t: [0, 1, 0] }),
    sway: { "hip.t": ramp(1, [0, 1, 0], [0, 1, 0.2]) },
    kick: held("leftThigh", { r: about([1, 0, 0], -80) }),
  },
);

/** One of each controller on the biped, all steered by the parameters "goal" and "weight". */
export const everyController = {
  sway: motion("sway"),
  lunge: node("motion-warp", {}, { pose: "sway.pose", targetPos: "p.goal", targetFacing: "p.goal" }),
  veer: node("orientation-warp", { ...legJoints, chest: "head" }, { pose: "lunge.pose", velocity: "p.goal" }),
  stride: node("stride-warp", legJoints, { pose: "veer.pose", velocity: "p.goal", weight: "p.weight" }),
  lock: node("foot-lock", legJoints, { pose: "stride.pose", weight: "p.weight" }),
  spin: node("accum-transform", { node: "head" }, { pose: "lock.pose", translation: 0.6, rotation: 1, scale: 0.51 }),
  nod: node("transform", { node: "head" }, { pose: "spin.pose", translation: 1, rotation: "p.weight", scale: 1 }),
  feet: node("footplant-ik", legJoints, { pose: "nod.pose", weight: "p.weight" }),
  paws: node(
    "ground-legs",
    { ...groundLegJoints, leanOnTwoLegs: true, roll: 0.5 },
    { pose: "feet.pose", weight: "p.weight" },
  ),
  toe: node("get-transform", { node: "leftToe", transformSpace: "world" }, { pose: "feet.pose" }),
  below: node("vector3-math2", { mathFunction: "subtract" }, { x: "toe.outputTranslation", y: [0, 5, 0] }),
  ray: node("raycast", {}, { rayStart: "p.goal", rayEnd: "below.vector3" }),
  late: node("smoothing", {}, { dest: "ray.intersected" }),
  look: node("look-at", { node: "head" }, { pose: "paws.pose", goalPos: "p.goal", weight: "p.weight" }),
  glance: node("look-at", { node: "hip", enableLimits: true }, { pose: "look.pose", goalPos: "p.goal", weight: 0.1 }),
  step: node(
    "two-link-ik",
    { endNode: "leftFoot", enableRotationGoal: true },
    { pose: "glance.pose", goalPos: "ray.position", goalRot: "toe.outputRotation", weight: "late.result" },
  ),
  curl: node(
    "fabrik",
    { rootNode: "rightThigh", endNode: "rightToe" },
    { pose: "step.pose", goalPos: "p.goal", bendDir: [0, 0, 1] },
  ),
  out: node(
    "set-transform",
    { node: "head" },
    { pose: "curl.pose", translation: "p.goal", rotation: "toe.outputRotation", scale: "toe.outputScale" },
  ),
};
/** Gives the warps a window and root motion to work on. */
export const warpedSway = { velocity: [0, 0, 0.5], turnRate: 10, events: [{ name: "warp", time: 0.01, end: 0.7 }] };
export const everyParameter = { goal: vectorParameter([0.2, 0.4, 0.3]), weight: 1 };
