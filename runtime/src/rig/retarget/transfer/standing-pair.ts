import { NO_TRANSFORM, restPose, toModelSpace } from "../../pose.ts";
import type { Rig } from "../../rig.ts";
import { headingOf, matchedFrame } from "../../standing/posture.ts";
import { frameOf, leftFirst, type Standing, standingOf } from "../../standing/standing-pose.ts";
import type { Retargeting } from "./rest-poses.ts";

/** How a character and a source stand. The character's joints tell which of the source's are which. */
export function standingPair(
  character: Rig,
  source: Rig,
  sources: readonly number[],
  { hips, limbs, feet, upright, sourceUpright, sameAxes }: Retargeting,
): { own: Standing; source: Standing } {
  const frame = frameOf(character, hips, limbs, feet);
  const own = standingOf(character, upright, frame);
  if (source === character && sourceUpright.every((part, at) => part === upright[at])) return { own, source: own };
  if (sameAxes) return { own, source: { rig: source, isBuilt: false } };
  const pose = toModelSpace(character, restPose(own.rig), { ...NO_TRANSFORM, r: upright });
  const sided = leftFirst(frame, [pose]);
  const knowsSides = sided.thighs.length === 2 && Math.cos(headingOf(pose, sided.thighs)) > Math.SQRT1_2;
  return { own, source: standingOf(source, sourceUpright, matchedFrame(sided, sources), knowsSides) };
}
