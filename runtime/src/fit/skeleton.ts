import type { SkeletonData } from "../format/document.ts";
import type { Rig } from "../rig/rig.ts";
import { indicesByName, nameOf } from "./body/hierarchy.ts";
import { sides } from "./body/parts.ts";
import { readBody } from "./body/read-body.ts";
import { matchJoints } from "./match-joints.ts";
import { guessSameAxes } from "./same-axes.ts";
import { guessStance, type Stance, stanceKeys } from "./stance.ts";

/**
 * Guesses the entry of a document's `skeletons` that retargets the clips of `source` to the character.
 *
 * @param stance How the source stands in its file, where that is known.
 */
export function guessSkeleton(character: Rig, source: Rig, stance: Stance = guessStance(source)): SkeletonData {
  const [match, sourceJoints, body] = [matchJoints(character, source), indicesByName(source), readBody(character)];
  // A joint that is not listed takes its namesake, so only the exceptions are written.
  const joints = character.joints
    .map(({ name }) => [name, match.get(name) ?? ""] as const)
    .filter(([name, found]) => found !== (sourceJoints.has(name) ? name : ""));
  const matched = (joint: number | undefined) => [nameOf(character, joint) ?? ""].filter((name) => match.has(name));
  const [hips] = matched(body.hips);
  const limbs = sides.flatMap((side) => [...matched(body[side].upperArm), ...matched(body[side].upperLeg)]);
  const feet = sides.flatMap((side) => matched(body[side].foot));
  return {
    ...(joints.length > 0 && { joints: Object.fromEntries(joints) }),
    ...(guessSameAxes(character, source, match) && { sameAxes: true }),
    ...(hips !== undefined && { hips }),
    ...(limbs.length > 0 && { limbs }),
    ...(feet.length > 0 && { feet }),
    ...stanceKeys(stance),
  };
}
