import { dot } from "../rig/math.ts";
import type { Rig, Vector3 } from "../rig/rig.ts";
import { indicesByName } from "./body/hierarchy.ts";
import { limbJoints } from "./body/parts.ts";
import { readBody } from "./body/read-body.ts";
import { restOffset } from "./body/rest-pose.ts";
import type { JointMatch } from "./match-joints.ts";
import { legLength } from "./size.ts";

/** How far a joint may be from its partner's mirror image, in leg lengths. */
const MOST_ASYMMETRY = 0.05;
const LEAST_COSINE = Math.cos((10 * Math.PI) / 180);

/** In a T or an A, the lines from left joints to their partners all run one way. */
function restsInMotion(rig: Rig): boolean {
  const body = readBody(rig);
  const right = limbJoints(body.right);
  const lines = [...limbJoints(body.left)].map(([part, joint]) => restOffset(rig, right.get(part), joint));
  const offAxis = (line: Vector3) =>
    Math.hypot(
      ...line
        .map(Math.abs)
        .toSorted((a, b) => a - b)
        .slice(0, 2),
    );
  return legLength(rig) > 0 && lines.some((line) => offAxis(line) > MOST_ASYMMETRY * legLength(rig));
}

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

/** A file of clips often rests in their first frame. If it was made for the same kind of rig, the character's rest pose serves. */
export function guessSameAxes(character: Rig, source: Rig, match: JointMatch): boolean {
  return restsInMotion(source) && bonesRunAlike(character, source, match);
}
