import { isConstant } from "../../pose/curve.ts";
import { vectorAt } from "../columns.ts";
import type { Correction } from "../correction.ts";
import { minus } from "../math.ts";
import { lineage } from "../model-space.ts";
import type { TrackSet } from "../tracks.ts";
import { chainAt, chainPositions } from "./chain.ts";

/**
 * The joints that go along with the root-motion joint without hanging from it, such as feet that hang from the root
 * beside the hips. They would run ahead of the body if the root motion were not taken out of them too.
 */
export function findCompanions(clip: TrackSet, duration: number, leader: number, correction: Correction): number[] {
  const displacement = (joint: number) => {
    const ends = chainPositions(chainAt(clip, joint, Float32Array.of(0, duration), correction));
    return minus(vectorAt(ends, 1), vectorAt(ends, 0));
  };
  const [way, above] = [displacement(leader), new Set(lineage(clip.rig, leader))];
  const keepsUp = (joint: number) => {
    const [x, , z] = minus(displacement(joint), way);
    return Math.hypot(x, z) < Math.hypot(way[0], way[2]) / 2;
  };
  const [companions, carried] = [[] as number[], new Set([leader])];
  for (const [joint, { parent }] of clip.rig.joints.entries()) {
    if (carried.has(parent)) carried.add(joint);
    if (carried.has(joint) || above.has(joint)) continue;
    const track = clip.find("translation", joint);
    if (!(above.has(parent) || (track && !isConstant(track))) || !keepsUp(joint)) continue;
    companions.push(joint);
    carried.add(joint);
  }
  return companions;
}
