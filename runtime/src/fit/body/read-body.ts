import type { Rig } from "../../rig/rig.ts";
import { landmarksByName } from "./by-name.ts";
import { landmarksByShape } from "./by-shape.ts";
import { landmarksByTable } from "./by-table.ts";
import { commonAncestor, isBelow, lineage } from "./hierarchy.ts";
import { type JointLabel, labelsOf } from "./joint-labels.ts";
import { type Body, type Landmarks, limbJoints, sides } from "./parts.ts";

const HIPS = /^(hips?|pelvis)$/;
const TRUNK = /^(spine|chest|upperchest|torso|abdomen|neck)$/;
const ROOT = /^(root|rootjoint|rootbone|boneroot|rootmotion|reference|trajectory)$/;
const ABOVE_BODY = /root|armature|rig$/;

const bodies = new WeakMap<Rig, Body>();

/** Which joint is which part: from the file's own table, else from names, else from the skeleton's shape. */
export function readBody(rig: Rig): Body {
  const body = bodies.get(rig) ?? withTrunk(rig, labelsOf(rig));
  bodies.set(rig, body);
  return body;
}

function landmarksOf(rig: Rig, labels: readonly JointLabel[]): Landmarks {
  const named = landmarksByTable(rig) ?? landmarksByName(rig, labels);
  const hasLimbs = [named.left, named.right].some((limbs) => limbJoints(limbs).size > 0);
  return hasLimbs ? named : (landmarksByShape(rig) ?? named);
}

function withTrunk(rig: Rig, labels: readonly JointLabel[]): Body {
  const landmarks = landmarksOf(rig, labels);
  const { left, right } = landmarks;
  const is = (pattern: RegExp) => (joint: number) => {
    const label = labels[joint];
    return label !== undefined && !label.side && !label.isHelper && pattern.test(label.letters);
  };
  const joints = [...labels.keys()];
  const top = landmarks.head ?? joints.findLast(is(TRUNK));
  const line = lineage(rig, top);

  const hasLegs = left.upperLeg !== undefined && right.upperLeg !== undefined;
  const fork = hasLegs ? commonAncestor(rig, [left.upperLeg, right.upperLeg, top]) : undefined;
  // Exported without its control joints, a Rigify rig hangs its limbs from the root.
  const isLoose = fork === undefined || is(ABOVE_BODY)(fork);
  const hips =
    landmarks.hips ??
    (isLoose
      ? (joints.find(is(HIPS)) ?? (hasLegs ? (line.find(is(TRUNK)) ?? fork) : undefined))
      : (lineage(rig, fork).find(is(HIPS)) ?? fork));

  const above = hips !== undefined && line.includes(hips) ? line.slice(line.indexOf(hips) + 1) : [];
  const hasArms = left.upperArm !== undefined && right.upperArm !== undefined;
  const chest = hasArms ? commonAncestor(rig, [left.upperArm, right.upperArm, top]) : undefined;
  const isPastChest = (joint: number) => chest !== undefined && above.includes(chest) && isBelow(rig, joint, chest);
  // Rigify's neck and head are the last joints of its spine.
  const head = landmarks.head ?? (top !== undefined && isPastChest(top) && !is(/^neck$/)(top) ? top : undefined);
  // A Biped has a pelvis under its hips, which carries the legs and is no part of the spine.
  const isPelvis = (joint: number) => is(HIPS)(joint) && lineage(rig, fork).includes(joint);
  const trunk = above.filter((joint) => joint !== head && !isPelvis(joint));
  const neckAt = trunk.findIndex((joint) => is(/^neck$/)(joint) || isPastChest(joint));
  const spine = neckAt < 0 ? trunk : trunk.slice(0, neckAt);
  // Where the feet do not hang from the hips, only a joint above both moves the whole body.
  const whole = commonAncestor(rig, [hips, left.foot, right.foot]);
  const root =
    lineage(rig, hips).slice(0, -1).findLast(is(ROOT)) ?? (hips === undefined || whole === hips ? undefined : whole);
  const legs = sides.flatMap((side) => {
    const { upperLeg, lowerLeg, foot, toes } = landmarks[side];
    const chain = [upperLeg, lowerLeg, foot].filter((joint) => joint !== undefined);
    return foot === undefined ? [] : { side, joints: chain, foot, toes };
  });
  return { left, right, legs, hips, head, root, spine, neck: trunk.slice(spine.length) };
}
