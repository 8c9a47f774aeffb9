import {
  compose,
  conjugate,
  cross,
  dot,
  minus,
  multiply,
  NO_ROTATION,
  plus,
  rotate,
  swing,
  times,
  unit,
} from "../math.ts";
import type { Quaternion, Rig, Transform, Vector3 } from "../rig.ts";

/** How high the feet are: as the source has them, touching the floor at their lowest, or one on it at all times. */
export type Grounding = "as-source" | "lowest" | "always";

/** What retargeting is told of two skeletons. Joints are the character's. */
export interface Retargeting {
  /** -1 when it is not known. */
  readonly hips: number;
  /** The upper arms and thighs. */
  readonly limbs: readonly number[];
  readonly feet: readonly number[];
  readonly grounding: Grounding;
  readonly sameAxes: boolean;
  /** The turns that stand each skeleton up, facing +Z. */
  readonly upright: Quaternion;
  readonly sourceUpright: Quaternion;
}

/** A skeleton at rest, standing up in its own units. */
export class RestPose {
  readonly rig: Rig;
  readonly stand: Transform;
  readonly joints: readonly Transform[];

  /** `joints` replaces the rig's own rest pose, in model space. */
  constructor(rig: Rig, upright: Quaternion, joints?: readonly Transform[]) {
    this.rig = rig;
    this.stand = { t: [0, 0, 0], r: upright, s: [1, 1, 1] };
    this.joints = joints ?? this.inModelSpace((joint) => rig.joints[joint]!.bind);
  }

  /** `local` is given its joint's parent in model space. */
  inModelSpace(local: (joint: number, parent: Transform) => Transform): Transform[] {
    const placed: Transform[] = [];
    for (const [joint, { parent }] of this.rig.joints.entries()) {
      const above = placed[parent] ?? this.stand;
      placed.push(compose(above, local(joint, above)));
    }
    return placed;
  }

  /** Per joint, whether it is one of these or hangs from one. */
  under(tops: readonly number[]): boolean[] {
    const flags: boolean[] = [];
    for (const [joint, { parent }] of this.rig.joints.entries())
      flags.push(tops.includes(joint) || flags[parent] === true);
    return flags;
  }

  /** The joints above this one, nearest first. */
  *ancestors(joint: number): Generator<number> {
    for (let at = this.rig.joints[joint]!.parent; at >= 0; at = this.rig.joints[at]!.parent) yield at;
  }

  between(from: number, to: number): Vector3 {
    return minus(this.joints[to]!.t, this.joints[from]!.t);
  }
}

/** Per matched joint, the nearest matched joint above it, or -1. */
export function matchedParents({ joints }: Rig, sources: readonly number[]): number[] {
  const parents: number[] = [];
  for (const { parent } of joints) parents.push(parent < 0 || sources[parent]! >= 0 ? parent : parents[parent]!);
  return parents;
}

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
  const half = Math.atan2(sine, cosine) / 2;
  return multiply([...times(axis, Math.sin(half)), Math.cos(half)], aim);
}

/**
 * Per matched joint, what follows its source's rotation in model space to give its own. Limbs are first posed as the
 * source rests, which settles T against A. The trunk keeps its own build, and the feet their flat soles.
 */
export function rotationOffsets(
  own: RestPose,
  source: RestPose,
  sources: readonly number[],
  { limbs, feet }: Retargeting,
): Quaternion[] {
  const children = own.joints.map((): number[] => []);
  for (const [joint, parent] of matchedParents(own.rig, sources).entries()) {
    if (sources[joint]! >= 0) children[parent]?.push(joint);
  }
  const [inLimb, inFoot] = [own.under(limbs), own.under(feet)];
  const turns: Quaternion[] = [];
  return own.rig.joints.map(({ parent }, joint) => {
    const from = sources[joint]!;
    const inherited = inFoot[joint] ? NO_ROTATION : (turns[parent] ?? NO_ROTATION);
    const bones = (inLimb[joint] && !inFoot[joint] && from >= 0 ? children[joint]! : [])
      .map((child) => [own.between(joint, child), source.between(from, sources[child]!)] as const)
      .filter((pair) => pair.every((bone) => Math.hypot(...bone) > 1e-9));
    const ownBones = bones.map(([bone]) => rotate(inherited, unit(bone)));
    const wanted = bones.map(([, bone]) => unit(bone));
    turns[joint] = bones.length > 0 ? multiply(bestTurn(ownBones, wanted), inherited) : inherited;
    return from < 0
      ? NO_ROTATION
      : multiply(conjugate(source.joints[from]!.r), multiply(turns[joint], own.joints[joint]!.r));
  });
}

/**
 * The character's size as a multiple of the source's. Stride follows the length of the legs. Where they are not known,
 * the height of the hips stands in, and then the length of all matched bones.
 */
export function sizeRatio(
  own: RestPose,
  source: RestPose,
  sources: readonly number[],
  { hips, limbs, feet }: Retargeting,
): number {
  const parents = matchedParents(own.rig, sources);
  const lengths = (ends: readonly number[]): [number, number] => {
    const bones = ends.filter((joint) => sources[joint]! >= 0 && parents[joint]! >= 0);
    const total = (bone: (joint: number) => Vector3) =>
      bones.reduce((sum, joint) => sum + Math.hypot(...bone(joint)), 0);
    return [
      total((joint) => own.between(parents[joint]!, joint)),
      total((joint) => source.between(sources[parents[joint]!]!, sources[joint]!)),
    ];
  };
  const legs = feet.flatMap((foot) => {
    const line = [foot, ...own.ancestors(foot)];
    return line.slice(
      0,
      Math.max(
        0,
        line.findIndex((joint) => limbs.includes(joint)),
      ),
    );
  });
  const heights = [own.joints[hips]?.t[1] ?? 0, source.joints[sources[hips] ?? -1]?.t[1] ?? 0] as const;
  const [ours, theirs] = [lengths(legs), heights, lengths([...sources.keys()])].find((pair) =>
    pair.every((size) => size > 1e-9),
  ) ?? [1, 1];
  return ours / theirs;
}

/** A source with the character's joint axes, made to stand as the character does, with its ankles as high in proportion. */
export function borrowStance(
  own: RestPose,
  source: RestPose,
  sources: readonly number[],
  retargeting: Retargeting,
): RestPose {
  const owners = new Map(sources.map((from, joint) => [from, own.joints[joint]!]));
  const joints = source.inModelSpace((joint, parent) => {
    const [{ bind }, owner] = [source.rig.joints[joint]!, owners.get(joint)];
    return owner ? { ...bind, r: multiply(conjugate(parent.r), owner.r) } : bind;
  });
  const turned = new RestPose(source.rig, source.stand.r, joints);
  const { hips, feet } = retargeting;
  const [from, foot] = [sources[hips] ?? -1, feet.find((joint) => sources[joint]! >= 0)];
  if (from < 0 || foot === undefined) return turned;
  const ratio = sizeRatio(own, turned, sources, retargeting);
  const gap = (joint: number) => minus(times(own.joints[joint]!.t, 1 / ratio), joints[sources[joint]!]!.t);
  const [[x, , z], [, y], inBody] = [gap(hips), gap(foot), turned.under([from])];
  const placed = joints.map((joint, at) => (inBody[at] ? { ...joint, t: plus(joint.t, [x, y, z]) } : joint));
  return new RestPose(source.rig, source.stand.r, placed);
}
