// Fills in a clip that runtime/src/pose/clip-layout.ts has laid out with its rest pose.
import { Clip, ROTATION_BYTES } from "../clip";
import { GROUP_BYTES, headerOf, ROTATION, SCALE, TRANSLATION } from "../layout";
import { readSeries } from "./series";

const STILL = 1;
const FRAMED = 2;

/** For each vector of a pose, its address in the first frame, or 0. */
let columns: usize = 0;
let frameBytes: usize = 0;
/** Room for three series. */
let series: usize = 0;

/** Where the float at a place of the pose is in the first frame, or 0 if it is in no frame. */
@inline
function columnOf(place: usize): usize {
  const column = load<usize>(columns + ((place >> 4) << 2));
  return column ? column + (place & 15) : 0;
}

/** As in pack-clip.ts: a smaller part of a quaternion would make subnormal numbers. */
@inline
function withoutNoise(part: f64): f32 {
  return abs(part) < 1.0 / <f64>(1 << 24) ? 0 : <f32>part;
}

/** Turns a series of differences into values. One that does not change may have no column. */
function writePart(clip: Clip, place: usize, values: usize, count: i32): void {
  const rest: f64 = load<f32>(clip.constants + place);
  const column = columnOf(place);
  let out = column ? column : clip.constants + place;
  const stride = column ? frameBytes : 0;
  for (const end = values + (<usize>count << 3); values < end; values += 8, out += stride) {
    const value = <f32>(rest + load<f64>(values));
    store<f32>(out, value);
    store<f32>(values, value);
  }
}

/** Widens an extent to the longest of its translations, or to the largest part of its scales. */
function readVectors(clip: Clip, place: usize, count: i32, extent: usize, isScale: bool): void {
  readSeries(series, 3, count);
  const row = <usize>count << 3;
  for (let part: usize = 0; part < 3; part++) writePart(clip, place + (part << 4), series + part * row, count);
  let most = load<f32>(extent);
  for (let at = series; at < series + row; at += 8) {
    const x = abs(load<f32>(at)), y = abs(load<f32>(at + row)), z = abs(load<f32>(at + 2 * row));
    most = max(most, isScale ? max(x, max(y, z)) : sqrt(x * x + y * y + z * z));
  }
  store<f32>(extent, most);
  headerOf(clip.constants).moved |= 1 << <u32>(place / GROUP_BYTES);
}

/** Each gets its neighbour's sign, and after it comes the cosine towards the next, less 1. */
function readRotations(clip: Clip, place: usize, count: i32): void {
  readSeries(series, 3, count);
  const rest = clip.constants + place, stride = frameBytes;
  let out = columnOf(place);
  // Only a forged file has keys with no column.
  const keys = out ? count : 1;
  if (!out) out = rest;
  const a: f64 = load<f32>(rest), b: f64 = load<f32>(rest, 16), c: f64 = load<f32>(rest, 32), d: f64 = load<f32>(rest, 48);
  const row = <usize>count << 3;
  let lastX = 0.0, lastY = 0.0, lastZ = 0.0, lastW = 0.0;
  for (let key = 0, at = series; key < keys; key++, at += 8, out += stride) {
    const i = load<f64>(at), j = load<f64>(at + row), k = load<f64>(at + 2 * row);
    const twice = 2 / (1 + i * i + j * j + k * k);
    const u = i * twice, v = j * twice, t = k * twice, s = twice - 1;
    const x = d * u + a * s + b * t - c * v, y = d * v + b * s + c * u - a * t;
    const z = d * t + c * s + a * v - b * u, w = d * s - a * u - b * v - c * t;
    const cosine = x * lastX + y * lastY + z * lastZ + w * lastW;
    const sign = cosine < 0 ? -1.0 : 1.0;
    store<f32>(out, withoutNoise((lastX = sign * x)));
    store<f32>(out, withoutNoise((lastY = sign * y)), 16);
    store<f32>(out, withoutNoise((lastZ = sign * z)), 32);
    store<f32>(out, withoutNoise((lastW = sign * w)), 48);
    if (key > 0) store<f32>(out - stride, <f32>(sign * cosine - 1), 64);
  }
}

/** Reads the tracks of one kind, each with so many keys. */
function readKind(clip: Clip, kinds: usize, joints: usize, morphs: usize, extents: usize, kind: i32, count: i32): void {
  for (let joint: usize = 0; joint < joints; joint++) {
    const own: i32 = load<u8>(kinds + joint);
    const place = (joint >> 2) * GROUP_BYTES + ((joint & 3) << 2), extent = extents + (joint << 2);
    if (own != 0) store<f32>(extent + (joints << 3), 1);
    if ((own & 3) == kind) readVectors(clip, place + TRANSLATION, count, extent, false);
    if (((own >> 2) & 3) == kind) readRotations(clip, place + ROTATION, count);
    if (own >> 4 == kind) readVectors(clip, place + SCALE, count, extent + (joints << 2), true);
  }
  for (let morph: usize = 0; morph < morphs; morph++) {
    if (<i32>load<u8>(kinds + joints + morph) != kind) continue;
    readSeries(series, 1, count);
    writePart(clip, headerOf(clip.constants).jointBytes + (morph << 2), series, count);
  }
}

/** Fills every frame from the constants, because a joint that stands still shares its vectors with others that move. */
function startFrames(clip: Clip): void {
  let column = clip.frames;
  for (let target: usize = 0; target < clip.vectorCount + clip.rotationCount; target++) {
    const isVector = target < clip.vectorCount, place = load<usize>(clip.targets + (target << 2));
    memory.copy(column, clip.constants + place, isVector ? 16 : 64);
    store<usize>(columns + (place >> 2), column);
    column += isVector ? 16 : ROTATION_BYTES;
  }
  frameBytes = column - clip.frames;
  for (let frame = 1; frame < clip.frameCount; frame++) memory.copy(clip.frames + <usize>frame * frameBytes, clip.frames, frameBytes);
}

/**
 * `kinds` has a byte for each joint and morph. `extents` has three rows of a float for each joint, as in `ClipExtents`.
 * `work` has room for half a pose, and then for three series.
 */
export function readTracks(clip: Clip, kinds: usize, joints: usize, morphs: usize, extents: usize, work: usize): void {
  columns = work;
  series = work + (headerOf(clip.constants).poseBytes >> 1);
  memory.fill(columns, 0, series - columns);
  readKind(clip, kinds, joints, morphs, extents, STILL, 1);
  startFrames(clip);
  readKind(clip, kinds, joints, morphs, extents, FRAMED, max(1, clip.frameCount));
}
