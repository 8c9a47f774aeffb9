import { refuse } from "../../format/diagnostics.ts";
import type { GraphDocument, RagdollBodyData, RagdollData, RagdollLimitsData } from "../../format/document.ts";
import { uprightRotation } from "../../rig/correction.ts";
import { conjugate, minus, NO_ROTATION, rotate } from "../../rig/math.ts";
import { restPose, turnsAlike } from "../../rig/pose.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { NO_SKELETON } from "../body/unrigged.ts";
import { guessSettings } from "../guess/settings.ts";
import { Anatomy } from "./anatomy.ts";
import { type Bone, boneAbove, chooseBones } from "./bones.ts";
import { fitCapsule, spanOf } from "./capsules.ts";
import { everydayPoses } from "./everyday-poses.ts";
import { findRiders, shareSkin } from "./flesh.ts";
import { type Limits, limitsOf } from "./limits.ts";
import { massesOf } from "./masses.ts";
import { findOverlaps } from "./overlaps.ts";
import { pointsOf } from "./skin.ts";
import { strides } from "./strides.ts";
import { DOWN, FORWARD, subjectOf } from "./subject.ts";

/** Adding 0 turns −0 into 0. */
const rounded = (value: number, digits: number) => Number(value.toFixed(digits)) + 0;

function limitsData({ twistAxis, bendAxis, neutral, ranges }: Limits): RagdollLimitsData {
  const parts = (vector: readonly number[], sign = 1) => vector.map((part) => rounded(sign * part, 3));
  const [bend, side, twist] = ranges.map((range) => range.map((degrees) => rounded(degrees, 0)));
  return {
    twistAxis: parts(twistAxis),
    bendAxis: parts(bendAxis),
    ...(!turnsAlike(neutral, NO_ROTATION, 2e-3) && { neutral: parts(neutral, neutral[3] < 0 ? -1 : 1) }),
    bend: bend!,
    side: side!,
    twist: twist!,
  };
}

/**
 * Makes a document's `ragdoll` for a character: capsules that fit its skin, masses by volume, and limits that suit its
 * anatomy and hold its own walks, runs and idles.
 *
 * @param rig From `readGltfWithBounds`. With one from `readGltf`, the capsules go by the lengths of the bones.
 * @param settings The document, or just its `scale`, `up` and `facing`. By default they are guessed.
 * @example
 * const ragdoll = fitRagdoll(await readGltfWithBounds(bytes), document);
 */
export function fitRagdoll(
  rig: Rig,
  settings: Pick<GraphDocument, "scale" | "up" | "facing"> = guessSettings(rig),
): RagdollData {
  if (!Array.isArray((rig as Partial<Rig> | undefined)?.joints))
    throw new TypeError("Pass the character as the result of `await readGltfWithBounds(bytes)`.");
  if (rig.joints.length === 0) refuse("bad-model", NO_SKELETON);
  const { scale = 1, up = "+y", facing = "+z" } = settings;
  const rotation = /^(\+y|[+-]z)$/.test(up) && /^[+-][xz]$/.test(facing) && uprightRotation({ up, facing });
  if (!rotation || !(scale > 0 && scale < Infinity))
    throw new RangeError(
      'Give a scale above 0, an up of "+y", "+z" or "-z", and a facing of "+z", "-z", "+x" or "-x".',
    );

  const subject = subjectOf(rig, { scale, rotation });
  const bones = chooseBones(subject);
  const riders = findRiders(subject, bones);
  const skin = shareSkin(subject, bones, riders);
  const spans = new Map(bones.map((bone) => [bone, spanOf(subject, bone, pointsOf(skin.get(bone)!))]));
  const capsules = new Map(bones.map((bone) => [bone, fitCapsule(subject, bone, spans.get(bone)!, skin.get(bone)!)]));
  const masses = massesOf(capsules, subject.size);
  const [rest, poses] = [subject.place(restPose(rig)), everydayPoses(subject)];
  const anatomy = new Anatomy(subject, spans, poses);
  const joints = new Map(bones.map((bone) => [bone, anatomy.articulationOf(bone)]));
  const walk = subject.isBiped ? strides(subject, joints) : [];
  const overlaps = findOverlaps(capsules, { standing: subject.standing, rest, poses: [...walk, ...poses] });

  const nameOf = (joint: number) => rig.joints[joint]!.name;
  // Millimetres, or finer for a small creature.
  const digits = Math.max(3, Math.ceil(2.5 - Math.log10(subject.size)));
  const bodyData = (bone: Bone): RagdollBodyData => {
    const [{ t, r }, { from, to, radius }, { parent }] = [subject.standing[bone.joint]!, capsules.get(bone)!, bone];
    const inJoint = (point: Vector3) => rotate(conjugate(r), minus(point, t)).map((part) => rounded(part, digits));
    const isImplied = parent === boneAbove(subject, bones, rig.joints[bone.joint]!.parent);
    const limits = parent && limitsOf(bone, joints.get(bone)!, rest, [subject.standing, ...poses]);
    const passesThrough = overlaps.get(bone)!.map(({ joint }) => nameOf(joint));
    return {
      from: inJoint(from),
      to: inJoint(to),
      radius: rounded(radius, digits),
      mass: Math.max(0.001, rounded(Number(masses.get(bone)!.toPrecision(2)), 3)),
      ...(parent && !isImplied && { parent: nameOf(parent.joint) }),
      ...(passesThrough.length > 0 && { passesThrough }),
      ...(limits && { limits: limitsData(limits) }),
    };
  };
  const inOrder = bones.toSorted((a, b) => a.joint - b.joint);
  const carried = [...riders].map(([joint, bone]) => [nameOf(joint), nameOf(bone.joint)]);
  return {
    front: [...(subject.isBiped ? FORWARD : DOWN)],
    bodies: Object.fromEntries(inOrder.map((bone) => [nameOf(bone.joint), bodyData(bone)])),
    ...(carried.length > 0 && { riders: Object.fromEntries(carried) }),
  };
}
