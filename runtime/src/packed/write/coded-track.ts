// A track is stored as its difference from the rest pose, so that one at rest is all zeros. A rotation's is three
// numbers, tan(angle / 4) along its axis, which lie within ±1 and give a quaternion back without a root or a sine.
import {
  type Column,
  columnOf,
  conjugateAll,
  minusAll,
  multiplyAll,
  partOf,
  plusAll,
  setPart,
} from "../../rig/columns.ts";
import type { Channel, Rig, Track } from "../../rig/rig.ts";
import { bindValue } from "../../rig/tracks.ts";
import { quantise, type Series, stepOf } from "./series.ts";

/** A track as it will be read. Without `series`, its keys are stored exactly. */
export interface CodedTrack {
  readonly track: Track;
  readonly step?: number;
  readonly series?: readonly Series[];
}

const NEUTRAL = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], morph: [0] };

export function restValue(rig: Rig, channel: Channel, target: number, isAdditive: boolean): readonly number[] {
  return isAdditive ? NEUTRAL[channel] : bindValue(rig, channel, target).map(Math.fround);
}

/** Rotations as tan(angle / 4) along their axes, with a fourth part that means nothing. */
function toTangents(turns: Column): Column {
  for (let at = 0; at < turns.length; at += 4) {
    const w = turns[at + 3]!;
    const length = Math.sqrt(turns[at]! ** 2 + turns[at + 1]! ** 2 + turns[at + 2]! ** 2 + w * w);
    const scale = (w < 0 ? -1 : 1) / (length + Math.abs(w));
    for (let part = at; part < at + 3; part++) turns[part]! *= scale;
  }
  return turns;
}

function fromTangents(turns: Column): Column {
  for (let at = 0; at < turns.length; at += 4) {
    const twice = 2 / (1 + turns[at]! ** 2 + turns[at + 1]! ** 2 + turns[at + 2]! ** 2);
    for (let part = at; part < at + 3; part++) turns[part]! *= twice;
    turns[at + 3] = twice - 1;
  }
  return turns;
}

export function toSeries({ values }: Track, rest: readonly number[]): Column[] {
  const [size, keys, resting] = [rest.length, columnOf(values), columnOf(rest)];
  const differences = size < 4 ? minusAll(keys, resting) : toTangents(multiplyAll(conjugateAll(resting), keys, keys));
  return Array.from({ length: Math.min(3, size) }, (_, part) => partOf(differences, size, part));
}

function fromSeries(series: readonly Series[], rest: readonly number[]): Float32Array {
  const [size, resting] = [rest.length, columnOf(rest)];
  const keys = new Float64Array(series[0]!.values.length * size);
  for (const [part, { values }] of series.entries()) setPart(keys, size, part, values);
  return new Float32Array(size < 4 ? plusAll(resting, keys, 1, keys) : multiplyAll(resting, fromTangents(keys), keys));
}

/** Undefined if the step is too fine. A track that the step leaves still has one key. */
export function codeTrack(
  track: Track,
  exact: readonly Float64Array[],
  rest: readonly number[],
  step: number,
): CodedTrack | undefined {
  let series = exact.map((each) => quantise(each, stepOf(step)));
  if (series.every((each) => each?.changes === false))
    series = exact.map((each) => quantise(each.subarray(0, 1), stepOf(step)));
  if (!series.every((each) => each !== undefined)) return undefined;
  const times = series[0]!.values.length > 1 ? track.times : track.times.subarray(0, 1);
  const { channel, target, interpolation } = track;
  return { track: { channel, target, interpolation, times, values: fromSeries(series, rest) }, step, series };
}
