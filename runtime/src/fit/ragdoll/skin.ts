// A standing character's surface, without what it holds.
import { toParent } from "../../rig/math.ts";
import type { Rig, Transform, Vector3 } from "../../rig/rig.ts";
import { subtrees } from "../body/hierarchy.ts";
import { distance, quantile } from "../body/measure.ts";
import type { Body } from "../body/parts.ts";
import { isWeighted } from "../body/posture.ts";

/** One joint's part of the skin, or one rigid mesh. */
export interface Patch {
  readonly joint: number;
  readonly isRigid: boolean;
  readonly points: readonly Vector3[];
}

/** A hand reaches at most so many times as far from its wrist as the other hand does, or as its arm is long. */
const HAND_REACH = { ofOther: 1.25, ofArm: 1.2 };

/** The points of a patch that pass a test. If many fail, the patch is a thing of its own, and none is kept. */
export function trimmed(patch: Patch, own: number, isKept: (point: Vector3) => boolean): Patch {
  const points = patch.points.filter(isKept);
  const isOwnSkin = patch.joint === own && !patch.isRigid;
  return { ...patch, points: isOwnSkin || points.length > 0.7 * patch.points.length ? points : [] };
}

function withoutProps(rig: Rig, { left, right }: Body, at: readonly Vector3[], patches: readonly Patch[]): Patch[] {
  const hands = [left, right].flatMap(({ upperArm, lowerArm, hand = lowerArm }) => {
    if (upperArm === undefined || hand === undefined) return [];
    const holds = subtrees(rig, [hand]);
    const held = patches.filter(({ joint }) => holds[joint]);
    // A rigid mesh is a prop where the hand has a skin. Otherwise it may be the hand, as a robot's is.
    const hasSkin = held.some(({ isRigid }) => !isRigid);
    const own = held.filter(({ isRigid }) => !(isRigid && hasSkin));
    const distances = own.flatMap(({ points }) => points.map((point) => distance(point, at[hand]!)));
    const arm = hand === lowerArm ? Infinity : distance(at[upperArm]!, at[hand]!);
    return { hand, holds, own, arm, reach: distances.length > 0 ? quantile(distances, 0.98) : Infinity };
  });
  const shorter = Math.min(...hands.map(({ reach }) => reach));
  return patches.flatMap((patch) => {
    const { hand, own, arm } = hands.find(({ holds }) => holds[patch.joint]) ?? {};
    if (hand === undefined) return patch;
    const reach = Math.min(HAND_REACH.ofOther * shorter, HAND_REACH.ofArm * arm!);
    return own!.includes(patch) ? trimmed(patch, hand, (point) => distance(point, at[hand]!) <= reach) : [];
  });
}

/** Empty for a character with no mesh, or one whose vertices were not read. */
export function skinOf(rig: Rig, parts: Body, standing: readonly Transform[], hasHands: boolean): Patch[] {
  const patches = (isWeighted(rig) ? (rig.surface ?? []) : []).map(({ joint, isRigid, points }) => {
    const placed = Array.from({ length: points.length / 3 }, (_, at) =>
      toParent(standing[joint]!, [points[3 * at]!, points[3 * at + 1]!, points[3 * at + 2]!]),
    );
    return { joint, isRigid, points: placed.filter((point) => point.every(Number.isFinite)) };
  });
  const at = standing.map(({ t }) => t);
  return hasHands ? withoutProps(rig, parts, at, patches) : patches;
}

export function pointsOf(patches: readonly Patch[]): Vector3[] {
  return patches.flatMap(({ points }) => points);
}
