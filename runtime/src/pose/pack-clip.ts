import { type ClipPlan, type LaidOutClip, layOutClip, type RestPose, ROTATION_VECTORS } from "./clip-layout.ts";
import {
  areSame,
  type Curve,
  componentsOf,
  isConstant,
  noiseOf,
  splitWideTurns,
  unionOfTimes,
  valueAt,
  valuesAt,
} from "./curve.ts";
import type { Block, Heap } from "./heap.ts";
import { groupBit, LANES } from "./layout.ts";

/** A curve, and where its first component goes in a pose. */
export interface PlacedCurve extends Curve {
  readonly place: number;
  /** The size of the numbers that its keys were computed from, which sets how much noise they have. */
  readonly extent?: number;
}

/** Frames may repeat keys this many times over before curves keep their own timelines instead. */
const MOST_INFLATION = 8;
const KEYS_ALWAYS_FRAMED = 65_536;

/**
 * A part of a unit quaternion that is smaller than a float32's rounding is noise. Products of such parts are subnormal
 * numbers, which processors take many times as long over.
 */
function withoutNoise(part: number): number {
  return Math.abs(part) < 2 ** -24 ? 0 : part;
}

function risesStrictly({ times }: Curve): boolean {
  for (let key = 1; key < times.length; key++) if (!(times[key]! > times[key - 1]!)) return false;
  return true;
}

/** The curves to store as frames on one timeline, where four joints are sampled at once. */
export function chooseFramed<Of extends Curve>(moving: readonly Of[]): { framed: Of[]; times: Float32Array } {
  const linear = moving.filter((curve) => curve.interpolation === "linear" && risesStrictly(curve));
  const times = unionOfTimes(linear.map((curve) => curve.times));
  const keys = linear.reduce((sum, curve) => sum + curve.times.length, 0);
  if (times.length * linear.length <= Math.max(KEYS_ALWAYS_FRAMED, MOST_INFLATION * keys)) {
    return { framed: linear, times };
  }
  const longest = linear.reduce((best, curve) => (curve.times.length > best.times.length ? curve : best)).times;
  return { framed: linear.filter((curve) => areSame(curve.times, longest)), times: longest };
}

/** The values at the given times, which include all of the curve's own. */
export function resample(curve: Curve, times: Float32Array): Float32Array {
  if (curve.times.length === times.length) return curve.values;
  return new Float32Array(valuesAt(curve, times));
}

/**
 * Readies the rotations of one lane for the kernel, which checks nothing: each gets length 1 and its neighbour's sign,
 * and after it comes the cosine towards the next frame's, less 1.
 */
function alignRotationSigns(frames: Float32Array, frameFloats: number, lane: number): void {
  for (let at = lane; at < frames.length; at += frameFloats) {
    let squared = 0;
    let cosine = 0;
    for (let part = at; part < at + 4 * LANES; part += LANES) {
      squared += frames[part]! ** 2;
      if (at > lane) cosine += frames[part]! * frames[part - frameFloats]!;
    }
    const scale = (cosine < 0 ? -1 : 1) / Math.sqrt(squared);
    for (let part = at; part < at + 4 * LANES; part += LANES) frames[part] = withoutNoise(frames[part]! * scale);
    if (at > lane) frames[at - frameFloats + 4 * LANES] = cosine * scale - 1;
  }
}

function fillLane(frames: Float32Array, frameFloats: number, lane: number, values: Float32Array, size: number): void {
  for (let at = 0, first = lane; at < values.length; first += frameFloats)
    for (let part = 0; part < size; part++) frames[first + part * LANES] = values[at++]!;
}

function fillFrames(
  heap: Heap,
  clip: LaidOutClip,
  constants: Float32Array,
  framed: readonly PlacedCurve[],
  { times, vectors, rotations }: ClipPlan,
): void {
  const { frameFloats } = clip;
  const columns = new Map(vectors.map((vector, column) => [vector, column * LANES]));
  for (const [index, rotation] of rotations.entries()) {
    const first = (vectors.length + index * ROTATION_VECTORS) * LANES;
    for (let part = 0; part < 4 * LANES; part += LANES) columns.set(rotation + part, first + part);
  }
  const frames = heap.f32.subarray(clip.frames, clip.frames + times.length * frameFloats);
  for (const [vector, column] of columns) frames.set(constants.subarray(vector, vector + LANES), column);
  for (let done = frameFloats; done < frames.length; done *= 2) frames.copyWithin(done, 0, done);
  for (const curve of framed) {
    const size = componentsOf(curve);
    const lane = columns.get(curve.place - (curve.place % LANES))! + (curve.place % LANES);
    fillLane(frames, frameFloats, lane, resample(curve, times), size);
    if (size === 4) alignRotationSigns(frames, frameFloats, lane);
  }
}

/** Splits a clip into a pose of its first values and the curves that move, and tells which groups leave their rest. */
function splitOffConstants(rest: RestPose, curves: readonly PlacedCurve[]) {
  const constants = rest.values.slice();
  const moving: PlacedCurve[] = [];
  let moved = 0;
  for (const curve of curves) {
    const first = valueAt(curve, -Infinity);
    const isVector = first.length === 3;
    if (isConstant(curve, curve.extent)) {
      const noise = noiseOf(first, curve.extent);
      const isAtRest = first.every((part, axis) => Math.abs(part - constants[curve.place + axis * LANES]!) <= noise);
      if (isVector && isAtRest) continue;
    } else moving.push(splitWideTurns(curve));
    if (isVector) moved |= groupBit(curve.place);
    for (const [component, part] of first.entries())
      constants[curve.place + component * LANES] = first.length === 4 ? withoutNoise(part) : part;
  }
  return { constants, moving, moved };
}

/** Writes a clip for the sample kernel. Key times are its own, since resampling at a fixed rate would cut corners. */
export function packClip(heap: Heap, rest: RestPose, curves: readonly PlacedCurve[]): Block {
  const { constants, moving, moved } = splitOffConstants(rest, curves);
  const { framed, times } = chooseFramed(moving);
  const inFrames = new Set(framed);
  const [vectors, rotations] = [new Set<number>(), new Set<number>()];
  for (const curve of framed.toSorted((a, b) => a.place - b.place)) {
    const [first, size] = [curve.place - (curve.place % LANES), componentsOf(curve)];
    if (size === 4) rotations.add(first);
    else for (let part = 0; part < size; part++) vectors.add(first + part * LANES);
  }
  const loose = moving.filter((curve) => !inFrames.has(curve));
  const plan = { moved, times, vectors: [...vectors], rotations: [...rotations], loose };
  const clip = layOutClip(heap, { ...rest, values: constants }, plan);
  fillFrames(heap, clip, constants, framed, plan);
  return clip.block;
}
