// The character that a ragdoll is fitted to: standing, in metres, with +Y up and +Z forward.
import { type Correction, correctionTransform } from "../../rig/correction.ts";
import { compose } from "../../rig/math.ts";
import type { Rig, Transform, Vector3 } from "../../rig/rig.ts";
import type { Figure } from "../body/figure.ts";
import { longestSide } from "../body/measure.ts";
import type { Body } from "../body/parts.ts";
import { findPosture } from "../body/posture.ts";
import { readBody } from "../body/read-body.ts";
import { type Patch, pointsOf, skinOf } from "./skin.ts";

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
  readonly skin: readonly Patch[];
  /** Takes another pose's local transforms into the same space. */
  readonly place: (locals: readonly Transform[]) => Transform[];
}

/** As the runtime composes them: a negative scale reverses a child's turns about the other two axes. */
function composeMirrored(parent: Transform, child: Transform): Transform {
  const [[x, y, z], { r }] = [parent.s, child];
  const turned = (part: number, scale: number) => (scale < 0 ? -part : part);
  return compose(parent, { ...child, r: [turned(r[0], y * z), turned(r[1], x * z), turned(r[2], x * y), r[3]] });
}

export function subjectOf(rig: Rig, correction: Correction): Subject {
  const [parts, { figure, standing: posture }] = [readBody(rig), findPosture(rig)];
  const top = correctionTransform(correction);
  const place = (locals: readonly Transform[]) => {
    const placed: Transform[] = [];
    for (const [joint, { parent }] of rig.joints.entries())
      placed.push(composeMirrored(placed[parent] ?? top, locals[joint]!));
    return placed;
  };
  const standing = place(figure.pose);
  const at = standing.map(({ t }) => t);
  const isBiped = parts.legs.length === 2 && (posture.isErect || Object.keys(rig.humanoid).length > 0);
  const skin = skinOf(rig, parts, standing, isBiped);
  // Joints that are all in one place have no size.
  const size = figure.size * correction.scale || longestSide(pointsOf(skin)) || 1;
  return { rig, parts, figure, isBiped, size, standing, at, skin, place };
}
