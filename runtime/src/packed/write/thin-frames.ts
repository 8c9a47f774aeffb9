// Slow motion and high frame rates have more frames than the error needs, and frames are most of a clip's memory. Those
// that stay are evenly spaced, so that the sample kernel finds them without a search.
import { splitWideTurns, unionOfTimes, valuesAt } from "../../pose/curve.ts";
import type { Rig, Track } from "../../rig/rig.ts";
import { TrackSet } from "../../rig/tracks.ts";
import { evenTimes } from "../pack-format.ts";
import { type ClipToCode, MORPH_ERROR, sampleJoints, shellsOf, type Tolerance } from "./choose-steps.ts";
import { emptyPath, jointPath, largestError, sampleTrack, topPath } from "./joint-paths.ts";

/** Of the error. The rest is for the rounding of the keys. */
const THINNING_SHARE = 0.6;

export interface SortedTracks {
  readonly times: Float32Array;
  /** The tracks that are still, and those that have a key at each of `times`. */
  readonly coded: readonly Track[];
  readonly loose: readonly Track[];
}

/** In metres: the most that a joint's skin, or a morph, differs between two forms of a clip. */
function errorBetween(own: TrackSet, other: TrackSet, frames: Float32Array, base: ClipToCode["base"], scale: number) {
  const { rig } = own;
  const [exact, paths] = [own, other].map((tracks) => {
    const done: Float64Array[] = [];
    for (const [joint, local] of sampleJoints(tracks, frames, base).entries())
      done.push(jointPath(done[rig.joints[joint]!.parent] ?? topPath(scale), local, emptyPath(frames.length)));
    return done;
  });
  const ofJoints = shellsOf(rig, scale).map(({ reach }, joint) => largestError(paths![joint]!, exact![joint]!, reach));
  const ofMorphs = own.tracks
    .filter(({ channel }) => channel === "morph")
    .map((track) => {
      const [a, b] = [track, other.find("morph", track.target)!].map((each) => sampleTrack(each, frames, undefined));
      return a!.reduce((most, weight, frame) => Math.max(most, Math.abs(weight - b![frame]!)), 0) / MORPH_ERROR;
    });
  return [...ofJoints, ...ofMorphs].reduce((most, each) => Math.max(most, each), 0);
}

/** Halves a clip's frame rate for as long as the error allows. `lost` is the error that this makes, in metres. */
export function thinFrames(rig: Rig, clip: SortedTracks, base: ClipToCode["base"], { error, scale }: Tolerance) {
  const withLoose = (coded: readonly Track[]) => new TrackSet(rig, [...coded, ...clip.loose]);
  let best = { times: clip.times, coded: clip.coded, lost: 0 };
  while (best.times.length > 2) {
    const times = evenTimes((best.times.length >> 1) + 1, clip.times[0]!, clip.times.at(-1)!);
    const coded = clip.coded.map((track) => {
      if (track.times.length === 1) return track;
      return { ...track, times, values: new Float32Array(valuesAt(track, times)) };
    });
    if (coded.some((track) => splitWideTurns(track) !== track)) break;
    const frames = unionOfTimes([times, clip.times, ...clip.loose.map((track) => track.times)]);
    const lost = errorBetween(withLoose(clip.coded), withLoose(coded), frames, base, scale);
    if (!(lost <= THINNING_SHARE * error)) break;
    best = { times, coded, lost };
  }
  return best;
}
