import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { bodyOf } from "../../../rig/clips/find-moving-joint.ts";
import { fromParent, minus, plus, times, toParent } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import { optionalJoint } from "../../controllers/kit/controller.ts";
import { carrierOf, type LegJoints, legJoints } from "../../controllers/kit/leg-joints.ts";
import { bindTransforms } from "../../controllers/kit/limb.ts";
import { type Sole, solesOf } from "../../controllers/legs/soles.ts";

interface MatchedFoot {
  readonly ankle: number;
  /** The ankle, if it has none. */
  readonly toe: number;
  /** It is rigid, so the toes are left as the takes have them. */
  readonly sole: Sole;
}

/** The joints whose movement is compared. */
export interface MatchedBody {
  readonly hip: number;
  /** What is lowered to keep the feet in reach. Mostly it is the hip. */
  readonly carrier: number;
  /** The left and the right one, or none. */
  readonly feet: readonly MatchedFoot[];
  /** Undefined if there is no leg to bend between the hip and a foot. */
  readonly legs: readonly LegJoints[] | undefined;
  /** The tips of the arms, which tell of a gesture. */
  readonly hands: readonly number[];
  /** In metres: about the length of a leg. Features are measured in it, so they mean the same on every character. */
  readonly size: number;
}

/** A captured foot lands on the back of its heel, which is this share of the way to the ball behind the ankle. */
const HEEL_BEHIND = 0.45;
const SIDES = ["left", "right"] as const;

function chosenFeet(node: NodeBuilder): number[] {
  const feet = SIDES.map((side) => optionalJoint(node, `${side}Foot`));
  const missing = SIDES.find((side) => node.attributes[`${side}Foot`] === "");
  if (missing) {
    const message = "No foot is chosen here, so only the hip is matched and the feet slide. Choose both ankles.";
    node.warn("bad-chain", [`${missing}Foot`], message);
  }
  return feet.includes(undefined) ? [] : (feet as number[]);
}

function chosenHip(node: NodeBuilder, [left, right]: readonly number[]): number {
  const { rig } = node;
  const named = optionalJoint(node, "hip");
  if (named !== undefined) return named;
  const above = right === undefined ? [] : lineage(rig, right);
  const fork = left === undefined ? undefined : lineage(rig, left).find((joint) => above.includes(joint));
  if (fork !== undefined) return fork;
  // Hips are the first joint of the trunk that is off the floor.
  const [{ trunk, size }, bind] = [bodyOf(rig), bindTransforms(node)];
  return trunk.find((joint) => bind[joint]!.t[1] > 0.1 * size * node.correction.scale) ?? trunk[0] ?? 0;
}

/** For each joint, the length of the bones from the hip down to it, or -Infinity if the hip does not carry it. */
function reachesFrom({ rig }: NodeBuilder, hip: number, places: readonly Vector3[]): number[] {
  const reaches: number[] = [];
  for (const [joint, { parent }] of rig.joints.entries()) {
    const bone = Math.hypot(...minus(places[joint]!, places[parent] ?? places[joint]!));
    reaches.push(joint === hip ? 0 : (reaches[parent] ?? -Infinity) + bone);
  }
  return reaches;
}

/** Where no toe is named, it is the child of the ankle that lies furthest ahead. */
function findLegs(node: NodeBuilder, hip: number, ankles: readonly number[], places: readonly Vector3[]) {
  const [left, right] = ankles.map((ankle, side) => {
    const ahead = (joint: number) => places[joint]![2] - places[ankle]![2];
    const toes = [...places.keys()].filter((joint) => node.rig.joints[joint]!.parent === ankle && ahead(joint) > 0);
    const toe = optionalJoint(node, `${SIDES[side]}Toe`) ?? toes.sort((a, b) => ahead(b) - ahead(a))[0] ?? ankle;
    return legJoints(node, SIDES[side]!, hip, "joined or loose", ankle, toe);
  });
  return left && right && [left, right];
}

export function findBody(node: NodeBuilder): MatchedBody {
  const ankles = chosenFeet(node);
  const hip = chosenHip(node, ankles);
  const bind = bindTransforms(node);
  const places = bind.map(({ t }) => t);
  const reaches = reachesFrom(node, hip, places);
  const [x, height] = places[hip]!;
  const leg = Math.max(...ankles.map((ankle) => reaches[ankle]!));
  const size = [0.9 * leg, 0.9 * height].find((each) => each > 0 && each < Infinity) ?? 1;
  const hands = [1, -1].flatMap((side) => {
    const isOfArm = (joint: number) =>
      reaches[joint]! > 0 && side * (places[joint]![0] - x) > 0.1 * size && places[joint]![1] > height - 0.5 * size;
    const arm = [...places.keys()].filter(isOfArm);
    return arm.sort((a, b) => reaches[b]! - reaches[a]!).slice(0, 1);
  });
  const carrier = carrierOf(node, hip, ankles);
  const legs = findLegs(node, carrier, ankles, places);
  const soles = legs && solesOf(node, legs);
  const feet = ankles.map((ankle, side): MatchedFoot => {
    const rest = places[ankle]![1];
    const toe = legs?.[side]!.toe ?? ankle;
    if (!soles) return { ankle, toe, sole: { heel: [0, 0, 0], ball: [0, 0, 0], heelHeight: rest, ballHeight: rest } };
    const { heel, ball = fromParent(bind[ankle]!, places[toe]!), ...heights } = soles[side]!;
    const [under, ahead] = [heel, ball].map((point) => toParent(bind[ankle]!, point));
    const [x, , z] = times(minus(under!, ahead!), HEEL_BEHIND);
    return { ankle, toe, sole: { ...heights, ball, heel: fromParent(bind[ankle]!, plus(under!, [x, 0, z])) } };
  });
  return { hip, carrier, feet, legs: legs?.map((leg) => ({ ...leg, toe: leg.foot })), hands, size: Math.fround(size) };
}
