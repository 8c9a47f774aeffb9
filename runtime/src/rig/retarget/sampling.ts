import { isConstant, unionOfTimes, valueAt } from "../../pose/curve.ts";
import { compose } from "../math.ts";
import { linearTimes } from "../model-space.ts";
import type { Quaternion, Track, Transform, Vector3 } from "../rig.ts";
import { jointChannels, type TrackSet } from "../tracks.ts";
import { clamp } from "./pose.ts";
import type { RestPose } from "./rest-poses.ts";

/** Every joint gets a key whenever any has one, so keys that differ from joint to joint are thinned to this rate. */
const MOST_KEYS_A_SECOND = 240;
/** Contacts hold only at keys, so sparse keys are filled in to this rate, with at most so many between two. */
const LEAST_KEYS_A_SECOND = 30;
const MOST_PARTS = 32;
/** A foot that does not hang from its shin cuts the corner between two keys, so it needs more. */
const LOOSE_KEYS_A_SECOND = 90;

export function keyTimes(tracks: readonly Track[], duration: number, hasLooseEnds: boolean): Float32Array {
  const rate = hasLooseEnds ? LOOSE_KEYS_A_SECOND : LEAST_KEYS_A_SECOND;
  const moving = tracks.filter((track) => track.channel !== "morph" && !isConstant(track));
  const all = unionOfTimes([[0, duration], ...moving.map(linearTimes)]).filter(
    (time) => time >= 0 && time <= Math.fround(duration),
  );
  if (moving.length === 0) return all;
  const tick = (key: number) => Math.floor(all[key]! * MOST_KEYS_A_SECOND);
  const thinned =
    all.length <= MOST_KEYS_A_SECOND * duration + 2
      ? all
      : all.filter((_, key) => key === 0 || key === all.length - 1 || tick(key) !== tick(key - 1));
  return Float32Array.from(
    [...thinned].flatMap((time, key) => {
      const span = (thinned[key + 1] ?? time) - time;
      const parts = clamp(Math.round(span * rate), 1, MOST_PARTS);
      return Array.from({ length: parts }, (_, part) => time + (span * part) / parts);
    }),
  );
}

/** Samples some joints of a clip, and those above them, in model space. */
export function sampler(rest: RestPose, clip: TrackSet, wanted: readonly number[]): (time: number) => Transform[] {
  const needed = new Set(wanted.flatMap((joint) => [joint, ...rest.ancestors(joint)]));
  const joints = [...needed]
    .sort((a, b) => a - b)
    .map((joint) => {
      const [t, r, s] = jointChannels.map((channel) => {
        const track = clip.find(channel, joint);
        return track && !isConstant(track) ? track : undefined;
      });
      return { joint, parent: rest.rig.joints[joint]!.parent, first: clip.transformAt(joint, 0), t, r, s };
    });
  return (time) => {
    const placed: Transform[] = [];
    for (const { joint, parent, first, t, r, s } of joints) {
      placed[joint] = compose(parent < 0 ? rest.stand : placed[parent]!, {
        t: t ? (valueAt(t, time) as readonly number[] as Vector3) : first.t,
        r: r ? (valueAt(r, time) as readonly number[] as Quaternion) : first.r,
        s: s ? (valueAt(s, time) as readonly number[] as Vector3) : first.s,
      });
    }
    return placed;
  };
}
