// Follows a few joints through a rig's clips.
import { compose } from "../../rig/math.ts";
import { NO_TRANSFORM } from "../../rig/pose.ts";
import type { Animation, Rig, Transform, Vector3 } from "../../rig/rig.ts";
import { TrackSet } from "../../rig/tracks.ts";
import { lineage } from "./hierarchy.ts";

const MOST_CLIPS = 6;
const FRAMES = 20;
/** Of a long take, this many seconds from its middle are enough. */
const MOST_SECONDS = 2;

/** Clips that are named as going forward, or else any that are not named as going another way. */
export function forwardClips({ animations }: Rig): Animation[] {
  const usable = animations.filter(({ name, duration }) => duration > 0 && !/back|bwd|revers|straf/i.test(name));
  const walks = usable.filter(({ name }) => /walk|run|jog|trot|gallop|swim|fly/i.test(name));
  return (walks.length > 0 ? walks : usable).slice(0, MOST_CLIPS);
}

/** For each frame, the places of some joints in model space. */
export function trace(rig: Rig, { tracks, duration }: Animation, joints: readonly number[]): Vector3[][] {
  const clip = new TrackSet(rig, tracks);
  const needed = [...new Set(joints.flatMap((joint) => lineage(rig, joint)))];
  const seconds = Math.min(duration, MOST_SECONDS);
  return Array.from({ length: FRAMES + 1 }, (_, frame) => {
    const time = (duration - seconds) / 2 + (seconds * frame) / FRAMES;
    const placed = new Map<number, Transform>();
    for (const joint of needed) {
      placed.set(joint, compose(placed.get(rig.joints[joint]!.parent) ?? NO_TRANSFORM, clip.transformAt(joint, time)));
    }
    return joints.map((joint) => placed.get(joint)!.t);
  });
}
