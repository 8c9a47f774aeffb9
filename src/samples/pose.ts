import { Matrix4, Quaternion, Vector3 } from "three";
import { JOINTS, type JointName, jointNamed, neutralPosition, SIDES, type Side, turn } from "./skeleton.ts";

export const MORPHS = ["smile", "blink", "jawOpen", "browUp"] as const;
export type Expression = Record<(typeof MORPHS)[number], number>;

export const BLANK_FACE: Readonly<Expression> = { smile: 0, blink: 0, jawOpen: 0, browUp: 0 };
export const RELAXED_GRIP = 0.3;

/** Local joint transforms and morph weights. A new pose is the rest pose, an A-pose with relaxed hands. */
export class Pose {
  readonly rootPosition = new Vector3();
  readonly hipsPosition = neutralPosition("hips");
  readonly face: Expression = { ...BLANK_FACE };
  readonly #rotations = new Map<JointName, Quaternion>();

  constructor() {
    for (const side of SIDES) {
      this.rotate(`upperArm.${side}`, turn(0, 0, 45, side));
      this.grip(side, RELAXED_GRIP);
    }
  }

  rotate(name: JointName, rotation: Quaternion): void {
    this.#rotations.set(name, rotation);
  }

  /** Curls the fingers, from 0 (flat) to 1 (a loose fist). */
  grip(side: Side, amount: number): void {
    this.rotate(`fingers.${side}`, turn(0, 0, -65 * amount, side));
    this.rotate(`fingerTips.${side}`, turn(0, 0, -85 * amount, side));
  }

  rotation(name: JointName): Quaternion {
    return this.#rotations.get(name)?.clone() ?? new Quaternion();
  }

  translation(name: JointName): Vector3 {
    if (name === "hips") return this.hipsPosition.clone();
    const { parent, position } = jointNamed(name);
    return parent ? position.clone().sub(jointNamed(parent).position) : this.rootPosition.clone();
  }

  /** The joint's transform relative to the root, so without the clip's travel. */
  matrix(name: JointName): Matrix4 {
    const { parent } = jointNamed(name);
    if (!parent) return new Matrix4();
    const local = new Matrix4().makeRotationFromQuaternion(this.rotation(name)).setPosition(this.translation(name));
    return this.matrix(parent).multiply(local);
  }

  position(name: JointName): Vector3 {
    return new Vector3().setFromMatrixPosition(this.matrix(name));
  }

  /** A joint's rotation relative to the root. */
  orientation(name: JointName): Quaternion {
    return new Quaternion().setFromRotationMatrix(this.matrix(name));
  }

  /** Turns these joints part of the way to where `change` would turn them. */
  partly(weight: number, names: readonly JointName[], change: () => void): void {
    if (weight <= 0) return;
    const before = names.map((name) => [name, this.rotation(name)] as const);
    change();
    for (const [name, rotation] of before) this.rotate(name, rotation.slerp(this.rotation(name), weight));
  }

  /** Moves the hips and turns every joint part of the way to another pose. */
  blend(other: Pose, weight: number): void {
    this.hipsPosition.lerp(other.hipsPosition, weight);
    for (const { name } of JOINTS) this.rotate(name, this.rotation(name).slerp(other.rotation(name), weight));
  }

  /** Sets a joint's rotation relative to the root, whatever its parents do. */
  orient(name: JointName, rotation: Quaternion): void {
    const parent = this.orientation(jointNamed(name).parent ?? "root");
    this.rotate(name, parent.invert().multiply(rotation));
  }
}
