// Shares a character's surface out among its bodies.
import type { Vector3 } from "../../rig/rig.ts";
import { lineage } from "../body/hierarchy.ts";
import { centreOf } from "../body/measure.ts";
import { type Bone, boneAbove, nearestBone } from "./bones.ts";
import type { Subject } from "./subject.ts";

/** The joints that move the mesh and are below no body, each with the bone that carries it and its children. */
export function findRiders(subject: Subject, bones: readonly Bone[]): Map<number, Bone> {
  const { rig, figure, skin, at } = subject;
  const aboveTop = new Set(lineage(rig, bones[0]!.joint));
  const riders = new Map<number, Bone>();
  for (const joint of figure.joints) {
    const isCarried = boneAbove(subject, bones, joint) || lineage(rig, joint).some((each) => riders.has(each));
    if (isCarried || aboveTop.has(joint) || !figure.deforms[joint]) continue;
    riders.set(joint, nearestBone(subject, bones, skin[joint]!.length > 0 ? centreOf(skin[joint]!) : at[joint]!)!);
  }
  return riders;
}

/** The points that each bone carries: its joint's, and those of the joints that follow it. */
export function shareSkin(
  subject: Subject,
  bones: readonly Bone[],
  riders: ReadonlyMap<number, Bone>,
): Map<Bone, Vector3[]> {
  const shares = new Map(bones.map((bone) => [bone, [] as Vector3[]]));
  const owners: (Bone | undefined)[] = [];
  for (const [joint, { parent }] of subject.rig.joints.entries()) {
    owners.push(bones.find((bone) => bone.joint === joint) ?? riders.get(joint) ?? owners[parent]);
    shares.get(owners[joint] ?? bones[0]!)!.push(...subject.skin[joint]!);
  }
  return shares;
}
