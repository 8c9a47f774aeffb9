import { columnOf, minusAll, plusRotatedAll, scaleAll, vectorAt, yawRotations } from "../columns.ts";
import { headingsOf } from "../heading.ts";
import { lengthOf, ZERO } from "../measures.ts";
import type { Rig, Track } from "../rig.ts";
import { TrackSet } from "../tracks.ts";
import { findFollowers, follow } from "./followers.ts";
import { joinHands } from "./contacts/hands.ts";
import { localTracks } from "./local-tracks.ts";
import { plant } from "./contacts/planting.ts";
import type { Frames } from "./transfer/pose.ts";
import { Reach } from "./contacts/reach.ts";
import type { RestPose, Retargeting } from "./transfer/rest-poses.ts";
import { framesOf } from "./sampling.ts";
import type { Transfer } from "./transfer/transfer.ts";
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
function carryRoot(rest: RestPose, { times, own }: Frames, root: number, hips: number): void {
  const headings = headingsOf(own.turns[hips]!);
  const positions = own.positions[hips]!;
  const travel = scaleAll(minusAll(positions, positions.subarray(0, 3)), columnOf([1, 0, 1]));
  const goes = lengthOf(vectorAt(travel, times.length - 1)) > LEAST_DISTANCE * Math.abs(rest.joints[hips]!.t[1]);
  const turns = Math.abs(headings.at(-1)! - headings[0]!) > LEAST_TURN;
  own.turns[root] = yawRotations(turns ? minusAll(headings, headings.subarray(0, 1)) : new Float64Array(times.length));
  own.positions[root] = plusRotatedAll(goes ? travel : columnOf(ZERO), own.turns[root], columnOf(rest.joints[root]!.t));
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
  const posed = new Set(anatomy.order);

  if (hasHips && rootJoint !== undefined && sources[rootJoint]! < 0 && own.ancestors(hips).includes(rootJoint)) {
    carryRoot(own, frames, rootJoint, hips);
    posed.add(rootJoint);
  }
  const reaches = limbs.flatMap((limb) =>
    limb.end === undefined ? [] : [new Reach(transfer, limb, limb.end, frames)],
  );
  if (hasHips) plant(transfer, retargeting, frames, reaches);
  joinHands(transfer, frames, reaches);

  const followers = hasHips ? findFollowers(transfer, hips, [hips, rootJoint ?? hips]) : new Map<number, number>();
  for (const joint of follow(own, frames.own, followers)) posed.add(joint);
  for (const joint of shareRoll(transfer, frames, clip, followers)) posed.add(joint);
  return localTracks(transfer, frames, posed);
}
