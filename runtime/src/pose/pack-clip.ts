import {
  type Curve,
  componentsOf,
  dotProduct,
  isConstant,
  noiseOf,
  splitWideTurns,
  unionOfTimes,
  valueAt,
} from "./curve.ts";
import type { Block, Heap } from "./heap.ts";
import {
  channelStarts,
  GROUP_FLOATS,
  groupBit,
  inLanes,
  LANES,
  POSE_HEADER_WORDS,
  type PoseShape,
  poseHeader,
  type Rest,
} from "./layout.ts";

/** A curve, and where its first component goes in a pose. */
export interface PlacedCurve extends Curve {
  readonly place: number;
  /** The size of the numbers that its keys were computed from, which sets how much noise they have. */
  readonly extent?: number;
}

/** Frames may repeat keys this many times over before curves keep their own timelines instead. */
const MOST_INFLATION = 8;
const KEYS_ALWAYS_FRAMED = 65_536;

const HEADER_WORDS = 12;
const LOOSE_WORDS = 6;
const ROTATION_VECTORS = 5;
const interpolationCodes = { step: 0, linear: 1, cubic: 2 };

/**
 * A part of a unit quaternion that is smaller than a float32's rounding is noise. Products of such parts are subnormal
 * numbers, which processors take many times as long over.
 */
function withoutNoise(part: number): number {
  return Math.abs(part) < 2 ** -24 ? 0 : part;
}

function risesStrictly({ times }: Curve): boolean {
  return times.every((time, key) => key === 0 || time > times[key - 1]!);
}

/** The curves to store as frames on one timeline, where four joints are sampled at once. */
function chooseFramed(moving: readonly PlacedCurve[]): { framed: PlacedCurve[]; times: Float32Array } {
  const linear = moving.filter((curve) => curve.interpolation === "linear" && risesStrictly(curve));
  const times = unionOfTimes(linear.map((curve) => curve.times));
  const keys = linear.reduce((sum, curve) => sum + curve.times.length, 0);
  if (times.length * linear.length <= Math.max(KEYS_ALWAYS_FRAMED, MOST_INFLATION * keys)) {
    return { framed: linear, times };
  }
  const longest = linear.reduce((best, curve) => (curve.times.length > best.times.length ? curve : best)).times;
  const sharesLongest = (curve: Curve) =>
    curve.times.length === longest.length && curve.times.every((time, key) => time === longest[key]);
  return { framed: linear.filter(sharesLongest), times: longest };
}

/** The values at the given times, which include all of the curve's own. */
function resample(curve: Curve, times: Float32Array): Float32Array {
  if (curve.times.length === times.length) return curve.values;
  return Float32Array.from([...times].flatMap((time) => valueAt(curve, time)));
}

/**
 * Readies the rotations of one lane for the kernel, which checks nothing: each gets length 1 and its neighbour's sign,
 * and after it comes the cosine towards the next frame's, less 1.
 */
function alignRotationSigns(frames: Float32Array, frameFloats: number, lane: number): void {
  for (let at = lane; at < frames.length; at += frameFloats) {
    let [squared, cosine] = [0, 0];
    for (let part = at; part < at + 4 * LANES; part += LANES) {
      squared += frames[part]! ** 2;
      if (at > lane) cosine += frames[part]! * frames[part - frameFloats]!;
    }
    const scale = (cosine < 0 ? -1 : 1) / Math.sqrt(squared);
    for (let part = at; part < at + 4 * LANES; part += LANES) frames[part] = withoutNoise(frames[part]! * scale);
    if (at > lane) frames[at - frameFloats + 4 * LANES] = cosine * scale - 1;
  }
}

/** The pose vectors that a curve writes to, as offsets in floats. */
function vectorsOf(curve: PlacedCurve): number[] {
  const first = curve.place - (curve.place % LANES);
  return [first, first + LANES, first + 2 * LANES, first + 3 * LANES].slice(0, componentsOf(curve));
}

function packFrames(constants: Float32Array, framed: readonly PlacedCurve[], times: Float32Array) {
  const ordered = framed.toSorted((a, b) => a.place - b.place);
  const vectors = [...new Set(ordered.filter((curve) => componentsOf(curve) !== 4).flatMap(vectorsOf))];
  const rotations = [
    ...new Set(ordered.filter((curve) => componentsOf(curve) === 4).map((curve) => vectorsOf(curve)[0]!)),
  ];
  const columns = new Map(vectors.map((vector, column) => [vector, column * LANES]));
  for (const [index, rotation] of rotations.entries()) {
    const first = (vectors.length + index * ROTATION_VECTORS) * LANES;
    for (let part = 0; part < 4 * LANES; part += LANES) columns.set(rotation + part, first + part);
  }
  const frameFloats = (vectors.length + rotations.length * ROTATION_VECTORS) * LANES;

  const frames = new Float32Array(times.length * frameFloats);
  for (const [vector, column] of columns) frames.set(constants.subarray(vector, vector + LANES), column);
  for (let frame = 1; frame < times.length; frame++) frames.copyWithin(frame * frameFloats, 0, frameFloats);
  for (const curve of framed) {
    const lanes = vectorsOf(curve).map((vector) => columns.get(vector)! + (curve.place % LANES));
    const values = resample(curve, times);
    for (let at = 0, frame = 0; at < values.length; frame += frameFloats) {
      for (let part = 0; part < lanes.length; part++) frames[frame + lanes[part]!] = values[at++]!;
    }
    if (lanes.length === 4) alignRotationSigns(frames, frameFloats, lanes[0]!);
  }
  return { frames, vectors, rotations };
}

/** A loose curve's keys, each padded to a whole vector. */
function packKeys(curve: Curve): Float32Array {
  const size = componentsOf(curve);
  const keys = new Float32Array((curve.values.length / size) * LANES);
  for (let key = 0; key * size < curve.values.length; key++) {
    const value = curve.values.subarray(key * size, (key + 1) * size);
    const before = keys.subarray((key - 1) * LANES, key * LANES);
    const flips = size === 4 && curve.interpolation === "linear" && dotProduct([...before], [...value]) < 0;
    keys.set(flips ? value.map((part) => -part) : value, key * LANES);
  }
  return keys;
}

/** The pose that a clip's curves are laid on. */
export interface RestPose {
  readonly shape: PoseShape;
  readonly kind: Rest;
  readonly values: Float32Array;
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

/**
 * Writes a clip for the sample kernel: a pose of all that does not move, frames for the linear curves, and the other
 * curves loose, one by one. Key times are the clip's own, since resampling at a fixed rate would cut corners.
 */
export function packClip(heap: Heap, rest: RestPose, curves: readonly PlacedCurve[]): Block {
  const { constants, moving, moved } = splitOffConstants(rest, curves);
  const { framed, times } = chooseFramed(moving);
  const { frames, vectors, rotations } = packFrames(constants, framed, times);
  const targets = Int32Array.from([...vectors, ...rotations], (at) => at * 4);
  const turning = new Set(rotations);
  const still = Int32Array.from(
    { length: rest.shape.jointFloats / GROUP_FLOATS },
    (_, group) => group * GROUP_FLOATS + channelStarts.rotation,
  )
    .filter((at) => !turning.has(at))
    .map((at) => at * 4);
  const inFrames = new Set(framed);
  const loose = moving.filter((curve) => !inFrames.has(curve)).map((curve) => ({ curve, keys: packKeys(curve) }));
  const looseTable = new Int32Array(loose.length * LOOSE_WORDS);

  const parts = [constants, still, frames, times, targets, ...loose.flatMap(({ curve, keys }) => [curve.times, keys])];
  const block = heap.allocate(
    [...parts, looseTable].reduce((sum, part) => sum + inLanes(part.length), HEADER_WORDS + POSE_HEADER_WORDS),
  );
  let next = block.address / 4 + HEADER_WORDS;
  const write = (part: Float32Array | Int32Array) => {
    (part instanceof Int32Array ? heap.i32 : heap.f32).set(part, next);
    const address = next * 4;
    next += inLanes(part.length);
    return address;
  };

  // Both records are in the field order of the classes in runtime/kernels/sample.ts.
  for (const [index, { curve, keys }] of loose.entries()) {
    const code = interpolationCodes[curve.interpolation];
    const record = [curve.place * 4, componentsOf(curve), code, curve.times.length, write(curve.times), write(keys)];
    looseTable.set(record, index * LOOSE_WORDS);
  }
  write(Int32Array.from(poseHeader(rest.shape, rest.kind, moved)));
  const header = [write(constants), still.length, write(still), times.length, write(times), write(frames)];
  header.push(vectors.length, rotations.length, write(targets), loose.length, write(looseTable));
  heap.i32.set(header, block.address / 4);
  return block;
}
