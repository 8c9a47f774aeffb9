import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { correctionTransform } from "../../../rig/correction.ts";
import { byAxis, compose, dot, fromParent, minus, plus, times, toParent } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import type { LegJoints } from "../kit/leg-joints.ts";

/** Where a foot meets the floor. Points are in the ankle's own space, and heights in the model's. */
export interface Sole {
  /** Under the ankle. */
  readonly heel: Vector3;
  /** Stands in for the toe of a foot that has no toe joint. */
  readonly ball: Vector3 | undefined;
  /** How high the heel and the ball are in a foot that stands flat. */
  readonly heelHeight: number;
  readonly ballHeight: number;
}

/** A joint in one pose of the model. */
interface Posed {
  readonly position: Vector3;
  toLocal(point: Vector3): Vector3;
}

interface PosedLeg {
  readonly ankle: Posed;
  readonly toe: Posed;
  readonly length: number;
}

// These are shares of a leg's length.
/** A foot with no joint this near the floor is not standing on it. */
const HIGHEST_FOOT = 0.4;
/** Nor are two feet whose heights differ by more than this. */
const LEVEL = 0.03;
const ANKLE_TO_BALL = 0.15;

function atRest({ rig, correction }: NodeBuilder, joint: number): Posed {
  const transform = lineage(rig, joint).reduceRight(
    (parent, each) => compose(parent, rig.joints[each]!.bind),
    correctionTransform(correction),
  );
  return { position: transform.t, toLocal: (point) => fromParent(transform, point) };
}

/** As the mesh was skinned. It takes the joint's scale to be even. */
function asSkinned({ rig, correction }: NodeBuilder, joint: number): Posed | undefined {
  const skin = rig.skins.find(({ joints }) => joints.includes(joint));
  if (!skin) return undefined;
  const first = 16 * skin.joints.indexOf(joint);
  const column = (index: number) => byAxis((axis) => skin.inverseBindMatrices[first + 4 * index + axis]!);
  const top = correctionTransform(correction);
  const inMesh = byAxis((axis) => -dot(column(axis), column(3)) / dot(column(axis), column(axis)));
  return {
    position: toParent(top, inMesh),
    toLocal: (point) =>
      fromParent(top, point).reduce((sum, part, axis) => plus(sum, times(column(axis), part)), column(3)),
  };
}

function posedLegs(legs: readonly LegJoints[], pose: (joint: number) => Posed | undefined): PosedLeg[] {
  return legs.flatMap((leg) => {
    const [thigh, knee, ankle, toe] = [leg.thigh, leg.knee, leg.foot, leg.toe].map(pose);
    if (!thigh || !knee || !ankle || !toe) return [];
    const apart = (a: Posed, b: Posed) => Math.hypot(...minus(a.position, b.position));
    return { ankle, toe, length: apart(thigh, knee) + apart(knee, ankle) };
  });
}

const lowestOf = ({ ankle, toe }: PosedLeg) => Math.min(ankle.position[1], toe.position[1]);
const isOnFloor = (leg: PosedLeg) => lowestOf(leg) > -LEVEL * leg.length && lowestOf(leg) < HIGHEST_FOOT * leg.length;

function stands([left, right]: readonly PosedLeg[]): boolean {
  if (!left || !right) return false;
  return isOnFloor(left) && Math.abs(left.ankle.position[1] - right.ankle.position[1]) < LEVEL * left.length;
}

/** A file's nodes may rest in mid-stride or mid-jump. Its skin then tells how the character stands. */
export function solesOf(node: NodeBuilder, legs: readonly LegJoints[]): Sole[] {
  const resting = posedLegs(legs, (joint) => atRest(node, joint));
  const skinned = posedLegs(legs, (joint) => asSkinned(node, joint));
  return (!stands(resting) && stands(skinned) ? skinned : resting).map((leg, side) => {
    const { ankle, toe, length } = leg;
    // The floor is at 0, unless the rig's origin is in its body.
    const floor = isOnFloor(leg) ? 0 : lowestOf(leg);
    const [x, , z] = ankle.position;
    const hasToe = legs[side]!.toe !== legs[side]!.foot;
    return {
      heel: ankle.toLocal([x, floor, z]),
      ball: hasToe ? undefined : ankle.toLocal([x, floor, z + ANKLE_TO_BALL * length]),
      heelHeight: floor,
      ballHeight: hasToe ? toe.position[1] : floor,
    };
  });
}
