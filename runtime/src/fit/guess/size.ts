import { byAxis, dot, toParent } from "../../rig/math.ts";
import { restPose, toModelSpace } from "../../rig/pose.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { lineage, subtrees } from "../body/hierarchy.ts";
import { longestSide, spanOf } from "../body/measure.ts";
import { isWeighted } from "../body/posture.ts";
import { readBody } from "../body/read-body.ts";
import { restOffset } from "../body/rest-pose.ts";

/** In metres. */
const HEIGHTS = { least: 0.1, most: 20 };
/** A snake's joints lie flat, but it is no thinner than this share of its length. */
const FLATTEST = 1 / 30;

/** Where the body's joints rest, without the controls beside it. */
function jointPlaces(rig: Rig): Vector3[] {
  const { hips, head, legs, left, right } = readBody(rig);
  const isPart = subtrees(rig, [hips, head, left.upperArm, right.upperArm, ...legs.flatMap(({ joints }) => joints)]);
  return toModelSpace(rig, restPose(rig)).flatMap(({ t }, joint) => (hips === undefined || isPart[joint] ? [t] : []));
}

/** The middles of the six sides of each joint's part of the mesh, at rest. */
function meshPlaces(rig: Rig): Vector3[] {
  return toModelSpace(rig, restPose(rig)).flatMap((placed, joint) => {
    const { centre, min, max } = rig.bounds?.[joint] ?? {};
    if (!centre || !min || !max) return [];
    const onSide = (corner: Vector3, side: number) => byAxis((axis) => (axis === side ? corner : centre)[axis]);
    return [min, max].flatMap((corner) => [0, 1, 2].map((side) => toParent(placed, onSide(corner, side))));
  });
}

/** The longest side of the box around the body's joints, in the file's units. */
export function sizeOf(rig: Rig): number {
  return longestSide(jointPlaces(rig));
}

/** Metres per unit: the likeliest unit of length, or the nearest power of ten that makes a body 0.1 to 20 m tall. */
export function guessScale(rig: Rig): number {
  const [size, { hips, up }] = [sizeOf(rig), readBody(rig)];
  const isBody = hips !== undefined || rig.skins.length > 0;
  // A tiny body is in centimetres that were converted twice.
  const likeliest = size > 800 ? -3 : size > 20 ? -2 : size > 0 && size < 0.05 && isBody ? 2 : 0;
  const heights = [...jointPlaces(rig), ...(isWeighted(rig) ? meshPlaces(rig) : [])].map((place) => dot(place, up));
  const metres = Math.max(spanOf(heights), FLATTEST * size) * 10 ** likeliest;
  if (!isBody || !(metres > 0 && metres < Infinity)) return Number(`1e${likeliest}`);
  const [fewest, most] = [Math.ceil(Math.log10(HEIGHTS.least / metres)), Math.floor(Math.log10(HEIGHTS.most / metres))];
  // Too tall in metres is more likely in centimetres than in decimetres.
  const correction = most < 0 ? Math.max(fewest, Math.min(most, -2)) : Math.max(0, fewest);
  return Number(`1e${likeliest + correction}`);
}

/** From hip to ankle along the bones, in the file's units. Zero without legs. */
function legLength(rig: Rig): number {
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
