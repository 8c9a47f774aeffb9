import { Matrix4, Quaternion, Vector3 } from "three";
import { about, product } from "./pose-model.ts";
import { makeRig } from "./rigs.ts";

const KEYS = 32;
const NONE = [0, 0, 0, 1];
export const ANKLE = 0.1;
const LEG = 0.9;
const SWING = 25;

/** A person in a T, with the ankles `ANKLE` high, under an "Armature". */
function standing(size) {
  const joints = {
    Hips: ["Armature", 0, ANKLE + LEG, 0],
    Spine: ["Hips", 0, 0.15, 0],
    Chest: ["Spine", 0, 0.2, 0],
    Neck: ["Chest", 0, 0.15, 0],
    Head: ["Neck", 0, 0.12, 0],
    HeadTop: ["Head", 0, 0.2, 0],
  };
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    Object.assign(joints, {
      [`${side}Arm`]: ["Chest", 0.2 * x, 0.1, 0],
      [`${side}ForeArm`]: [`${side}Arm`, 0.3 * x, 0, 0],
      [`${side}Hand`]: [`${side}ForeArm`, 0.25 * x, 0, 0],
      [`${side}UpLeg`]: ["Hips", 0.1 * x, 0, 0],
      [`${side}Leg`]: [`${side}UpLeg`, 0, -LEG / 2, 0],
      [`${side}Foot`]: [`${side}Leg`, 0, -LEG / 2, 0],
      [`${side}ToeBase`]: [`${side}Foot`, 0, -0.08, 0.15],
    });
  }
  const placed = Object.entries(joints).map(([name, [parent, ...t]]) => [
    name,
    { parent, t: t.map((part) => part * size), r: NONE },
  ]);
  return { Armature: { t: [0, 0, 0], r: NONE }, ...Object.fromEntries(placed) };
}

/** A walk in place at a phase of its cycle. The planted leg is straight, with its foot flat and `lift` above the floor. */
export function walking(phase, { lift = 0, direction = 1, hips = NONE } = {}) {
  const pose = { Chest: { r: about("y", 10 * Math.cos(2 * Math.PI * phase)) } };
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    const own = (phase + (x > 0 ? 0 : 0.5)) % 1;
    const back = direction * SWING * (own < 0.5 ? 4 * own - 1 : 3 - 4 * own);
    const bend = own < 0.5 ? 0 : -35 * Math.sin(2 * Math.PI * own);
    pose[`${side}UpLeg`] = { r: about("x", back - bend) };
    pose[`${side}Leg`] = { r: about("x", 2 * bend) };
    pose[`${side}Foot`] = { r: about("x", -back - bend) };
    pose[`${side}Arm`] = { r: product(about("x", -back), about("z", -75 * x)) };
    if (own < 0.5) pose.Hips = { t: [0, lift + ANKLE + LEG * Math.cos((back * Math.PI) / 180), 0], r: hips };
  }
  return pose;
}

export const MID_JUMP = {
  Hips: { t: [0.1, 1.4, 0.3], r: about([1, 1, 0], 25) },
  Head: { r: about("x", -30) },
  LeftUpLeg: { r: about("x", -80) },
  LeftLeg: { r: about("x", 110) },
  RightFoot: { r: about("x", 50) },
  RightArm: { r: about("z", -50) },
};

function modelMatrices(joints) {
  const matrices = {};
  for (const [name, { parent, t, r }] of Object.entries(joints)) {
    const local = new Matrix4().compose(new Vector3(...t), new Quaternion(...r), new Vector3(1, 1, 1));
    matrices[name] = parent ? local.premultiply(matrices[parent]) : local;
  }
  return matrices;
}

/**
 * A rig whose nodes rest in the pose `rest`. `clips` maps names to functions from a phase to a pose, and each lasts a
 * second. With `mesh`, the matrix from the scene's space to its mesh's, it has a skin that was bound standing.
 */
export function makeStrider({ rest = {}, clips = {}, size = 1, armature = NONE, mesh } = {}) {
  const upright = standing(size);
  upright.Armature.r = armature;
  const resting = Object.entries(upright).map(([name, joint]) => [name, { ...joint, ...rest[name] }]);
  const tracksOf = (poseAt) => {
    const poses = Array.from({ length: KEYS + 1 }, (_, key) => poseAt((key % KEYS) / KEYS));
    const ids = Object.entries(poses[0]).flatMap(([name, channels]) =>
      Object.keys(channels).map((each) => [name, each]),
    );
    return Object.fromEntries(
      ids.map(([name, each]) => [`${name}.${each}`, poses.map((pose, key) => [key / KEYS, pose[name][each]])]),
    );
  };
  const animations = Object.entries(clips).map(([name, poseAt]) => [name, tracksOf(poseAt)]);
  const rig = makeRig(Object.fromEntries(resting), Object.fromEntries(animations));
  if (!mesh) return { ...rig, hasMesh: false };
  const bound = Object.values(modelMatrices(upright)).slice(1);
  const inverseBindMatrices = Float32Array.from(
    bound.flatMap((matrix) => matrix.clone().premultiply(mesh).invert().elements),
  );
  return { ...rig, skins: [{ joints: bound.map((_, at) => at + 1), inverseBindMatrices }] };
}

/** The entry of `skeletons` between two such rigs. */
export const STRIDER = {
  hips: "Hips",
  limbs: ["LeftArm", "LeftUpLeg", "RightArm", "RightUpLeg"],
  feet: ["LeftFoot", "RightFoot"],
};
