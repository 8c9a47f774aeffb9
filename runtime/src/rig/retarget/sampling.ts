import { isConstant, valuesAt } from "../../pose/curve.ts";
import { columnOf, multiplyAll, scaleAll, toParentAll, type TransformColumns, transformColumns } from "../columns.ts";
import { stepsOf } from "../heading.ts";
import { angleOf, clamp } from "../measures.ts";
import { timesOfTracks } from "../model-space.ts";
import type { Track } from "../rig.ts";
import { jointChannels, TrackSet } from "../tracks.ts";
import { quaternionAt } from "./transfer/columns.ts";
import type { Frames } from "./transfer/pose.ts";
import type { RestPose } from "./transfer/rest-poses.ts";
import type { Transfer } from "./transfer/transfer.ts";

/** Every joint gets a key whenever any has one, so keys that differ from joint to joint are thinned to this rate. */
const MOST_KEYS_A_SECOND = 240;
/** Contacts hold only at keys, so sparse keys are filled in to this rate, with at most so many between two. */
const LEAST_KEYS_A_SECOND = 30;
const MOST_PARTS = 32;
/** The most that a bone with a loose end turns between two keys, in radians. */
const MOST_LOOSE_TURN = 0.15;

function keyTimes(moving: readonly Track[], duration: number): Float32Array {
  const all = timesOfTracks(moving, duration);
  if (moving.length === 0) return all;
  const tick = (key: number) => Math.floor(all[key]! * MOST_KEYS_A_SECOND);
  const thinned =
    all.length <= MOST_KEYS_A_SECOND * duration + 2
      ? all
      : all.filter((_, key) => key === 0 || key === all.length - 1 || tick(key) !== tick(key - 1));
  return new Float32Array(withGapsFilled(thinned));
}

function withGapsFilled(keys: Float32Array): number[] {
  const times: number[] = [];
  for (let key = 0; key < keys.length; key++) {
    const time = keys[key]!;
    const span = keys[Math.min(key + 1, keys.length - 1)]! - time;
    const parts = clamp(Math.round(span * LEAST_KEYS_A_SECOND), 1, MOST_PARTS);
    for (let part = 0; part < parts; part++) times.push(time + (span * part) / parts);
  }
  return times;
}

/** Gives a joint of a clip in model space. Only the joints that are asked for, and those above them, are sampled. */
function sampler(rest: RestPose, clip: TrackSet, moving: TrackSet, times: Float32Array) {
  const placed = new Map([[-1, transformColumns(rest.stand)]]);
  return (wanted: number): TransformColumns => {
    const line = [wanted];
    for (const joint of line) if (!placed.has(joint)) line.push(rest.rig.joints[joint]!.parent);
    let parent = placed.get(line.pop()!)!;
    for (const joint of line.reverse()) {
      const [t, r, s] = jointChannels.map((channel) => {
        const track = moving.find(channel, joint);
        return track ? valuesAt(track, times) : columnOf(clip.valueAt(channel, joint, 0));
      });
      parent = { t: toParentAll(parent, t!), r: multiplyAll(parent.r, r!), s: scaleAll(parent.s, s!) };
      placed.set(joint, parent);
    }
    return parent;
  };
}

/** The times of some frames, with more between those where one of these joints turns fast. */
function withFastTurnsDivided({ times, own }: Frames, joints: readonly number[]): Float32Array {
  const steps = joints.map((joint) => stepsOf(own.turns[joint]!));
  const divided = [...times].flatMap((time, key) => {
    const span = (times[key + 1] ?? time) - time;
    if (span === 0) return time;
    const turn = Math.max(...steps.map((step) => angleOf(quaternionAt(step, key))));
    const parts = Math.min(Math.ceil(turn / MOST_LOOSE_TURN), Math.floor(span * MOST_KEYS_A_SECOND), MOST_PARTS);
    return parts > 1 ? Array.from({ length: parts }, (_, part) => time + (span * part) / parts) : time;
  });
  return new Float32Array(divided);
}

/** Both skeletons at each key that the retargeted clip needs. */
export function framesOf(transfer: Transfer, clip: TrackSet, duration: number): Frames {
  const { own, source, limbs } = transfer;
  const moving = new TrackSet(
    clip.rig,
    clip.tracks.filter((track) => track.channel !== "morph" && !isConstant(track)),
  );
  const framesAt = (times: Float32Array) => transfer.frames(times, sampler(source, clip, moving, times));
  const frames = framesAt(keyTimes(moving.tracks, duration));
  // A foot that does not hang from its shin cuts the corner between two keys, so a fast turn needs more of them.
  const loose = limbs.flatMap(({ middle, end }) =>
    end === undefined || own.ancestors(end).includes(middle) ? [] : middle,
  );
  const times = loose.length > 0 ? withFastTurnsDivided(frames, loose) : frames.times;
  return times.length > frames.times.length ? framesAt(times) : frames;
}
