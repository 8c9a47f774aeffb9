// The character that a ragdoll is fitted to: standing, in metres, with +Y up and +Z forward.
import type { JsonObject } from "../../format/json.ts";
import { correctionTransform, uprightRotation } from "../../rig/correction.ts";
import { compose, toParent } from "../../rig/math.ts";
import type { Rig, Transform, Vector3 } from "../../rig/rig.ts";
import type { Figure } from "../body/figure.ts";
import { subtrees } from "../body/hierarchy.ts";
import { distance } from "../body/measure.ts";
import type { Body } from "../body/parts.ts";
import { findPosture, isWeighted } from "../body/posture.ts";
import { readBody } from "../body/read-body.ts";
import { storedScale, storedStance } from "../graph/stored.ts";

export const LEFT: Vector3 = [1, 0, 0];
export const UP: Vector3 = [0, 1, 0];
export const DOWN: Vector3 = [0, -1, 0];
export const FORWARD: Vector3 = [0, 0, 1];
export const BACKWARD: Vector3 = [0, 0, -1];

export interface Subject {
  readonly rig: Rig;
  readonly parts: Body;
  /** In the file's own axes and units. */
  readonly figure: Figure;
  /** Whether it stands upright on one pair of legs. */
  readonly isBiped: boolean;
  /** The longest side of the box around its joints. */
  readonly size: number;
  /** By joint, its transform while the character stands. */
  readonly standing: readonly Transform[];
  /** By joint, its place while the character stands. */
  readonly at: readonly Vector3[];
  /** By joint, the points of the surface that it moves most. All are empty without a skin. */
  readonly skin: readonly (readonly Vector3[])[];
  /** Takes another pose's local transforms into the same space. */
  readonly place: (locals: readonly Transform[]) => Transform[];
}

/** As the runtime composes them: a negative scale reverses a child's turns about the other two axes. */
function composeMirrored(parent: Transform, child: Transform): Transform {
  const [[x, y, z], { r }] = [parent.s, child];
  const turned = (part: number, scale: number) => (scale < 0 ? -part : part);
  return compose(parent, { ...child, r: [turned(r[0], y * z), turned(r[1], x * z), turned(r[2], x * y), r[3]] });
}

function skinOf(rig: Rig, { left, right }: Body, standing: readonly Transform[]): Vector3[][] {
  const skin = rig.joints.map((): Vector3[] => []);
  const patches = isWeighted(rig) ? (rig.surface ?? []) : [];
  const isSkinned = new Set(patches.filter(({ isRigid }) => !isRigid).map(({ joint }) => joint));
  const grips = [left, right].flatMap(({ upperArm, lowerArm, hand = lowerArm }) => {
    if (upperArm === undefined || hand === undefined) return [];
    const holds = subtrees(rig, [hand]);
    // A robot's hand is a rigid mesh too, but it has no skin beside it, and is shorter than the arm.
    const hasSkin = holds.some((isHeld, joint) => isHeld && isSkinned.has(joint));
    const length = distance(standing[upperArm]!.t, standing[hand]!.t) * (hand === lowerArm ? 2.5 : 0.8);
    return { holds, wrist: standing[hand]!.t, reach: hasSkin ? 0 : length };
  });
  for (const { joint, isRigid, points } of patches) {
    const placed = Array.from({ length: points.length / 3 }, (_, at) =>
      toParent(standing[joint]!, [points[3 * at]!, points[3 * at + 1]!, points[3 * at + 2]!]),
    );
    const grip = isRigid ? grips.find(({ holds }) => holds[joint]) : undefined;
    const isProp = grip && placed.some((point) => distance(point, grip.wrist) > grip.reach);
    if (!isProp) skin[joint]!.push(...placed);
  }
  return skin;
}

export function subjectOf(rig: Rig, settings: JsonObject): Subject {
  const [parts, { figure, standing: posture }] = [readBody(rig), findPosture(rig)];
  const scale = storedScale(settings);
  const top = correctionTransform({ scale, rotation: uprightRotation(storedStance(settings)) });
  const place = (locals: readonly Transform[]) => {
    const placed: Transform[] = [];
    for (const [joint, { parent }] of rig.joints.entries())
      placed.push(composeMirrored(placed[parent] ?? top, locals[joint]!));
    return placed;
  };
  const standing = place(figure.pose);
  const at = standing.map(({ t }) => t);
  const isBiped = parts.legs.length === 2 && (posture.isErect || Object.keys(rig.humanoid).length > 0);
  const size = figure.size * scale;
  return { rig, parts, figure, isBiped, size, standing, at, skin: skinOf(rig, parts, standing), place };
}
