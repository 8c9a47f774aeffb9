import { dotProduct, isConstant } from "../../pose/curve.ts";
import { type Column, columnOf, conjugateAll, multiplyAll, plusAll, scaleAll } from "../columns.ts";
import { nearestTurn } from "../heading.ts";
import { dot, unit } from "../math.ts";
import { about, lengthOf } from "../measures.ts";
import { lineage } from "../model-space.ts";
import type { Vector3 } from "../rig.ts";
import type { TrackSet } from "../tracks.ts";
import { atLeast, dotAll, linearAll, unitAll } from "./transfer/columns.ts";
import { ON_BONE } from "./transfer/limbs.ts";
import { boneOf, carried, fade, type Frames, nearestOnBone, type Poses } from "./transfer/pose.ts";
import type { RestPose } from "./transfer/rest-poses.ts";
import type { Transfer } from "./transfer/transfer.ts";

interface Twist {
  readonly joint: number;
  /** How far along its bone it lies, from 0 to 1. */
  readonly share: number;
}

interface Bone {
  readonly start: number;
  readonly end: number;
  readonly twists: readonly Twist[];
  /** Per key, the bone's own roll on its parent, and the next joint's on the bone. */
  readonly rollsAtStart: Column;
  readonly rollsAtEnd: Column;
}

function isMidway({ share }: Twist): boolean {
  return share > 0.1 && share < 0.9;
}

function isAtRest(clip: TrackSet, joint: number): boolean {
  const track = clip.find("rotation", joint);
  if (!track) return true;
  return (
    isConstant(track) &&
    Math.abs(dotProduct(clip.valueAt("rotation", joint, 0), clip.rig.joints[joint]!.bind.r)) > 1 - 1e-6
  );
}

/** By joint that the clip gives no rotation of its own, the nearest joint of the body that has one and carries it. */
function idleJoints(transfer: Transfer, clip: TrackSet, followers: ReadonlyMap<number, number>): Map<number, number> {
  const { own, sources, anatomy, limbs } = transfer;
  const hinges = new Set(limbs.flatMap(({ top, middle, end }) => [top, middle, end]));
  const idle = new Map<number, number>();
  const add = (joint: number, carrier: number) => idle.set(joint, idle.get(carrier) ?? carrier);
  for (const joint of anatomy.order) {
    if (!hinges.has(joint) && isAtRest(clip, sources[joint]!)) add(joint, anatomy.parents[joint]!);
  }
  for (const [joint, { parent }] of own.rig.joints.entries()) {
    if (sources[joint]! < 0) add(joint, followers.get(joint) ?? parent);
  }
  return idle;
}

/** Per key, how far a joint rolls about an axis, in radians, from how it rests on another. */
function rolls({ turns }: Poses, from: number, joint: number, axis: Vector3): Column {
  const local = from < 0 ? turns[joint]! : multiplyAll(conjugateAll(turns[from]!), turns[joint]!);
  return rollsAbout(axis, local);
}

function rollsAbout(axis: Vector3, local: Column): Column {
  const angles = new Float64Array(local.length / 4);
  for (let key = 0, before = 0; key < angles.length; key++) {
    const w = local[4 * key + 3]!;
    const sine = local[4 * key]! * axis[0] + local[4 * key + 1]! * axis[1] + local[4 * key + 2]! * axis[2];
    // A bone swung half a turn has no definite roll.
    const weight = 1 - fade(Math.sqrt(sine * sine + w * w), 0.1, 0.3);
    const angle = 2 * Math.atan2(sine, w);
    before = weight === 0 ? 0 : nearestTurn(angle, before);
    angles[key] = weight * before;
  }
  return angles;
}

function turnsAbout(axis: Vector3, angles: Column): Column {
  const turns = new Float64Array(4 * angles.length);
  for (let key = 0; key < angles.length; key++) turns.set(about(axis, angles[key]!), 4 * key);
  return turns;
}

/** Rolls each twist joint by its share of the way from the joint above the bone to the joint below. */
function spread(own: RestPose, poses: Poses, { start, end, twists, rollsAtStart, rollsAtEnd }: Bone): void {
  const line = lineage(own.rig, end);
  const along = unit(own.between(start, end));
  // Joints in line each carry a length of the bone's skin, so the first of them gives up its roll too.
  const isInLine = twists.some((twist) => line.includes(twist.joint) && isMidway(twist));
  const rolling = [...twists, ...(isInLine ? [{ joint: start, share: 0 }] : [])].map(({ joint, share }) => {
    // Rolling about the line to its child leaves that child in place.
    const toChild = unit(own.between(joint, line[line.indexOf(joint) - 1] ?? joint));
    return { joint, share, offset: own.between(start, joint), axis: dot(toChild, along) > 0.9 ? toChild : along };
  });
  const turns = poses.turns[start]!;
  const places = rolling.map(({ offset }) => carried(poses, start, offset));
  for (const [at, { joint, share, axis }] of rolling.entries()) {
    const rolled = turnsAbout(axis, plusAll(linearAll(0, share, rollsAtEnd), rollsAtStart, share - 1));
    poses.positions[joint] = places[at]!;
    poses.turns[joint] = multiplyAll(turns, rolled, rolled);
  }
}

/** Spreads the roll of each limb's bones over the twist joints that lie along them, and returns those joints. */
export function shareRoll(
  transfer: Transfer,
  { own: poses }: Frames,
  clip: TrackSet,
  followers: ReadonlyMap<number, number>,
): number[] {
  const { own, anatomy, limbs } = transfer;
  const idle = [...idleJoints(transfer, clip, followers)];
  const at = (joint: number) => own.joints[joint]!.t;
  const twistsOn = (start: number, end: number): Twist[] =>
    idle
      .filter(([, carrier]) => carrier === start)
      .map(([joint]) => ({ joint, ...nearestOnBone(at(joint), at(start), at(end)) }))
      .filter(({ distance }) => distance < ON_BONE * lengthOf(own.between(start, end)))
      // What hangs loose at a bone's ends is a control.
      .filter((twist) => !followers.has(twist.joint) || isMidway(twist));

  // All rolls are measured before any is spread, since a bone's is measured against its neighbours.
  const bones = limbs.flatMap(({ top, middle, end }): Bone[] => {
    if (end === undefined) return [];
    const [onUpper, onLower] = [twistsOn(top, middle), twistsOn(middle, end)];
    if (onUpper.length + onLower.length === 0) return [];
    const [upper, lower] = [unit(own.between(top, middle)), unit(own.between(middle, end))];
    const straightness = atLeast(0, dotAll(unitAll(boneOf(poses, top, middle)), unitAll(boneOf(poses, middle, end))));
    const rollsAtStart = rolls(poses, anatomy.parents[top]!, top, upper);
    const rollsAtEnd = scaleAll(rolls(poses, top, middle, lower), straightness);
    return [
      { start: top, end: middle, twists: onUpper, rollsAtStart, rollsAtEnd },
      {
        start: middle,
        end,
        twists: onLower,
        rollsAtStart: columnOf([0]),
        rollsAtEnd: rolls(poses, middle, end, lower),
      },
    ];
  });
  for (const bone of bones) spread(own, poses, bone);
  return bones.flatMap(({ twists }) => twists.map(({ joint }) => joint));
}
