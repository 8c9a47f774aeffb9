import { identityOf } from "./identity.ts";
import { minus } from "./math.ts";
import { restPose, turnsAlike } from "./pose.ts";
import { remembered } from "./remembered.ts";
import type { Rig, Transform, Vector3 } from "./rig.ts";
import { skinPose } from "./skin-pose.ts";

const TOLERANCE = 1e-4;
/** A joint that slides may rest this many times further off than its keys reach. */
const FURTHEST_SLIDE = 4;

const gap = (a: Vector3, b: Vector3) => Math.hypot(...minus(a, b));
const isNear = (a: Vector3, b: Vector3) => gap(a, b) <= TOLERANCE * Math.max(1, Math.hypot(...a));

export function isSameTransform(a: Transform, b: Transform): boolean {
  return isNear(a.t, b.t) && isNear(a.s, b.s) && turnsAlike(a.r, b.r);
}

/** Per joint, how far its translation keys stray from the first of their track, along an axis. */
function slides({ joints, animations }: Rig): number[] {
  const reaches = joints.map(() => 0);
  for (const { channel, target, values, interpolation } of animations.flatMap(({ tracks }) => tracks)) {
    if (channel !== "translation") continue;
    const [first, stride] = interpolation === "cubic" ? [3, 9] : [0, 3];
    for (let key = first; key < values.length; key += stride) {
      for (const axis of [0, 1, 2])
        reaches[target] = Math.max(reaches[target]!, Math.abs(values[key + axis]! - values[first + axis]!));
    }
  }
  return reaches;
}

function compare(character: Rig, source: Rig): boolean {
  const indices = new Map(character.joints.map(({ name }, index) => [name, index]));
  const pairs = source.joints.map(({ name }, theirs) => [indices.get(name) ?? -1, theirs] as const);
  const parentName = ({ joints }: Rig, joint: number) => joints[joints[joint]!.parent]?.name;
  if (!pairs.every(([own, theirs]) => own >= 0 && parentName(character, own) === parentName(source, theirs)))
    return false;
  const [ownRest, theirRest] = [restPose(character), restPose(source)];
  const differing = pairs.filter(([own, theirs]) => !isSameTransform(ownRest[own]!, theirRest[theirs]!));
  if (differing.length === 0) return true;

  const [ownBind, theirBind] = [skinPose(character), source.hasMesh ? skinPose(source) : undefined];
  const [ownSlides, theirSlides] = [slides(character), slides(source)];
  const skinned = new Set(character.skins.flatMap(({ joints }) => joints));
  const keyed = new Set(
    source.animations.flatMap(({ tracks }) =>
      tracks.flatMap(({ channel, target }) => (channel === "morph" ? [] : target)),
    ),
  );
  return differing.every(([own, theirs]) => {
    const [a, b] = [ownRest[own]!, theirRest[theirs]!];
    if (!skinned.has(own) && !keyed.has(theirs)) return false;
    // Two meshes show whether the joints' axes are the same, which bone lengths do not.
    if (ownBind && theirBind && !turnsAlike(ownBind[own]!.r, theirBind[theirs]!.r, 0.02)) return false;
    const slide = FURTHEST_SLIDE * Math.max(ownSlides[own]!, theirSlides[theirs]!);
    const fits = (offset: Vector3) =>
      [b.t, theirBind?.[theirs]!.t ?? b.t].some((other) => isNear(offset, other) || gap(offset, other) <= slide);
    return (fits(a.t) || fits(ownBind?.[own]!.t ?? a.t)) && gap(a.s, b.s) < 0.1 * Math.hypot(...a.s);
  });
}

const comparisons = remembered<boolean>();

/**
 * Whether the character has each of the source's joints, under the same parent and on a bone of the same length. The
 * two files may rest in different poses.
 */
export function isSameSkeleton(character: Rig, source: Rig): boolean {
  return comparisons(source, identityOf(character), () => compare(character, source));
}
