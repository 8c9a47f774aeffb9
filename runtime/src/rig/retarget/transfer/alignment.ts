import { conjugate, cross, dot, minus, multiply, NO_ROTATION, plus, rotate, times, unit } from "../../math.ts";
import { about, lengthOf } from "../../measures.ts";
import { swing } from "../../swing.ts";
import type { Quaternion, Vector3 } from "../../rig.ts";
import { distances, findLimbs, lastBone, type Limb, type Pairing } from "./limbs.ts";
import { RestPose, type Retargeting } from "./rest-poses.ts";

/** The turn that points bones, such as those from a wrist to its fingers, along others. Several also settle the twist. */
function bestTurn(own: readonly Vector3[], wanted: readonly Vector3[]): Quaternion {
  const axis = unit(wanted.reduce(plus));
  const aim = swing(own.reduce(plus), axis);
  const across = (bone: Vector3) => minus(bone, times(axis, dot(bone, axis)));
  let [sine, cosine] = [0, 0];
  for (const [at, bone] of own.entries()) {
    const [from, to] = [across(rotate(aim, bone)), across(wanted[at]!)];
    sine += dot(axis, cross(from, to));
    cosine += dot(from, to);
  }
  // Bones that are nearly in line tell nothing of the twist.
  if (Math.hypot(sine, cosine) < 0.02) return aim;
  return multiply(about(axis, Math.atan2(sine, cosine)), aim);
}

/**
 * Per matched joint, the turn in model space that poses it as the source rests, which settles T against A. Only limbs
 * turn: the trunk keeps its own build, and the feet their flat soles.
 */
export function restTurns(
  { own, source, sources, anatomy }: Pairing,
  limbs: readonly Limb[],
  retargeting: Retargeting,
): Quaternion[] {
  const stumps = new Map(limbs.filter(({ end }) => end === undefined).map(({ top, middle }) => [middle, top]));
  const below = (tops: readonly number[]) => new Set(tops.flatMap((top) => anatomy.branch(top)));
  const [inLimb, inFoot] = [below(retargeting.limbs), below(retargeting.feet.filter((foot) => !stumps.has(foot)))];
  const bonesOf = (joint: number): (readonly [Vector3, Vector3])[] => {
    const [from, top] = [sources[joint]!, stumps.get(joint)];
    if (top !== undefined) return [[lastBone(own, top, joint), lastBone(source, sources[top]!, from)]];
    const children = anatomy.children[joint]!;
    const sure = children.filter((child) => !anatomy.guessed.has(child));
    return (sure.length > 0 ? sure : children).map((child) => [
      own.between(joint, child),
      source.between(from, sources[child]!),
    ]);
  };
  const turns: Quaternion[] = [];
  for (const joint of anatomy.order) {
    const inherited = inFoot.has(joint) ? NO_ROTATION : (turns[anatomy.parents[joint]!] ?? NO_ROTATION);
    const bones = (inLimb.has(joint) && !inFoot.has(joint) ? bonesOf(joint) : []).filter((pair) =>
      pair.every((bone) => lengthOf(bone) > 1e-6 * anatomy.height),
    );
    const ownBones = bones.map(([bone]) => rotate(inherited, unit(bone)));
    const wanted = bones.map(([, bone]) => unit(bone));
    turns[joint] = bones.length > 0 ? multiply(bestTurn(ownBones, wanted), inherited) : inherited;
  }
  return turns;
}

/** The ratio of two totals, unless either is nothing. */
export function ratioOf(pairs: readonly (readonly [number, number])[]): number | undefined {
  const [ours, theirs] = [0, 1].map((side) => pairs.reduce((sum, pair) => sum + pair[side]!, 0));
  return ours! > 1e-9 && theirs! > 1e-9 ? ours! / theirs! : undefined;
}

/**
 * The character's size as a multiple of the source's. Stride follows the length of the legs. Where they are not known,
 * the height of the hips stands in, and then the length of all matched bones.
 */
export function sizeRatio(pairing: Pairing, limbs: readonly Limb[], hips: number): number {
  const { own, source, sources, anatomy } = pairing;
  const bonesTo = (joints: readonly number[]) =>
    joints
      .filter((joint) => anatomy.parents[joint]! >= 0)
      .map((joint) => distances(pairing, anatomy.parents[joint]!, joint));
  const legs = limbs.flatMap(({ isLeg, top, end }) => {
    const line = isLeg && end !== undefined ? anatomy.line(end) : [];
    return line.slice(0, line.indexOf(top));
  });
  const heights = [own.joints[hips]?.t[1] ?? 0, source.joints[sources[hips] ?? -1]?.t[1] ?? 0] as const;
  return ratioOf(bonesTo(legs)) ?? ratioOf([heights]) ?? ratioOf(bonesTo(anatomy.order)) ?? 1;
}

/** A source with the character's joint axes, made to stand as the character does, with its ankles as high in proportion. */
export function borrowStance(pairing: Pairing, retargeting: Retargeting): RestPose {
  const { own, source, sources } = pairing;
  const owners = new Map(sources.map((from, joint) => [from, own.joints[joint]!]));
  const joints = source.inModelSpace((joint, parent) => {
    const [{ bind }, owner] = [source.rig.joints[joint]!, owners.get(joint)];
    return owner ? { ...bind, r: multiply(conjugate(parent.r), owner.r) } : bind;
  });
  const turned = new RestPose(source.rig, source.stand.r, joints);
  const { hips, feet } = retargeting;
  const [from, foot] = [sources[hips] ?? -1, feet.find((joint) => sources[joint]! >= 0)];
  if (from < 0 || foot === undefined) return turned;
  const standing = { ...pairing, source: turned };
  const ratio = sizeRatio(standing, findLimbs(standing, retargeting), hips);
  const gap = (joint: number) => minus(times(own.joints[joint]!.t, 1 / ratio), joints[sources[joint]!]!.t);
  const [[x, , z], [, y], inBody] = [gap(hips), gap(foot), turned.under([from])];
  const placed = joints.map((joint, at) => (inBody[at] ? { ...joint, t: plus(joint.t, [x, y, z]) } : joint));
  return new RestPose(source.rig, source.stand.r, placed);
}
