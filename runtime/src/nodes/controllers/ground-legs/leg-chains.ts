// Reads the list of legs, checks it against the rig, and finds the joints between each leg's top and its foot.
import { field } from "../../../format/fields/fields.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { findLimb } from "../../../rig/limbs/find-limb.ts";
import { isWithin, shinOver } from "../../../rig/limbs/loose-legs.ts";
import { dot, minus, unit } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Rig, Transform, Vector3 } from "../../../rig/rig.ts";
import type { LegSizes } from "../footplant/records.ts";
import { bindTransforms, foldOf } from "../kit/limb.ts";

export const legsField = field.list(
  "Legs",
  "The legs that it stands on, in any order.",
  field.record("Leg", "Two bones or more, and a foot.", {
    top: field.reference("Top", "The thigh or upper arm, where the leg leaves the body.", "joint"),
    foot: {
      ...field.reference("Foot", "The ankle, paw or tip. It may hang from an IK control.", "joint"),
      orAbove: true,
    },
    toe: { ...field.reference("Toe", "The front of a long foot, if it has a joint there.", "joint"), orAbove: true },
  }),
);

type ListedLeg = (typeof legsField.default)[number];

export interface LegChain extends LegSizes {
  /** From the top down to the last bone, with any twist joints. */
  readonly bones: readonly number[];
  /** The joint that bends most like a knee, and the way that it folds. */
  readonly knee: number;
  readonly fold: Vector3;
  /** The others that bend, such as a hock. */
  readonly otherBends: readonly number[];
  readonly foot: number;
  readonly toe: number;
}

/** The cosine of 16°. A joint that is straighter in the bind pose is a twist joint, unless it is the knee. */
const STRAIGHT = 0.961;

function measureChain(rig: Rig, bind: readonly Transform[], bones: number[], foot: number, toe: number): LegChain {
  const positions = bind.map(({ t }) => t);
  const line = [foot, ...bones.toReversed()];
  const knee = line[findLimb(rig, { line, positions, middle: undefined, upper: bones.length }).middle]!;
  const points = [...bones, foot].map((joint) => positions[joint]!);
  const steps = bones.map((_, index) => minus(points[index + 1]!, points[index]!));
  const isBent = (index: number) => index > 0 && dot(unit(steps[index - 1]!), unit(steps[index]!)) < STRAIGHT;
  const [thigh, shin] = [minus(positions[knee]!, points[0]!), minus(positions[foot]!, positions[knee]!)];
  return {
    bones,
    knee,
    fold: foldOf(bind[rig.joints[knee]!.parent]!, thigh, shin, true),
    otherBends: bones.filter((joint, index) => joint !== knee && isBent(index)),
    foot,
    toe,
    ankleHeight: positions[foot]![1],
    toeHeight: positions[toe]![1],
    length: steps.reduce((sum, step) => sum + Math.hypot(...step), 0),
  };
}

/** The legs that fit the rig. Each of the others is reported, and left out. */
export function legChains(node: NodeBuilder, listed: readonly ListedLeg[], body: number | undefined): LegChain[] {
  const { rig } = node;
  const bind = bindTransforms(node);
  const chains: LegChain[] = [];
  if (listed.length === 0 && body !== undefined)
    node.warn("bad-chain", ["legs"], "No leg is listed here, so the node does nothing. Add each leg.");

  const chainOf = (leg: ListedLeg, index: number): LegChain | undefined => {
    const refuse = (key: keyof ListedLeg, message: string) => {
      node.warn("bad-chain", ["legs", index, key], message);
      return undefined;
    };
    const [top, foot, toe = foot] = (["top", "foot", "toe"] as const).map((key) =>
      leg[key] === "" ? undefined : node.joint(leg[key], ["legs", index, key]),
    );
    if (leg.top === "" || leg.foot === "")
      return refuse(leg.top === "" ? "top" : "foot", "No joint is chosen here, so this leg is left out. Choose one.");
    if (top === undefined || foot === undefined || toe === undefined || body === undefined) return undefined;
    if (top === body || !isWithin(rig, top, body))
      return refuse("top", "This joint is not below the body. Choose a thigh, or a higher joint as the body.");
    if (!isWithin(rig, toe, foot))
      return refuse("toe", "This joint is not part of the foot. Choose one below it, or none.");
    const last = isWithin(rig, foot, top) ? rig.joints[foot]!.parent : shinOver(rig, bind, top, foot);
    if (last === undefined) return refuse("foot", `This joint is not the foot of "${leg.top}". Choose that leg's own.`);
    const line = lineage(rig, last);
    const bones = line.slice(0, line.indexOf(top) + 1).reverse();
    if (bones.length < 2)
      return refuse("foot", "There is no knee between the top and this joint. Choose a lower foot, or a higher top.");
    const overlaps = (a: number, b: number) => isWithin(rig, a, b) || isWithin(rig, b, a);
    if (chains.some((other) => overlaps(other.bones[0]!, top) || overlaps(other.foot, foot)))
      return refuse("top", "This leg shares joints with an earlier one. Remove it, or choose another leg's joints.");
    return measureChain(rig, bind, bones, foot, toe);
  };

  for (const [index, leg] of listed.entries()) {
    const chain = chainOf(leg, index);
    if (chain) chains.push(chain);
  }
  return chains;
}
