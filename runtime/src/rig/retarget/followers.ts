import { lengthOf } from "../measures.ts";
import { lineage } from "../model-space.ts";
import { remembered } from "../remembered.ts";
import { carried, cheapest, nearestOnBone, type Poses } from "./transfer/pose.ts";
import type { RestPose } from "./transfer/rest-poses.ts";
import type { Transfer } from "./transfer/transfer.ts";

/** As shares of the skeleton's height: how near a bone a joint lies to be on it, and to belong to it at all. */
const ON_BONE = 0.015;
const NEAR_BONE = 0.4;

function search({ own, sources, anatomy }: Transfer, hips: number, roots: readonly number[]): Map<number, number> {
  const { joints, skins } = own.rig;
  const at = (joint: number) => own.joints[joint]!.t;
  const body = anatomy.branch(hips);
  const inBody = new Set(body);
  const fixed = new Set(roots.flatMap((root) => lineage(own.rig, root)));
  const skinned = new Set(skins.flatMap((skin) => skin.joints));
  const bones = body.flatMap((start) => [start, ...anatomy.children[start]!].map((end) => ({ start, end })));
  const followers = new Map<number, number>();
  /** Per joint, the joint of the body that it moves with, and whether its hierarchy sees to that. */
  const carriers: ({ joint: number; isOwn: boolean } | undefined)[] = [];
  for (const [joint, { parent }] of joints.entries()) {
    const inherited = carriers[parent];
    if (sources[joint]! >= 0) {
      carriers[joint] = inBody.has(joint) ? { joint, isOwn: true } : undefined;
      continue;
    }
    carriers[joint] = inherited;
    if (inherited?.isOwn || fixed.has(joint) || (skins.length > 0 && !skinned.has(joint))) continue;
    // An exporter's stand-in for vertices with no weights rests at the origin.
    if (lengthOf(at(joint)) < ON_BONE * anatomy.height) continue;
    const place = ({ start, end }: (typeof bones)[number]) => nearestOnBone(at(joint), at(start), at(end));
    // Where two bones meet, a joint belongs to the one that starts there.
    const nearest = cheapest(bones, (bone) => {
      const { distance, share } = place(bone);
      return distance + (share > 0.95 ? ON_BONE * anatomy.height : 0);
    });
    if (!nearest || place(nearest).distance > (inherited ? ON_BONE : NEAR_BONE) * anatomy.height) continue;
    carriers[joint] = { joint: nearest.start, isOwn: false };
    followers.set(joint, nearest.start);
  }
  return followers;
}

const found = /* @__PURE__ */ remembered<ReadonlyMap<number, number>>();

/**
 * By unmatched joint that the body would leave behind, the matched joint that it goes with instead. These hang from the
 * root, or from controls that nothing drives.
 *
 * @param roots Joints that stay out of the body, with all that is above them.
 */
export function findFollowers(transfer: Transfer, hips: number, roots: readonly number[]): ReadonlyMap<number, number> {
  const { own, sources, anatomy } = transfer;
  return found(own.rig, [own.stand, sources, anatomy.parents, hips, roots], () => search(transfer, hips, roots));
}

/** Poses the followers that their parents do not already take along, and returns them. */
export function follow(own: RestPose, poses: Poses, followers: ReadonlyMap<number, number>): number[] {
  const tops = [...followers].filter(([joint, leader]) => followers.get(own.rig.joints[joint]!.parent) !== leader);
  for (const [joint, leader] of tops) {
    poses.turns[joint] = poses.turns[leader]!.slice();
    poses.positions[joint] = carried(poses, leader, own.between(leader, joint));
  }
  return tops.map(([joint]) => joint);
}
