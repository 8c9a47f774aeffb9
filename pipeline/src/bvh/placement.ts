// What a BVH file leaves unsaid: its unit, and where its skeleton rests.
import { Box3, Quaternion, Vector3 } from "three";
import type { TakeJoint } from "./read-take.ts";

/** Metres, inches, centimetres and millimetres. */
const UNITS = [1, 0.0254, 0.01, 0.001];
/** Along an adult's bones from a toe to a hand, in metres. */
const HUMAN_SPAN = 2.3;
/** A pose stands on a plane if its lowest point is within this share of its height from it. */
const ON_FLOOR = 0.15;

/** The longest way along the bones, which no pose changes. */
function spanOf(joints: readonly TakeJoint[]): number {
  const reach = joints.map(() => 0);
  let span = 0;
  for (let index = joints.length - 1; index > 0; index--) {
    const { parent, offset } = joints[index]!;
    const through = reach[index]! + offset.length();
    span = Math.max(span, reach[parent]! + through);
    reach[parent] = Math.max(reach[parent]!, through);
  }
  return span;
}

/** The unit that brings the skeleton nearest to a person's size. */
export function guessMetresPerUnit(joints: readonly TakeJoint[]): number {
  const span = spanOf(joints);
  const misfit = (unit: number) => Math.abs(Math.log((span * unit) / HUMAN_SPAN));
  return UNITS.reduce((best, unit) => (misfit(unit) < misfit(best) ? unit : best));
}

/** Each joint's place in the first frame, or else in the zero pose with the root at the origin. */
export function jointPositions(joints: readonly TakeJoint[], pose: "first" | "zero"): Vector3[] {
  const positions: Vector3[] = [];
  const turns: Quaternion[] = [];
  for (const { parent, offset, translations, rotations } of joints) {
    const [position, turn] = [offset.clone(), new Quaternion()];
    if (pose === "first" && translations) position.fromArray(translations);
    if (pose === "first" && rotations) turn.fromArray(rotations);
    if (parent >= 0) position.applyQuaternion(turns[parent]!).add(positions[parent]!);
    else if (pose === "zero") position.set(0, 0, 0);
    positions.push(position);
    turns.push(parent >= 0 ? turn.premultiply(turns[parent]!) : turn);
  }
  return positions;
}

/** A root that has position channels ignores its OFFSET, so it rests over the origin with the skeleton on the floor. */
export function restOfRoot(joints: readonly TakeJoint[]): Vector3 {
  const root = joints[0]!;
  if (!root.translations) return root.offset;
  const zero = new Box3().setFromPoints(jointPositions(joints, "zero"));
  const first = new Box3().setFromPoints(jointPositions(joints, "first"));
  const standsOn = (axis: "y" | "z") => Math.abs(first.min[axis]) < ON_FLOOR * (first.max[axis] - first.min[axis]);
  const size = zero.getSize(new Vector3());
  const isZUp = size.z > size.y && standsOn("z") && !standsOn("y");
  return isZUp ? new Vector3(0, 0, -zero.min.z) : new Vector3(0, -zero.min.y, 0);
}
