import type { SkeletonData } from "../../format/document.ts";
import type { Rig } from "../../rig/rig.ts";
import { indicesByName, nameOf } from "../body/hierarchy.ts";
import { sides } from "../body/parts.ts";
import { readBody } from "../body/read-body.ts";
import { type JointMatch, matchJoints } from "../guess/match-joints.ts";
import { bestEntry } from "./best-entry.ts";
import { guessSameAxes } from "./same-axes.ts";
import type { Stance } from "../guess/stance.ts";

function matchedParts(character: Rig, source: Rig, match: JointMatch): SkeletonData {
  const [sourceJoints, body] = [indicesByName(source), readBody(character)];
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
    ...(hips !== undefined && { hips }),
    ...(limbs.length > 0 && { limbs }),
    ...(feet.length > 0 && { feet }),
  };
}

/**
 * Guesses the entry of a document's `skeletons` that retargets the clips of `source` to the character. Where there is
 * a choice, it plays a few of the clips, and takes what measures best.
 *
 * @param stance How the source stands in its file, where that is known.
 */
export function guessSkeleton(character: Rig, source: Rig, stance?: Stance): SkeletonData {
  const match = matchJoints(character, source);
  const parts = matchedParts(character, source, match);
  const entries = guessSameAxes(character, source, match) ? [{ ...parts, sameAxes: true }, parts] : [parts];
  return bestEntry(character, source, entries, stance);
}
