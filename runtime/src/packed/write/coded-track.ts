// A track is stored as its difference from the rest pose, so that one at rest is all zeros. A rotation's is three
// numbers, tan(angle / 4) along its axis, which lie within ±1 and give a quaternion back without a root or a sine.
import { conjugate, multiply } from "../../rig/math.ts";
import type { Channel, Quaternion, Rig, Track } from "../../rig/rig.ts";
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

export function toSeries({ times, values }: Track, rest: readonly number[]): Float64Array[] {
  const size = rest.length;
  const differences = Array.from(times, (_, key) => {
    const value = [...values.subarray(key * size, (key + 1) * size)];
    if (size < 4) return value.map((part, axis) => part - rest[axis]!);
    const turn = multiply(conjugate(rest as Quaternion), value as readonly number[] as Quaternion);
    const scale = (turn[3] < 0 ? -1 : 1) / (Math.hypot(...turn) + Math.abs(turn[3]));
    return turn.map((part) => part * scale);
  });
  return Array.from({ length: Math.min(3, size) }, (_, part) => Float64Array.from(differences, (each) => each[part]!));
}

function fromSeries(series: readonly Series[], rest: readonly number[]): Float32Array {
  const size = rest.length;
  const values = new Float32Array(series[0]!.values.length * size);
  for (let key = 0; key * size < values.length; key++) {
    for (let part = 0; size < 4 && part < size; part++)
      values[key * size + part] = rest[part]! + series[part]!.values[key]!;
    if (size < 4) continue;
    const [i, j, k] = [series[0]!.values[key]!, series[1]!.values[key]!, series[2]!.values[key]!];
    const twice = 2 / (1 + i * i + j * j + k * k);
    const value = multiply(rest as Quaternion, [i * twice, j * twice, k * twice, twice - 1]);
    for (let part = 0; part < 4; part++) values[4 * key + part] = value[part]!;
  }
  return values;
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
