import type { Rig } from "../../rig/rig.ts";
import { commonAncestor, isBelow } from "../body/hierarchy.ts";
import { readBody } from "../body/read-body.ts";

/** A top, a knee and a foot. */
const FEWEST_JOINTS = 3;

/** The `body` and `legs` of a Ground Legs node. Undefined for a rig that has no leg with a knee. */
export function guessGroundLegs(
  rig: Rig,
): { body: string; legs: { top: string; foot: string; toe?: string }[] } | undefined {
  const { legs, hips, spine, head } = readBody(rig);
  const bending = legs.filter(({ joints }) => joints.length >= FEWEST_JOINTS);
  // The body is tilted, so it has to carry the whole trunk as well as the legs.
  const body = commonAncestor(rig, [
    ...bending.map(({ joints }) => rig.joints[joints[0]!]!.parent),
    hips,
    ...spine,
    head,
  ]);
  if (bending.length === 0 || body === undefined) return undefined;
  const nameOf = (joint: number) => rig.joints[joint]!.name;
  return {
    body: nameOf(body),
    legs: bending.map(({ joints, foot, toes = foot }) => ({
      top: nameOf(joints[0]!),
      foot: nameOf(foot),
      ...(isBelow(rig, toes, foot) ? { toe: nameOf(toes) } : {}),
    })),
  };
}
