import { isConstant, unionOfTimes } from "../pose/curve.ts";
import { type Correction, correctionTransform } from "./correction.ts";
import { multiply, NO_ROTATION, toParent } from "./math.ts";
import type { Quaternion, Rig, Track, Transform, Vector3 } from "./rig.ts";
import { jointChannels, type TrackSet } from "./tracks.ts";

const CUBIC_SUBDIVISIONS = 16;

/** A joint and its ancestors, from the joint upward. */
export function lineage(rig: Rig, joint: number): number[] {
  const line: number[] = [];
  for (let at = joint; at >= 0; at = rig.joints[at]!.parent) line.push(at);
  return line;
}

/** The local transforms that lead from a joint up to model space, the correction last. */
export function chainAt(clip: TrackSet, joint: number, time: number, correction: Correction): Transform[] {
  return [...lineage(clip.rig, joint).map((each) => clip.transformAt(each, time)), correctionTransform(correction)];
}

export function chainPosition(chain: readonly Transform[]): Vector3 {
  return chain.reduce<Vector3>((point, transform) => toParent(transform, point), [0, 0, 0]);
}

export function chainRotation(chain: readonly Transform[]): Quaternion {
  return chain.reduce((rotation, { r }) => multiply(r, rotation), NO_ROTATION);
}

/** Times between which straight lines follow a track closely. */
export function linearTimes({ interpolation, times }: Track): Iterable<number> {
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
  return unionOfTimes([[0, duration], ...moving.map(linearTimes)]).filter(
    (time) => time >= 0 && time <= Math.fround(duration),
  );
}
