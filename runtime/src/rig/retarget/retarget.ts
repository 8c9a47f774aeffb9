import { headingsOf } from "../heading.ts";
import { minus, plus, rotate, yawRotation } from "../math.ts";
import type { Rig, Track } from "../rig.ts";
import { TrackSet } from "../tracks.ts";
import { findFollowers, follow } from "./followers.ts";
import { joinHands } from "./hands.ts";
import { localTracks } from "./local-tracks.ts";
import { plant } from "./planting.ts";
import { type Frame, lengthOf, ZERO } from "./pose.ts";
import { Reach } from "./reach.ts";
import type { RestPose, Retargeting } from "./rest-poses.ts";
import { framesOf } from "./sampling.ts";
import type { Transfer } from "./transfer.ts";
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

/** A motion's joint tracks for a character with other proportions, joint axes and rest pose. */
export function retarget(
  transfer: Transfer,
  motion: Motion,
  retargeting: Retargeting,
  rootJoint: number | undefined,
): Track[] {
  const { own, sources, anatomy, limbs } = transfer;
  const { hips } = retargeting;
  const hasHips = (sources[hips] ?? -1) >= 0;
  const clip = new TrackSet(motion.rig, motion.tracks);
  const frames = framesOf(transfer, clip, motion.duration);
  const times = Float32Array.from(frames, ({ time }) => time);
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
  for (const joint of follow(own, frames, followers)) posed.add(joint);
  for (const joint of shareRoll(transfer, frames, clip, followers)) posed.add(joint);
  return localTracks(
    transfer,
    frames.map((frame) => frame.own),
    times,
    posed,
  );
}
