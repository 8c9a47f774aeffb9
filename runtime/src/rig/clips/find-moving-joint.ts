// Tells whether a clip carries the whole body somewhere, from its first and last frames alone.
import { valueAt } from "../../pose/curve.ts";
import { linearTrack } from "../make-tracks.ts";
import { longestSide } from "../measures.ts";
import { restPose, toModelSpace } from "../pose.ts";
import { type ClipSource, tracksFor } from "./clip-source.ts";
import { type Correction, correctionTransform } from "../correction.ts";
import { compose, conjugate, minus, multiply, rotate, times } from "../math.ts";
import type { Joint, Rig } from "../rig.ts";
import { TrackSet } from "../tracks.ts";

/** As a share of the body's size. The shortest strides cover twice this, and a loop that closes badly far less. */
const LEAST_DISTANCE = 0.1;
const COS_45 = Math.SQRT1_2;
/** Hips that go less far than this, and end at another height, may be sitting down or getting up. */
const SURE_DISTANCE = 0.5;
const SAME_HEIGHT = 0.01;
/** Hips may carry under half of a rig that has many IK controls. A prop has few joints. */
const LEAST_TRUNK = { share: 1 / 3, joints: 8 };

export interface Body {
  /** The joints that carry the body, from the top of the rig downward. A prop, a limb or an IK target is none. */
  readonly trunk: readonly number[];
  /** The skinned joints, or all in a rig that has no skin. */
  readonly bones: ReadonlySet<number>;
  /** The longest side of the box around the bones, in the file's units. */
  readonly size: number;
}

export function bodyOf(rig: Rig): Body {
  const { joints, skins } = rig;
  const bones = new Set(skins.length > 0 ? skins.flatMap((skin) => skin.joints) : joints.keys());
  const carried = joints.map((_, joint) => Number(bones.has(joint)));
  const largestChild = new Map<number, number>();
  for (let joint = joints.length - 1; joint >= 0; joint--) {
    const { parent } = joints[joint]!;
    if (parent >= 0) carried[parent]! += carried[joint]!;
    if (carried[joint]! >= (carried[largestChild.get(parent) ?? joint] ?? 0)) largestChild.set(parent, joint);
  }
  const carriesBody = (joint: number) => {
    const [count, { parent }] = [carried[joint]!, joints[joint]!];
    const isMany = count >= Math.max(LEAST_TRUNK.joints, LEAST_TRUNK.share * bones.size);
    // An arm with all its fingers may have as many, but then so has the other arm.
    const isTwin = (other: Joint, at: number) => at !== joint && other.parent === parent && carried[at] === count;
    return count > bones.size / 2 || (isMany && !joints.some(isTwin));
  };
  const trunk: number[] = [];
  for (let at = largestChild.get(-1); at !== undefined && carriesBody(at); at = largestChild.get(at)) {
    trunk.push(at);
  }
  const rest = toModelSpace(rig, restPose(rig));
  return { trunk, bones, size: longestSide([...bones].map((joint) => rest[joint]!.t)) };
}

/** Too short for retargeting to add keys between its ends. */
const INSTANT = 1 / 64;

/** The clip's first frame at time 0, and its last held at 1. Retargeting those two costs far less than retargeting it all. */
function endsOf(rig: Rig, source: ClipSource, rootJoint: number | undefined): TrackSet {
  const { animation, start, duration } = source;
  const keys = Float32Array.of(0, INSTANT);
  const tracks = animation.tracks.map((track) =>
    linearTrack(track.channel, track.target, keys, [...valueAt(track, start), ...valueAt(track, start + duration)]),
  );
  const ends = { ...source, animation: { ...animation, duration: INSTANT, tracks }, start: 0, duration: INSTANT };
  return new TrackSet(rig, tracksFor(rig, ends, rootJoint));
}

/** Whether a limb ends turned by over 45° from how it starts, as in sitting down. */
function endsInOtherPose(ends: TrackSet, { trunk, bones }: Body): boolean {
  return [...bones].some((joint) => {
    const [, , , w] = multiply(ends.transformAt(joint, 1).r, conjugate(ends.transformAt(joint, 0).r));
    return 2 * w * w - 1 < COS_45 && !trunk.includes(joint);
  });
}

/** The place in the trunk of the highest joint that travels. */
function movingDepth(ends: TrackSet, body: Body, correction: Correction): number | undefined {
  const { trunk } = body;
  // A skeleton whose joints all rest at one point has no size to go by.
  const metres = body.size > 0 ? body.size * correction.scale : 1;
  let first = correctionTransform(correction);
  let last = first;
  let depth: number | undefined;
  for (const [index, joint] of trunk.entries()) {
    const [from, to] = [ends.transformAt(joint, 0), ends.transformAt(joint, 1)];
    const unslid = compose(last, from);
    [first, last] = [compose(first, from), compose(last, to)];
    const [x, y, z] = times(minus(last.t, first.t), 1 / metres);
    const distance = Math.hypot(x, z);
    // More down than along is sitting or falling. Root motion takes no height by default either.
    const goes = distance > Math.max(LEAST_DISTANCE, Math.abs(y));
    // A joint may also be swung along by those above it, as in a bow.
    const slides = Math.hypot(...minus(last.t, unslid.t)) > (LEAST_DISTANCE / 2) * metres;
    if (depth === undefined && !(goes && slides)) continue;
    const [, upright] = rotate(multiply(last.r, conjugate(first.r)), [0, 1, 0]);
    // A body that ends tipped over has fallen or got up, which is no cycle.
    if (!goes || upright < COS_45) return undefined;
    const isDoubtful = distance < SURE_DISTANCE && Math.abs(y) > SAME_HEIGHT;
    if (depth === undefined && isDoubtful && endsInOtherPose(ends, body)) return undefined;
    depth ??= index;
  }
  return depth;
}

/** The joint to take a clip's root motion from. Undefined if the clip is in place. */
export function findMovingJoint(rig: Rig, body: Body, source: ClipSource, correction: Correction): number | undefined {
  if (body.bones.size < 2 || source.closeLoop) return undefined;
  const depth = movingDepth(endsOf(rig, source, undefined), body, correction);
  if (depth === undefined) return undefined;
  // Retargeting moves a source's root motion from its hips to the character's root, once that is the root-motion joint.
  const above = body.trunk[depth - 1];
  const mayCarry = above !== undefined && body.bones.has(above) && source.fit?.retargeting !== undefined;
  const carries = mayCarry && movingDepth(endsOf(rig, source, above), body, correction) === depth - 1;
  return carries ? above : body.trunk[depth];
}
