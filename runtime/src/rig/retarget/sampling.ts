import { isConstant, unionOfTimes, valueAt } from "../../pose/curve.ts";
import { compose, conjugate, multiply } from "../math.ts";
import { linearTimes } from "../model-space.ts";
import type { Quaternion, Track, Transform, Vector3 } from "../rig.ts";
import { jointChannels, TrackSet } from "../tracks.ts";
import { angleOf, clamp, type Frame } from "./pose.ts";
import type { RestPose } from "./rest-poses.ts";
import type { Transfer } from "./transfer.ts";

/** Every joint gets a key whenever any has one, so keys that differ from joint to joint are thinned to this rate. */
const MOST_KEYS_A_SECOND = 240;
/** Contacts hold only at keys, so sparse keys are filled in to this rate, with at most so many between two. */
const LEAST_KEYS_A_SECOND = 30;
const MOST_PARTS = 32;
/** The most that a bone with a loose end turns between two keys, in radians. */
const MOST_LOOSE_TURN = 0.15;

function keyTimes(moving: readonly Track[], duration: number): Float32Array {
  const all = unionOfTimes([[0, duration], ...moving.map(linearTimes)]).filter(
    (time) => time >= 0 && time <= Math.fround(duration),
  );
  if (moving.length === 0) return all;
  const tick = (key: number) => Math.floor(all[key]! * MOST_KEYS_A_SECOND);
  const thinned =
    all.length <= MOST_KEYS_A_SECOND * duration + 2
      ? all
      : all.filter((_, key) => key === 0 || key === all.length - 1 || tick(key) !== tick(key - 1));
  const times: number[] = [];
  for (let key = 0; key < thinned.length; key++) {
    const time = thinned[key]!;
    const span = (thinned[key + 1] ?? time) - time;
    const parts = clamp(Math.round(span * LEAST_KEYS_A_SECOND), 1, MOST_PARTS);
    for (let part = 0; part < parts; part++) times.push(time + (span * part) / parts);
  }
  return new Float32Array(times);
}

/** Samples some joints of a clip, and those above them, in model space. Each call fills the same list. */
function sampler(
  rest: RestPose,
  clip: TrackSet,
  moving: TrackSet,
  wanted: readonly number[],
): (time: number) => Transform[] {
  const { joints: all } = rest.rig;
  const needed = new Set(wanted);
  for (const joint of needed) if (all[joint]!.parent >= 0) needed.add(all[joint]!.parent);
  const joints = [...needed]
    .sort((a, b) => a - b)
    .map((joint) => {
      const [t, r, s] = jointChannels.map((channel) => moving.find(channel, joint));
      return { joint, parent: all[joint]!.parent, first: clip.transformAt(joint, 0), t, r, s };
    });
  const placed = Array<Transform>(all.length);
  return (time) => {
    for (const { joint, parent, first, t, r, s } of joints) {
      const local =
        !t && !r && !s
          ? first
          : {
              t: t ? (valueAt(t, time) as readonly number[] as Vector3) : first.t,
              r: r ? (valueAt(r, time) as readonly number[] as Quaternion) : first.r,
              s: s ? (valueAt(s, time) as readonly number[] as Vector3) : first.s,
            };
      placed[joint] = compose(parent < 0 ? rest.stand : placed[parent]!, local);
    }
    return placed;
  };
}

/** Both skeletons at each key that the retargeted clip needs. */
export function framesOf(transfer: Transfer, clip: TrackSet, duration: number): Frame[] {
  const { own, source, sources, limbs } = transfer;
  const moving = clip.tracks.filter((track) => track.channel !== "morph" && !isConstant(track));
  const sample = sampler(
    source,
    clip,
    new TrackSet(clip.rig, moving),
    sources.filter((from) => from >= 0),
  );
  const frameAt = (time: number) => transfer.frame(time, sample(time));
  const frames = Array.from(keyTimes(moving, duration), frameAt);
  // A foot that does not hang from its shin cuts the corner between two keys, so a fast turn needs more of them.
  const loose = limbs.filter(({ middle, end }) => end !== undefined && ![...own.ancestors(end)].includes(middle));
  if (loose.length === 0) return frames;
  return frames.flatMap((frame, key) => {
    const next = frames[key + 1] ?? frame;
    const turns = loose.map(({ middle }) =>
      angleOf(multiply(next.own.turns[middle]!, conjugate(frame.own.turns[middle]!))),
    );
    const span = next.time - frame.time;
    const parts = Math.min(
      Math.ceil(Math.max(0, ...turns) / MOST_LOOSE_TURN),
      Math.floor(span * MOST_KEYS_A_SECOND),
      MOST_PARTS,
    );
    const between = Array.from({ length: parts - 1 }, (_, part) =>
      Math.fround(frame.time + (span * (part + 1)) / parts),
    );
    return [frame, ...between.map(frameAt)];
  });
}
