// Fills in a clip that runtime/src/pose/clip-layout.ts has laid out with its rest pose.
import { Clip, ROTATION_BYTES } from "../clip";
import { readSeries } from "./series";

@unmanaged
class Track {
  /** In bytes from the start of a pose. */
  place: usize;
  size: i32;
  /** Results: the longest of its vectors, and the largest of their parts. */
  longest: f32;
  largest: f32;
}

/** As in pack-clip.ts: a smaller part of a quaternion would make subnormal numbers. */
@inline
function withoutNoise(part: f64): f32 {
  return abs(part) < 1.0 / <f64>(1 << 24) ? 0 : <f32>part;
}

function writeVectors(track: Track, rest: usize, series: usize, count: i32, out: usize, stride: usize): void {
  for (let key = 0; key < count; key++, out += stride) {
    let squared: f32 = 0;
    for (let part = 0; part < track.size; part++) {
      const difference = load<f64>(series + (<usize>(part * count + key) << 3));
      const value = <f32>(<f64>load<f32>(rest + (<usize>part << 4)) + difference);
      store<f32>(out + (<usize>part << 4), value);
      squared += value * value;
      track.largest = max(track.largest, abs(value));
    }
    track.longest = max(track.longest, sqrt(squared));
  }
}

/** Each gets its neighbour's sign, and after it comes the cosine towards the next, less 1. */
function writeRotations(rest: usize, series: usize, count: i32, out: usize, stride: usize): void {
  const a: f64 = load<f32>(rest), b: f64 = load<f32>(rest, 16), c: f64 = load<f32>(rest, 32), d: f64 = load<f32>(rest, 48);
  const column = <usize>count << 3;
  let lastX = 0.0, lastY = 0.0, lastZ = 0.0, lastW = 0.0;
  for (let key = 0; key < count; key++, series += 8, out += stride) {
    const i = load<f64>(series), j = load<f64>(series + column), k = load<f64>(series + 2 * column);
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

function readTrack(track: Track, rest: usize, count: i32, out: usize, stride: usize, work: usize): void {
  readSeries(work, min(3, track.size), count);
  if (track.size == 4) writeRotations(rest, work, count, out, stride);
  else writeVectors(track, rest, work, count, out, stride);
}

/** Where in a frame the float at a place of the pose is. */
function columnOf(clip: Clip, place: usize): usize {
  let target: usize = 0;
  while (load<usize>(clip.targets + (target << 2)) != (place & ~15)) target++;
  const vectors = min(target, clip.vectorCount);
  return (vectors << 4) + (target - vectors) * ROTATION_BYTES + (place & 15);
}

/** The table has the tracks that stand still, and then those in frames. `work` has room for three series. */
export function readTracks(clip: Clip, table: usize, stillCount: i32, count: i32, work: usize): void {
  for (let index = 0; index < stillCount; index++) {
    const track = changetype<Track>(table + <usize>index * offsetof<Track>());
    readTrack(track, clip.constants + track.place, 1, clip.constants + track.place, 0, work);
  }
  // A joint that stands still shares its vectors with others that move.
  const frameBytes = (clip.vectorCount << 4) + clip.rotationCount * ROTATION_BYTES;
  let column = clip.frames;
  for (let target: usize = 0; target < clip.vectorCount + clip.rotationCount; target++) {
    const isVector = target < clip.vectorCount;
    memory.copy(column, clip.constants + load<usize>(clip.targets + (target << 2)), isVector ? 16 : 64);
    column += isVector ? 16 : ROTATION_BYTES;
  }
  for (let frame = 1; frame < clip.frameCount; frame++) memory.copy(clip.frames + <usize>frame * frameBytes, clip.frames, frameBytes);
  for (let index = stillCount; index < count; index++) {
    const track = changetype<Track>(table + <usize>index * offsetof<Track>());
    readTrack(track, clip.constants + track.place, clip.frameCount, clip.frames + columnOf(clip, track.place), frameBytes, work);
  }
}
