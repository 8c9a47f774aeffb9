// Finds the coarsest step for each track that keeps every joint within the error. It goes from the root outward, and
// judges each track by the error that has really built up so far, so what one joint leaves of its share goes to the next.
import type { Column } from "../../rig/columns.ts";
import type { Channel, Rig, Track } from "../../rig/rig.ts";
import { jointChannels, type TrackSet } from "../../rig/tracks.ts";
import { constantTrack } from "../../rig/make-tracks.ts";
import { type CodedTrack, codeTrack, restValue, toSeries } from "./coded-track.ts";
import { emptyPath, jointPath, largestError, sampleTrack, topPath } from "./joint-paths.ts";
import { STEP_BITS, stepOf } from "./series.ts";

/** In metres: the error is measured so far from each joint. */
const SHELL = 0.03;
/** A last joint that moves no skin may be a socket, with a sword in it. */
const SOCKET = 0.3;
/** A still track is one key, so it costs little to keep it fine. */
const STILL_SHARE = 0.1;
/** Room for the kernels' rounding, and for what lies between two keys. */
const MARGIN = 0.97;
/** A morph's weight may be off by this much for each metre of error, as if it moved the skin by a metre. */
export const MORPH_ERROR = 1;

export interface Tolerance {
  /** In metres. */
  readonly error: number;
  /** The metres in one of the rig's units. */
  readonly scale: number;
}

export interface ClipToCode {
  readonly tracks: TrackSet;
  /** Those of the tracks that are stored as they are. */
  readonly exact: ReadonlySet<Track>;
  readonly frames: Float32Array;
  /** Set for an additive clip: the pose that it is a difference from. */
  readonly base: ((channel: Channel, target: number) => readonly number[]) | undefined;
}

/** Per joint and in its own units: the shell, and how far the mesh that it moves reaches. */
export function shellsOf({ joints, bounds }: Rig, scale: number): { shell: number; reach: number }[] {
  const scales: number[] = [];
  const parents = new Set(joints.map(({ parent }) => parent));
  return joints.map(({ parent, bind }, joint) => {
    const own = (scales[joint] = (scales[parent] ?? scale) * (Math.min(...bind.s.map(Math.abs)) || 1));
    const box = bounds?.[joint];
    const skin = box && Math.hypot(...box.min.map((low, axis) => Math.max(-low, box.max[axis]!)));
    const socket = bounds && !parents.has(joint) ? SOCKET / own : 0;
    return { shell: SHELL / own, reach: Math.max(SHELL / own, skin ?? socket) };
  });
}

/** The coarsest step that `fits`, or else the track as it is. */
function coarsest(track: Track, rest: readonly number[], fits: (coded: Track, step: number) => boolean): CodedTrack {
  const exact = toSeries(track, rest);
  let best: CodedTrack = { track };
  for (let [low, high] = [0, 2 ** STEP_BITS - 1]; low <= high; ) {
    const step = (low + high) >> 1;
    const coded = codeTrack(track, exact, rest, step);
    if (coded && !fits(coded.track, step)) high = step - 1;
    else [best, low] = [coded ?? best, step + 1];
  }
  return best;
}

const largestOf = (samples: Column, measure: (x: number, y: number, z: number) => number) => {
  let largest = 0;
  for (let at = 0; at < samples.length; at += 3)
    largest = Math.max(largest, measure(samples[at]!, samples[at + 1]!, samples[at + 2]!));
  return largest;
};

/** Each joint's translation, rotation and scale in each frame. */
export function sampleJoints(tracks: TrackSet, frames: Float32Array, base: ClipToCode["base"]): Column[][] {
  return tracks.rig.joints.map((_, joint) =>
    jointChannels.map((channel) => {
      const atRest = () => constantTrack(channel, joint, restValue(tracks.rig, channel, joint, base !== undefined));
      return sampleTrack(tracks.find(channel, joint) ?? atRest(), frames, base?.(channel, joint));
    }),
  );
}

/** Returns each track as it is stored, and the largest error within 3 cm of a joint, in metres. */
export function codeClip({ tracks, exact: kept, frames, base }: ClipToCode, { error, scale }: Tolerance) {
  const { rig } = tracks;
  const { joints } = rig;
  const rest = (channel: Channel, target: number) => restValue(rig, channel, target, base !== undefined);
  const sample = (track: Track) => sampleTrack(track, frames, base?.(track.channel, track.target));
  const own = joints.map((_, joint) => jointChannels.map((channel) => tracks.find(channel, joint)));
  const locals = sampleJoints(tracks, frames, base);
  const shareOf = (track: Track | undefined) =>
    !track || kept.has(track) ? 0 : track.times.length === 1 ? STILL_SHARE : 1;
  const shells = shellsOf(rig, scale);
  // How far each joint's chains reach, and the shares of the error that the longest of them has yet to spend.
  const reaches = shells.map(({ reach }) => reach);
  const below = joints.map(() => 0);
  for (const [joint, { parent }] of [...joints.entries()].reverse()) {
    if (parent < 0) continue;
    const [t, , s] = locals[joint]!;
    const stretch = largestOf(s!, (...parts) => Math.max(...parts.map(Math.abs)));
    reaches[parent] = Math.max(reaches[parent]!, largestOf(t!, Math.hypot) + stretch * reaches[joint]!);
    below[parent] = Math.max(below[parent]!, below[joint]! + own[joint]!.reduce((sum, each) => sum + shareOf(each), 0));
  }

  const found = new Map<Track | undefined, CodedTrack>([...kept].map((track) => [track, { track }]));
  const done: { exact: Float64Array; path: Float64Array; spent: number }[] = [];
  const [top, tried] = [topPath(scale), emptyPath(frames.length)];
  let worst = 0;
  for (const [joint, { parent }] of joints.entries()) {
    const above = done[parent];
    const local = locals[joint]!;
    const exact = jointPath(above?.exact ?? top, local, emptyPath(frames.length));
    const errorWith = (channels: readonly Column[]) =>
      largestError(jointPath(above?.path ?? top, channels, tried), exact, reaches[joint]!);
    let spent = above?.spent ?? 0;
    const all = spent + below[joint]! + own[joint]!.reduce((sum, each) => sum + shareOf(each), 0);
    for (const [at, track] of own[joint]!.entries()) {
      if (!track || kept.has(track)) continue;
      spent += shareOf(track);
      // Errors that are unrelated add up more slowly than their sum. What comes from above is never this track's fault.
      const most = Math.max(
        MARGIN * error * (spent / all) ** 0.75,
        Math.min(MARGIN * error, errorWith(local) + error / 100),
      );
      const chosen = coarsest(
        track,
        rest(track.channel, joint),
        (each) => errorWith(local.with(at, sample(each))) <= most,
      );
      local[at] = sample(chosen.track);
      found.set(track, chosen);
    }
    const path = jointPath(above?.path ?? top, local, emptyPath(frames.length));
    worst = Math.max(worst, largestError(path, exact, shells[joint]!.shell));
    done[joint] = { exact, path, spent };
  }
  for (const track of tracks.tracks.filter(({ channel }) => channel === "morph"))
    if (!kept.has(track))
      found.set(
        track,
        coarsest(track, rest("morph", track.target), (_, step) => stepOf(step) / 2 <= MORPH_ERROR * error),
      );
  return { found, error: worst };
}
