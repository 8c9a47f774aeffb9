import { cross, dot } from "../../rig/math.ts";
import type { Rig } from "../../rig/rig.ts";
import { childLists } from "./hierarchy.ts";
import type { Landmarks, Limbs } from "./parts.ts";
import { restOffset, sum } from "./rest-pose.ts";

type Chain = readonly number[];

/** A joint from which two like limbs branch, with the trunk going on between them. */
interface Fork {
  readonly joint: number;
  readonly limbs: readonly [Chain, Chain];
  readonly onward: Chain;
}

const SHORTEST_LIMB = 3;

/** Reads a biped whose names say nothing: legs fork first and arms next, and the toes tell front from back. */
export function landmarksByShape(rig: Rig): Landmarks | undefined {
  const children = childLists(rig);
  const chainFrom = (start: number): Chain => {
    const chain = [start];
    for (let below = children[start]; below?.length === 1; below = children[below[0] ?? -1]) chain.push(...below);
    return chain;
  };
  const ending = (chain: Chain) => children[chain.at(-1) ?? -1]?.length;
  const forkAt = (joint: number): Fork | undefined => {
    const chains = children[joint]?.length === 3 ? children[joint].map(chainFrom) : [];
    const forks = chains.flatMap((onward): Fork[] => {
      const [one = [], other = []] = chains.filter((chain) => chain !== onward);
      const areAlike = one.length >= SHORTEST_LIMB && one.length === other.length && ending(one) === ending(other);
      return areAlike ? [{ joint, limbs: [one, other], onward }] : [];
    });
    return forks.length === 1 ? forks[0] : undefined;
  };

  const hips = rig.joints.map((_, joint) => forkAt(joint)).find((fork) => fork !== undefined);
  const chest = hips && forkAt(hips.onward.at(-1) ?? -1);
  if (!hips || !chest) return undefined;
  const forward = sum(hips.limbs.map(([, , foot, toes]) => restOffset(rig, foot, toes)));
  const left = cross(restOffset(rig, hips.joint, chest.joint), forward);
  if (Math.hypot(...left) === 0) return undefined;
  const leftFirst = ([one, other]: Fork["limbs"]) =>
    dot(restOffset(rig, other[1], one[1]), left) > 0 ? ([one, other] as const) : ([other, one] as const);
  const [legs, arms] = [leftFirst(hips.limbs), leftFirst(chest.limbs)];
  const head = chest.onward[1] ?? chest.onward[0];
  return { hips: hips.joint, head, left: limbsOf(legs[0], arms[0]), right: limbsOf(legs[1], arms[1]) };
}

function limbsOf([upperLeg, lowerLeg, foot, toes]: Chain, arm: Chain): Limbs {
  const [shoulder, upperArm, lowerArm, hand] = arm.length > SHORTEST_LIMB ? arm : [undefined, ...arm];
  return { upperLeg, lowerLeg, foot, toes, shoulder, upperArm, lowerArm, hand, fingers: {} };
}
