import { dot } from "../../rig/math.ts";
import type { Rig } from "../../rig/rig.ts";
import { indicesByName } from "../body/hierarchy.ts";
import { readBody } from "../body/read-body.ts";
import { figureOf } from "../check/figure.ts";
import type { JointMatch } from "../guess/match-joints.ts";
import { guessStance } from "../guess/stance.ts";

const LEAST_COSINE = Math.cos((10 * Math.PI) / 180);

function bonesRunAlike(character: Rig, source: Rig, match: JointMatch): boolean {
  const [indices, { hips = -1 }] = [indicesByName(source), readBody(character)];
  return character.joints.every(({ name, parent, bind }, joint) => {
    const theirs = source.joints[indices.get(match.get(name) ?? "") ?? -1];
    const hasSameParent = match.get(character.joints[parent]?.name ?? "") === source.joints[theirs?.parent ?? -1]?.name;
    if (!theirs || !hasSameParent || joint <= hips) return true;
    const lengths = Math.hypot(...bind.t) * Math.hypot(...theirs.bind.t);
    return lengths < 1e-8 || dot(bind.t, theirs.bind.t) >= LEAST_COSINE * lengths;
  });
}

/** A file of clips may hold no standing pose. If it was made for the same kind of rig, the character's serves. */
export function guessSameAxes(character: Rig, source: Rig, match: JointMatch): boolean {
  return bonesRunAlike(character, source, match) && figureOf(source, guessStance(source))?.isBuilt === true;
}
