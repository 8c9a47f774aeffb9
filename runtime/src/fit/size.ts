import type { Rig } from "../rig/rig.ts";
import { isBelow, lineage } from "./body/hierarchy.ts";
import { readBody } from "./body/read-body.ts";
import { restOffset, restPosition } from "./body/rest-pose.ts";

/** The longest side of the box around the body's joints, in the file's units. */
export function sizeOf(rig: Rig): number {
  const { hips } = readBody(rig);
  const joints = [...rig.joints.keys()].filter((joint) => hips === undefined || isBelow(rig, joint, hips));
  const points = joints.map((joint) => restPosition(rig, joint));
  const spans = ([0, 1, 2] as const).map((axis) => {
    const along = points.map((point) => point[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  return Math.max(0, ...spans);
}

/** Metres per unit. A skeleton that would be from 5 cm to 20 m across in metres is taken to be in metres. */
export function guessScale(rig: Rig): number {
  const size = sizeOf(rig);
  if (size > 800) return 0.001;
  if (size > 20) return 0.01;
  // Centimetres that were converted twice.
  return size > 0 && size < 0.05 && readBody(rig).hips !== undefined ? 100 : 1;
}

/** From hip to ankle along the bones, in the file's units. Zero without legs. */
export function legLength(rig: Rig): number {
  const { upperLeg, lowerLeg, foot } = readBody(rig).left;
  return Math.hypot(...restOffset(rig, upperLeg, lowerLeg)) + Math.hypot(...restOffset(rig, lowerLeg, foot));
}

/** How many times as far one body strides as another, each in its file's units. It follows the legs, as retargeting does. */
export function strideRatio(next: Rig, former: Rig): number {
  const measure = [legLength, sizeOf].find((each) => each(next) > 0 && each(former) > 0);
  return measure ? measure(next) / measure(former) : 1;
}

/** Per joint, the length of its bone in the file's units. It is 0 for a leaf, and for the joints above the hips. */
export function boneLengths(rig: Rig): number[] {
  const lengths = rig.joints.map(() => 0);
  for (const [joint, { parent }] of rig.joints.entries()) {
    if (parent >= 0) lengths[parent] = Math.max(lengths[parent] ?? 0, Math.hypot(...restOffset(rig, parent, joint)));
  }
  for (const joint of lineage(rig, readBody(rig).hips).slice(0, -1)) lengths[joint] = 0;
  return lengths;
}
