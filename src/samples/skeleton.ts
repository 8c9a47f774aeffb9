import { Euler, MathUtils, Quaternion, Vector3 } from "three";

export const SIDES = ["L", "R"] as const;
export type Side = (typeof SIDES)[number];

type Point = readonly [x: number, y: number, z: number];

// Positions are in the neutral pose: standing straight, arms hanging, every rotation the identity.
// Shells are modelled and poses are authored against it. Limbs are given for the left side.
const TRUNK = {
  root: [0, 0, 0],
  hips: [0, 0.975, 0],
  spine: [0, 1.07, -0.005],
  chest: [0, 1.18, -0.005],
  upperChest: [0, 1.32, -0.012],
  neck: [0, 1.48, -0.025],
  head: [0, 1.585, -0.008],
} as const satisfies Record<string, Point>;

const LIMBS = {
  clavicle: { parent: "upperChest", at: [0.03, 1.44, -0.015] },
  upperArm: { parent: "clavicle", at: [0.186, 1.425, -0.015] },
  forearm: { parent: "upperArm", at: [0.186, 1.135, -0.015] },
  hand: { parent: "forearm", at: [0.186, 0.88, -0.015] },
  fingers: { parent: "hand", at: [0.186, 0.785, -0.015] },
  fingerTips: { parent: "fingers", at: [0.186, 0.745, -0.015] },
  thigh: { parent: "hips", at: [0.09, 0.935, 0] },
  shin: { parent: "thigh", at: [0.09, 0.505, 0] },
  foot: { parent: "shin", at: [0.09, 0.085, 0] },
  toe: { parent: "foot", at: [0.09, 0.024, 0.135] },
} as const satisfies Record<string, { parent: string; at: Point }>;

export type TrunkJoint = keyof typeof TRUNK;
export type LimbJoint = keyof typeof LIMBS;
export type JointName = TrunkJoint | `${LimbJoint}.${Side}`;

export interface Joint {
  readonly name: JointName;
  readonly parent: JointName | undefined;
  /** Model-space position in the neutral pose. */
  readonly position: Vector3;
}

/** +1 on the left, which is +X, and -1 on the right. */
export function sideSign(side: Side): number {
  return side === "L" ? 1 : -1;
}

function isTrunk(part: TrunkJoint | LimbJoint): part is TrunkJoint {
  return part in TRUNK;
}

export function jointOn(side: Side, part: TrunkJoint | LimbJoint): JointName {
  return isTrunk(part) ? part : `${part}.${side}`;
}

/** A joint's model-space position in the neutral pose. */
export function neutralPosition(part: TrunkJoint | LimbJoint, side: Side = "L"): Vector3 {
  const [x, y, z] = isTrunk(part) ? TRUNK[part] : LIMBS[part].at;
  return new Vector3(x * sideSign(side), y, z);
}

/** Every joint, parents first. */
export const JOINTS: readonly Joint[] = [
  ...(Object.keys(TRUNK) as TrunkJoint[]).map((name, index, chain) => ({
    name,
    parent: chain[index - 1],
    position: neutralPosition(name),
  })),
  ...SIDES.flatMap((side) =>
    (Object.keys(LIMBS) as LimbJoint[]).map((part) => ({
      name: jointOn(side, part),
      parent: jointOn(side, LIMBS[part].parent),
      position: neutralPosition(part, side),
    })),
  ),
];

export function jointNamed(name: JointName): Joint {
  const joint = JOINTS.find((candidate) => candidate.name === name);
  if (!joint) throw new Error(`The mannequin has no joint "${name}". Add it to the tables in skeleton.ts.`);
  return joint;
}

/** The back of the flat part of the sole, from the ankle: the foot rocks about it when the toes are up. */
export const HEEL_FROM_ANKLE = new Vector3(0, -LIMBS.foot.at[1], -0.05);

/**
 * A rotation in degrees. Positive pitch tips an upright bone forward, positive yaw turns it to the left, and
 * positive roll tips it to the right. The right side gets the mirror image.
 */
export function turn(pitch: number, yaw: number, roll: number, side: Side = "L"): Quaternion {
  const mirrored = sideSign(side) * MathUtils.DEG2RAD;
  return new Quaternion().setFromEuler(new Euler(pitch * MathUtils.DEG2RAD, yaw * mirrored, roll * mirrored, "YXZ"));
}
