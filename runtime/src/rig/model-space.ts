import { isConstant, unionOfTimes } from "../pose/curve.ts";
import type { Rig, Track } from "./rig.ts";
import { jointChannels, type TrackSet } from "./tracks.ts";

const CUBIC_SUBDIVISIONS = 16;

/** A joint and its ancestors, from the joint upward. */
export function lineage(rig: Rig, joint: number): number[] {
  const line: number[] = [];
  for (let at = joint; at >= 0; at = rig.joints[at]!.parent) line.push(at);
  return line;
}

/** Times between which straight lines follow a track closely. */
export function linearTimes({ interpolation, times }: Track): Float32Array | number[] {
  if (interpolation === "linear") return times;
  return [...times].flatMap((time, key) => {
    const span = time - (times[key - 1] ?? time);
    if (interpolation === "step") return [time * (1 - 2 ** -22), time];
    return Array.from({ length: CUBIC_SUBDIVISIONS }, (_, part) => time - (span * part) / CUBIC_SUBDIVISIONS);
  });
}

/** The times, from 0 to the end, at which a joint's path through model space may bend. */
export function pathTimes(clip: TrackSet, joint: number, duration: number): Float32Array {
  const moving = lineage(clip.rig, joint)
    .flatMap((each) => jointChannels.flatMap((channel) => clip.find(channel, each) ?? []))
    .filter((track) => !isConstant(track));
  return timesOfTracks(moving, duration);
}

/** The times, from 0 to the end, between which straight lines follow all of some tracks. */
export function timesOfTracks(tracks: readonly Track[], duration: number): Float32Array {
  const all = unionOfTimes([[0, duration], ...tracks.map(linearTimes)]);
  return all.subarray(all.indexOf(0), all.indexOf(Math.fround(duration)) + 1);
}
