// Writes what `read-clip.ts` reads.
import { isConstant, splitWideTurns, unionOfTimes, valueAt } from "../../pose/curve.ts";
import { LANES } from "../../pose/layout.ts";
import { chooseFramed, resample } from "../../pose/pack-clip.ts";
import type { ShapedClip } from "../../rig/clips/bake-clip.ts";
import { PATH_STRIDE, type RootPath } from "../../rig/clips/root-path.ts";
import type { Rig, Track } from "../../rig/rig.ts";
import { jointChannels, TrackSet } from "../../rig/tracks.ts";
import { constantTrack } from "../../rig/make-tracks.ts";
import {
  CHANNELS,
  COLUMN_BITS,
  evenTimes,
  FRAMED,
  HAS_MEASURES,
  HAS_PATH,
  INTERPOLATIONS,
  IS_ADDITIVE,
  STILL,
} from "../pack-format.ts";
import { BitWriter } from "./bit-writer.ts";
import { type ClipToCode, codeClip, type Tolerance } from "./choose-steps.ts";
import type { CodedTrack } from "./coded-track.ts";
import { quantise, type Series, STEP_BITS, stepOf, writeSeries } from "./series.ts";
import { type SortedTracks, thinFrames } from "./thin-frames.ts";

/** A root path may be off by this share of the error, in metres or radians. It is small, since feet show it. */
const PATH_SHARE = 1 / 32;

/** Whether times are those of a frame rate, but for float32's rounding. */
function areEven(times: Float32Array): boolean {
  const even = evenTimes(times.length, times[0]!, times.at(-1)!);
  return times.every((time, key) => Math.abs(time - even[key]!) <= 3e-7 * Math.abs(time));
}

function writeTimes(bits: BitWriter, times: Float32Array, isEven = areEven(times)): void {
  bits.word(2 * times.length + Number(isEven));
  for (const time of isEven ? [times[0]!, times.at(-1)!] : times) bits.float32(time);
}

function writeLoose(bits: BitWriter, { channel, target, interpolation, times, values }: Track): void {
  const isSingle = times.length === 1;
  bits.bits(CHANNELS.indexOf(channel), 8);
  bits.word(target);
  bits.bits(INTERPOLATIONS.indexOf(interpolation), 8);
  writeTimes(bits, isSingle ? Float32Array.of(0, 1) : times, false);
  for (const value of isSingle ? [...values, ...values] : values) bits.float32(value);
}

/** Its series are the differences from the line between its ends. */
function codePath(path: RootPath, error: number) {
  const last = path.length / PATH_STRIDE - 1;
  const at = (key: number, part: number) => path[key * PATH_STRIDE + part]!;
  // Phases are stored as float32, in which two may be one.
  const phaseOf = (key: number) => (key === 0 ? 0 : key === last ? 1 : Math.fround(at(key, 0)));
  const inner = Array.from({ length: last - 1 }, (_, key) => key + 1);
  const keys = [0, ...inner.filter((key) => phaseOf(key) > Math.max(0, phaseOf(key - 1)) && phaseOf(key) < 1), last];
  const ends = [1, 2, 3, 4].map((part) => [at(0, part), at(last, part)] as const);
  const offLine = (kept: readonly number[]) =>
    ends.map(([from, to], axis) =>
      Float64Array.from(kept, (key) => at(key, axis + 1) - from - (to - from) * phaseOf(key)),
    );
  const exact = offLine(keys);
  const code = (parts: readonly Float64Array[], step: number) => parts.map((part) => quantise(part, stepOf(step)));
  let step = 0;
  const isTooFine = () => stepOf(step + 1) / 2 <= PATH_SHARE * error || code(exact, step).includes(undefined);
  while (step < 2 ** STEP_BITS - 1 && isTooFine()) step++;
  // Two keys make a straight path, which plays faster.
  const kept = code(exact, step).some((each) => each?.changes) ? keys : [0, last];
  const straight = () => quantise(new Float64Array(kept.length), 1)!;
  const series = code(kept === keys ? exact : offLine(kept), step).map((each): Series => each ?? straight());
  return { phases: Float32Array.from(kept, phaseOf), ends, step, series };
}

/** The clip as it would be baked: tracks that are still, those in frames on one timeline, and the loose ones. */
function sortTracks({ tracks }: ShapedClip): SortedTracks {
  const moving = tracks.filter((track) => !isConstant(track)).map(splitWideTurns);
  const { framed, times } = chooseFramed(moving);
  const inFrames = new Set(framed);
  const still = tracks.flatMap((track) =>
    isConstant(track) ? constantTrack(track.channel, track.target, valueAt(track, -Infinity)) : [],
  );
  const resampled = framed.map((track) => ({ ...track, times, values: resample(track, times) }));
  return { times, coded: [...still, ...resampled], loose: moving.filter((track) => !inFrames.has(track)) };
}

function kindOf(coded: CodedTrack | undefined): number {
  if (!coded?.series) return 0;
  if (coded.track.times.length > 1) return FRAMED;
  return coded.series.some(({ codes }) => codes[0] !== 0) ? STILL : 0;
}

/** A byte for each group of joints, and then of morphs. Of a vector, only the parts that change take room in a frame. */
function columnsOf({ joints, morphs }: Rig, framed: readonly CodedTrack[]): Uint8Array {
  const jointGroups = Math.ceil(joints.length / LANES);
  const groups = new Uint8Array(jointGroups + Math.ceil(morphs.length / LANES));
  for (const { track, series } of framed) {
    const { channel, target } = track;
    const parts =
      channel === "rotation" ? 1 : series!.reduce((bits, { changes }, part) => bits | (Number(changes) << part), 0);
    groups[(channel === "morph" ? jointGroups : 0) + Math.floor(target / LANES)]! |= parts << COLUMN_BITS[channel];
  }
  return groups;
}

export function writeClip(rig: Rig, clip: ShapedClip, base: ClipToCode["base"], tolerance: Tolerance) {
  const sorted = sortTracks(clip);
  const { times, coded, lost } = thinFrames(rig, sorted, base, tolerance);
  const frames = unionOfTimes([[0], times, sorted.times, ...sorted.loose.map((track) => track.times)]);
  const tracks = new TrackSet(rig, [...coded, ...sorted.loose]);
  const left = { ...tolerance, error: tolerance.error - lost };
  const { found, error } = codeClip({ tracks, exact: new Set(sorted.loose), frames, base }, left);
  const byOwner = [
    ...rig.joints.map((_, joint) => jointChannels.map((channel) => found.get(tracks.find(channel, joint)))),
    ...rig.morphs.map((_, morph) => [found.get(tracks.find("morph", morph))]),
  ];
  const ofKind = (kind: number) => byOwner.flat().filter((each): each is CodedTrack => kindOf(each) === kind);
  const loose = byOwner.flat().flatMap((each) => (each && !each.series ? each.track : []));
  const path = clip.path && codePath(clip.path, tolerance.error);
  const { displacement, pathLength, turn, slope } = clip.measure();
  const measures = [...displacement, pathLength, turn, slope];

  const bits = new BitWriter();
  bits.bits((base ? IS_ADDITIVE : 0) | (path ? HAS_PATH : 0) | (measures.some(Boolean) ? HAS_MEASURES : 0), 8);
  for (const columns of columnsOf(rig, ofKind(FRAMED))) bits.bits(columns, 8);
  if (ofKind(FRAMED).length > 0) writeTimes(bits, times);
  bits.word(loose.length);
  for (const track of loose) writeLoose(bits, track);
  if (path) writeTimes(bits, path.phases);
  for (const pair of path?.ends ?? []) {
    bits.bits(Number(pair.some(Boolean)), 8);
    if (pair.some(Boolean)) for (const value of pair) bits.float64(value);
  }
  if (measures.some(Boolean)) for (const value of measures) bits.float64(value);
  for (const channels of byOwner)
    bits.bits(
      channels.reduceRight((byte, each) => (byte << 2) | kindOf(each), 0),
      8,
    );
  for (const { step, series } of [...(path ? [path] : []), ...ofKind(STILL), ...ofKind(FRAMED)])
    writeSeries(bits, step!, series!);
  return { bytes: bits.finish(), frames: Math.max(times.length, path?.phases.length ?? 0), error: lost + error };
}
