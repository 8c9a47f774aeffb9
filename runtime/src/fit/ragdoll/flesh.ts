// Shares a character's surface out among its bodies.
import { lineage } from "../body/hierarchy.ts";
import { centreOf } from "../body/measure.ts";
import { type Bone, nearestBone } from "./bones.ts";
import { type Patch, pointsOf } from "./skin.ts";
import type { Subject } from "./subject.ts";

/** A collarbone's flesh lies near the arm, but it starts in the trunk, and so stays with that. */
function carrierOf(subject: Subject, bones: readonly Bone[], joint: number): Bone {
  const [start, points] = [subject.at[joint]!, pointsOf(subject.skin.filter((patch) => patch.joint === joint))];
  const middle = points.length > 0 ? centreOf(points) : start;
  const [atStart, atMiddle] = [start, middle].map((point) => nearestBone(subject, bones, point)!);
  const unpaired = bones.filter(({ side }) => !side);
  return atMiddle!.side && atMiddle!.side === atStart!.side ? atMiddle! : nearestBone(subject, unpaired, middle)!;
}

/** The joints that move the mesh and are below no body, each with the bone that carries it and its children. */
export function findRiders(subject: Subject, bones: readonly Bone[]): Map<number, Bone> {
  const { rig, figure } = subject;
  const aboveTop = new Set(lineage(rig, bones[0]!.joint));
  const carried = new Set(bones.map(({ joint }) => joint));
  const riders = new Map<number, Bone>();
  for (const joint of figure.joints) {
    if (carried.has(joint) || carried.has(rig.joints[joint]!.parent)) carried.add(joint);
    else if (figure.deforms[joint] && !aboveTop.has(joint)) {
      riders.set(joint, carrierOf(subject, bones, joint));
      carried.add(joint);
    }
  }
  return riders;
}

/** The patches that each bone carries: its joint's, and those of the joints that follow it. */
export function shareSkin(
  { rig, skin }: Subject,
  bones: readonly Bone[],
  riders: ReadonlyMap<number, Bone>,
): Map<Bone, Patch[]> {
  const owners: (Bone | undefined)[] = [];
  for (const [joint, { parent }] of rig.joints.entries())
    owners.push(bones.find((bone) => bone.joint === joint) ?? riders.get(joint) ?? owners[parent]);
  return new Map(bones.map((bone) => [bone, skin.filter(({ joint }) => (owners[joint] ?? bones[0]) === bone)]));
}
