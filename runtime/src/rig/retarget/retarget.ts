import { headingsOf } from "../heading.ts";
import { conjugate, fromParent, minus, multiply, NO_ROTATION, plus, rotate, yawRotation } from "../math.ts";
import type { Rig, Track } from "../rig.ts";
import { TrackSet } from "../tracks.ts";
import { findFollowers } from "./followers.ts";
import { joinHands } from "./hands.ts";
import { plant } from "./planting.ts";
import { boneOf, carried, type Frame, lengthOf, type Pose, ZERO } from "./pose.ts";
import { Reach } from "./reach.ts";
import type { RestPose, Retargeting } from "./rest-poses.ts";
import { keyTimes, sampler } from "./sampling.ts";
import { Transfer } from "./transfer.ts";
import { shareRoll } from "./twist.ts";

/** Tracks with the rig that they were made for. */
export interface Motion {
  readonly rig: Rig;
  readonly tracks: readonly Track[];
  readonly duration: number;
}

/** A clip that ends nearer than this to where it began, in heights of the hips and in radians, is in place. */
const LEAST_DISTANCE = 0.1;
const LEAST_TURN = 0.3;

/** Where the source has no root, the character's follows the hips over the ground, if the clip goes anywhere. */
function carryRoot(own: RestPose, frames: readonly Frame[], root: number, hips: number): void {
  const headings = headingsOf(frames.map((frame) => frame.own.turns[hips]!));
  const progress = frames.map((frame, key) => {
    const [x, , z] = minus(frame.own.positions[hips]!, frames[0]!.own.positions[hips]!);
    return { pose: frame.own, travel: [x, 0, z] as const, turn: headings[key]! - headings[0]! };
  });
  const end = progress.at(-1)!;
  const goes = lengthOf(end.travel) > LEAST_DISTANCE * Math.abs(own.joints[hips]!.t[1]);
  const turns = Math.abs(end.turn) > LEAST_TURN;
  for (const { pose, travel, turn } of progress) {
    pose.turns[root] = yawRotation(turns ? turn : 0);
    pose.positions[root] = plus(goes ? travel : ZERO, rotate(pose.turns[root], own.joints[root]!.t));
  }
}

/** By joint that the clip gives no rotation of its own, the nearest joint of the body that has one and carries it. */
function idleJoints(transfer: Transfer, clip: TrackSet, followers: ReadonlyMap<number, number>): Map<number, number> {
  const { own, sources, anatomy, limbs } = transfer;
  const hinges = new Set(limbs.flatMap(({ top, middle, end }) => [top, middle, end]));
  const idle = new Map<number, number>();
  const add = (joint: number, carrier: number) => idle.set(joint, idle.get(carrier) ?? carrier);
  for (const joint of anatomy.order) {
    if (!hinges.has(joint) && !clip.find("rotation", sources[joint]!)) add(joint, anatomy.parents[joint]!);
  }
  for (const [joint, { parent }] of own.rig.joints.entries()) {
    if (sources[joint]! < 0) add(joint, followers.get(joint) ?? parent);
  }
  return idle;
}

/** The local tracks that put some joints where poses have them. The others keep their rest transforms. */
function localTracks(
  { own, anatomy, sliding }: Transfer,
  poses: readonly Pose[],
  times: Float32Array,
  posed: ReadonlySet<number>,
): Track[] {
  const carriers: number[] = [];
  return own.rig.joints.flatMap(({ parent }, joint): Track[] => {
    const carrier = carriers[parent] ?? -1;
    carriers[joint] = posed.has(joint) ? joint : carrier;
    if (!posed.has(joint)) return [];
    const [rest, above] = [own.joints[joint]!, own.joints[parent] ?? own.stand];
    const track = (channel: Track["channel"], size: number, local: (pose: Pose) => readonly number[]): Track => {
      const values = new Float32Array(size * poses.length);
      for (let key = 0; key < poses.length; key++) {
        const value = local(poses[key]!);
        for (let part = 0; part < size; part++) values[size * key + part] = value[part]!;
      }
      return { channel, target: joint, interpolation: "linear", times, values };
    };
    const undo = (pose: Pose) => (carrier < 0 ? NO_ROTATION : conjugate(pose.turns[carrier]!));
    const intoParent = conjugate(above.r);
    const rotation = track("rotation", 4, (pose) =>
      multiply(multiply(intoParent, undo(pose)), multiply(pose.turns[joint]!, rest.r)),
    );
    const atRest = (pose: Pose) =>
      carrier < 0
        ? pose.positions[joint]!
        : plus(own.joints[carrier]!.t, rotate(undo(pose), boneOf(pose, carrier, joint)));
    const strays = (pose: Pose) => lengthOf(minus(atRest(pose), rest.t)) > 1e-6 * anatomy.height;
    const isJoined = carrier >= 0 && carrier === anatomy.parents[joint] && !sliding.has(joint);
    return !isJoined && poses.some(strays)
      ? [rotation, track("translation", 3, (pose) => fromParent(above, atRest(pose)))]
      : [rotation];
  });
}

/** A motion's joint tracks for a character with other proportions, joint axes and rest pose. */
export function retarget(
  character: Rig,
  motion: Motion,
  sources: readonly number[],
  retargeting: Retargeting,
  rootJoint: number | undefined,
): Track[] {
  const transfer = new Transfer(character, motion.rig, sources, retargeting);
  const { own, anatomy, limbs } = transfer;
  const { hips } = retargeting;
  const hasHips = (sources[hips] ?? -1) >= 0;
  const clip = new TrackSet(motion.rig, motion.tracks);
  const times = keyTimes(motion.tracks, motion.duration);
  const sample = sampler(
    transfer.source,
    clip,
    sources.filter((from) => from >= 0),
  );
  const frames = Array.from(times, (time) => transfer.frame(time, sample(time)));
  const posed = new Set(anatomy.order);

  if (hasHips && rootJoint !== undefined && sources[rootJoint]! < 0 && [...own.ancestors(hips)].includes(rootJoint)) {
    carryRoot(own, frames, rootJoint, hips);
    posed.add(rootJoint);
  }
  const reaches = limbs.flatMap((limb) =>
    limb.end === undefined ? [] : [new Reach(transfer, limb, limb.end, frames)],
  );
  if (hasHips) plant(transfer, retargeting, frames, reaches);
  joinHands(transfer, frames, reaches);

  const followers = hasHips ? findFollowers(transfer, hips, [hips, rootJoint ?? hips]) : new Map<number, number>();
  for (const [joint, leader] of followers) {
    // It needs no tracks if its parent already takes it along.
    const { parent } = character.joints[joint]!;
    if (followers.get(parent) === leader) continue;
    const offset = own.between(leader, joint);
    for (const { own: pose } of frames) {
      pose.turns[joint] = pose.turns[leader]!;
      pose.positions[joint] = carried(pose, leader, offset);
    }
    posed.add(joint);
  }
  for (const joint of shareRoll(transfer, frames, idleJoints(transfer, clip, followers))) posed.add(joint);
  return localTracks(
    transfer,
    frames.map((frame) => frame.own),
    times,
    posed,
  );
}
