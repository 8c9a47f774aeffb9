import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { bodyOf } from "../../../rig/clips/find-moving-joint.ts";
import { minus } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import { optionalJoint } from "../../controllers/kit/controller.ts";
import { legJoints } from "../../controllers/kit/leg-joints.ts";
import { bindTransforms } from "../../controllers/kit/limb.ts";
import { Legs } from "../../controllers/legs/legs.ts";

/** The joints whose movement is compared. */
export interface MatchedBody {
  readonly hip: number;
  /** The left and the right ankle, or none. */
  readonly feet: readonly number[];
  /** The tips of the arms, which tell of a gesture. */
  readonly hands: readonly number[];
  /** In metres: about the length of a leg. Features are measured in it, so they mean the same on every character. */
  readonly size: number;
}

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

export function findBody(node: NodeBuilder): MatchedBody {
  const feet = chosenFeet(node);
  const hip = chosenHip(node, feet);
  const places = bindTransforms(node).map(({ t }) => t);
  const reaches = reachesFrom(node, hip, places);
  const [x, height] = places[hip]!;
  const leg = Math.max(...feet.map((foot) => reaches[foot]!));
  const size = [0.9 * leg, 0.9 * height].find((each) => each > 0 && each < Infinity) ?? 1;
  const hands = [1, -1].flatMap((side) => {
    const isOfArm = (joint: number) =>
      reaches[joint]! > 0 && side * (places[joint]![0] - x) > 0.1 * size && places[joint]![1] > height - 0.5 * size;
    const arm = [...places.keys()].filter(isOfArm);
    return arm.sort((a, b) => reaches[b]! - reaches[a]!).slice(0, 1);
  });
  return { hip, feet, hands, size: Math.fround(size) };
}

/** Where no toe is named, it is the child of the ankle that lies furthest ahead. */
export function findLegs(node: NodeBuilder, { hip, feet }: MatchedBody): Legs | undefined {
  const places = bindTransforms(node).map(({ t }) => t);
  const [left, right] = feet.map((foot, side) => {
    const ahead = (joint: number) => places[joint]![2] - places[foot]![2];
    const toes = [...places.keys()].filter((joint) => node.rig.joints[joint]!.parent === foot && ahead(joint) > 0);
    const toe = optionalJoint(node, `${SIDES[side]}Toe`) ?? toes.sort((a, b) => ahead(b) - ahead(a))[0] ?? foot;
    return legJoints(node, SIDES[side]!, hip, foot, toe);
  });
  return left && right ? new Legs(node, hip, [left, right]) : undefined;
}
