// A root that follows the hips without their sway. Lengths are in the body's size, and times in frames.
import { CHANNELS, HEADING, HIP, SURVEY_STEPS, type Survey } from "./survey.ts";

/** The deviations of the Gaussian filters. Wider ones would leave the hips behind in a pivot. */
const POSITION_SPREAD = 5;
const HEADING_SPREAD = 6;
/** A take that does not loop is taken to go on as it did over so many of its last frames. */
const TREND = 10;
/** How far the root is known before and after the frames. */
export const MARGIN = 32;
const PADDING = MARGIN + 3 * HEADING_SPREAD;

export interface RootTrack {
  readonly x: Float64Array;
  readonly z: Float64Array;
  readonly heading: Float64Array;
}

/** Repeats a loop on either side, each lap starting where the last one ended and facing the way it turned. */
function repeat({ x, z, heading }: RootTrack, last: number): void {
  const [start, end] = [PADDING, PADDING + last];
  const carry = (to: number, from: number, anchor: number, origin: number) => {
    const turn = heading[anchor]! - heading[origin]!;
    const [dx, dz] = [x[from]! - x[origin]!, z[from]! - z[origin]!];
    x[to] = x[anchor]! + dx * Math.cos(turn) + dz * Math.sin(turn);
    z[to] = z[anchor]! + dz * Math.cos(turn) - dx * Math.sin(turn);
    heading[to] = heading[from]! + turn;
  };
  for (let step = 1; step <= PADDING; step++) {
    carry(end + step, start + step, end, start);
    carry(start - step, end - step, start, end);
  }
}

/** Goes on from an end in a straight line. `outward` is 1 at the last frame, and -1 at the first. */
function extrapolate(values: Float64Array, end: number, outward: number, frames: number, persistence: number): void {
  const span = Math.min(TREND, frames);
  let rate = span > 0 ? (values[end]! - values[end - outward * span]!) / span : 0;
  for (let step = 1; step <= PADDING; step++) {
    values[end + outward * step] = values[end + outward * (step - 1)]! + rate;
    rate *= persistence;
  }
}

function blur(values: Float64Array, spread: number): Float64Array {
  const reach = 3 * spread;
  const weights = Float64Array.from({ length: 2 * reach + 1 }, (_, at) =>
    Math.exp(-(((at - reach) / spread) ** 2) / 2),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  const blurred = new Float64Array(values.length - 2 * (PADDING - MARGIN));
  for (let at = 0; at < blurred.length; at++) {
    const first = at + PADDING - MARGIN - reach;
    let sum = 0;
    for (let tap = 0; tap < weights.length; tap++) sum += weights[tap]! * values[first + tap]!;
    blurred[at] = sum / total;
  }
  return blurred;
}

/** The root in the frames from `first` to `last`, with `MARGIN` more on either side. */
export function smoothRoot(survey: Survey, first: number, last: number, loops: boolean): RootTrack {
  const frames = last - first;
  const read = (channel: number) => {
    const values = new Float64Array(frames + 1 + 2 * PADDING);
    for (let frame = 0; frame <= frames; frame++)
      values[PADDING + frame] = survey[(first + frame) * CHANNELS + channel]! / SURVEY_STEPS;
    return values;
  };
  const track = { x: read(HIP), z: read(HIP + 2), heading: read(HEADING) };
  if (loops) repeat(track, frames);
  for (const values of loops ? [] : [track.x, track.z, track.heading]) {
    // Most turning at a take's end is the hips' swing, which soon stops.
    const persistence = values === track.heading ? 0.8 : 1;
    extrapolate(values, PADDING, -1, frames, persistence);
    extrapolate(values, PADDING + frames, 1, frames, persistence);
  }
  return {
    x: blur(track.x, POSITION_SPREAD),
    z: blur(track.z, POSITION_SPREAD),
    heading: blur(track.heading, HEADING_SPREAD),
  };
}
