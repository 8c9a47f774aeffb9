import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { correctionTransform } from "../../../rig/correction.ts";
import { byAxis, compose, dot, fromParent, minus, plus, times, toParent } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Skin, Transform, Vector3 } from "../../../rig/rig.ts";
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
/** A pose may stretch a leg by this much. */
const STRETCH = 0.5;

function restOf({ rig, correction }: NodeBuilder, joint: number): Transform {
  return lineage(rig, joint).reduceRight(
    (parent, each) => compose(parent, rig.joints[each]!.bind),
    correctionTransform(correction),
  );
}

function atRest(node: NodeBuilder, joint: number): Posed {
  const transform = restOf(node, joint);
  return { position: transform.t, toLocal: (point) => fromParent(transform, point) };
}

/** Takes points between a mesh and one of its joints, or nowhere for no joint. It takes the joint's scale to be even. */
function bindingOf({ joints, inverseBindMatrices }: Skin, joint: number) {
  const first = 16 * joints.indexOf(joint);
  const column = (index: number) =>
    byAxis((axis) => (first < 0 ? +(axis === index) : inverseBindMatrices[first + 4 * index + axis]!));
  return {
    toJoint: (point: Vector3) => point.reduce((sum, part, axis) => plus(sum, times(column(axis), part)), column(3)),
    toMesh: (point: Vector3) =>
      byAxis((axis) => dot(column(axis), minus(point, column(3))) / dot(column(axis), column(axis))),
  };
}

/** As the mesh was skinned. It is placed by a `root` joint, or with -1 taken to be in the model's own space. */
function asSkinned(node: NodeBuilder, joint: number, root: number): Posed | undefined {
  const skin = node.rig.skins.find(({ joints }) => joints.includes(joint));
  if (!skin) return undefined;
  const [top, ofRoot, own] = [restOf(node, root), bindingOf(skin, root), bindingOf(skin, joint)];
  return {
    position: toParent(top, ofRoot.toJoint(own.toMesh([0, 0, 0]))),
    toLocal: (point) => own.toJoint(ofRoot.toMesh(fromParent(top, point))),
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

/** A mesh may have other units or axes than the model. The highest joint that gives the legs their length then places it. */
function standingInSkin(node: NodeBuilder, legs: readonly LegJoints[], length: number): PosedLeg[] | undefined {
  for (const root of [-1, ...lineage(node.rig, legs[0]!.thigh).reverse()]) {
    const skinned = posedLegs(legs, (joint) => asSkinned(node, joint, root));
    if (stands(skinned) && Math.abs(skinned[0]!.length / length - 1) < STRETCH) return skinned;
  }
  return undefined;
}

/** A file's nodes may rest in mid-stride or mid-jump. Its skin then tells how the character stands. */
export function solesOf(node: NodeBuilder, legs: readonly LegJoints[]): Sole[] {
  const resting = posedLegs(legs, (joint) => atRest(node, joint));
  return (stands(resting) ? resting : (standingInSkin(node, legs, resting[0]!.length) ?? resting)).map((leg, side) => {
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
