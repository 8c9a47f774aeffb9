// Samples a clip in the form that runtime/src/pose/pack-clip.ts writes.
import { copy } from "./combine";
import { dot, lerp, minus, one, plus, storeNormalized, times, total } from "./lanes";
import { scalar } from "./layout";

@unmanaged
class Clip {
  poseBytes: usize;
  constants: usize;
  frameCount: i32;
  times: usize;
  frames: usize;
  vectorCount: usize;
  rotationCount: usize;
  targets: usize;
  looseCount: usize;
  loose: usize;
}

@unmanaged
class LooseTrack {
  target: usize;
  size: usize;
  interpolation: i32;
  keyCount: i32;
  times: usize;
  values: usize;
}

const STEP = 0;
const CUBIC = 2;

/** Time reached as phase × duration may fall a rounding error short of a key, which a step would show. */
const KEY_TOLERANCE: f64 = 1e-9;

@inline
function timeOf(keys: usize, key: i32): f64 {
  return <f64>load<f32>(keys + (<usize>key << 2));
}

/** The last key at or before the time, leaving one after it. There are at least two keys. */
@inline
function findKey(keys: usize, count: i32, time: f64): i32 {
  // Most keys are evenly spaced from zero, so one guess saves the search.
  let low = <i32>((time / timeOf(keys, count - 1)) * <f64>(count - 1));
  if (<u32>low < <u32>(count - 1) && timeOf(keys, low) <= time && time < timeOf(keys, low + 1)) return low;
  low = 0;
  for (let high = count - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (timeOf(keys, middle) <= time) low = middle;
    else high = middle;
  }
  return low;
}

@inline
function fraction(keys: usize, key: i32, time: f64): f32 {
  const start = timeOf(keys, key), end = timeOf(keys, key + 1);
  if (time >= end) return 1;
  return time <= start ? 0 : <f32>((time - start) / (end - start));
}

/**
 * nlerp equals slerp at `t` when it is given the fraction ½ + tan(uθ) / (2 tan(θ/2)), with u = t − ½. These are the
 * coefficients of that fraction's series in 1 − cos θ, lowest power first, after `t` itself. The last two are fitted
 * by least squares, which holds the error under 0.04° up to a half turn.
 */
@inline
function slerpSeries(t: f32): v128 {
  const u = t - 0.5, uu = u * u;
  const terms = plus(f32x4(0.666667, 0.133333, 0.030589, 0.020498), times(f32x4(0, 0.533333, 0.177333, 0.333488), f32x4.splat(uu)));
  return times(terms, f32x4.splat(u * (uu - 0.25)));
}

@inline
function slerpFraction(t: v128, series: v128, cosine: v128): v128 {
  const x = minus(one(), cosine), xx = times(x, x);
  const low = plus(f32x4.shuffle(series, series, 0, 0, 0, 0), times(f32x4.shuffle(series, series, 1, 1, 1, 1), x));
  const high = plus(f32x4.shuffle(series, series, 2, 2, 2, 2), times(f32x4.shuffle(series, series, 3, 3, 3, 3), x));
  return plus(t, times(x, plus(low, times(high, xx))));
}

@inline
function sampleFrames(out: usize, clip: Clip, time: f64): void {
  const key = findKey(clip.times, clip.frameCount, time);
  const part = fraction(clip.times, key, time);
  const t = f32x4.splat(part), series = slerpSeries(part);
  const frameBytes = (clip.vectorCount << 4) + (clip.rotationCount << 6);
  let a = clip.frames + <usize>key * frameBytes;
  let target = clip.targets;
  for (const end = a + (clip.vectorCount << 4); a < end; a += 16, target += 4) {
    v128.store(out + load<usize>(target), lerp(v128.load(a), v128.load(a + frameBytes), t));
  }
  for (const end = a + (clip.rotationCount << 6); a < end; a += 64, target += 4) {
    const b = a + frameBytes;
    const ax = v128.load(a), ay = v128.load(a, 16), az = v128.load(a, 32), aw = v128.load(a, 48);
    const bx = v128.load(b), by = v128.load(b, 16), bz = v128.load(b, 32), bw = v128.load(b, 48);
    const w = slerpFraction(t, series, dot(ax, ay, az, aw, bx, by, bz, bw));
    storeNormalized(out + load<usize>(target), lerp(ax, bx, w), lerp(ay, by, w), lerp(az, bz, w), lerp(aw, bw, w));
  }
}

function looseValue(track: LooseTrack, time: f64): v128 {
  const stepped = track.interpolation == STEP;
  const at = stepped ? time + KEY_TOLERANCE : time;
  const key = findKey(track.times, track.keyCount, at);
  const t = fraction(track.times, key, at);
  if (track.interpolation == CUBIC) {
    const start = track.values + <usize>key * 48;
    const span = <f32>(timeOf(track.times, key + 1) - timeOf(track.times, key));
    const tangents = plus(
      times(v128.load(start, 32), f32x4.splat(span * t * (t - 1) * (t - 1))),
      times(v128.load(start, 48), f32x4.splat(span * t * t * (t - 1))),
    );
    return plus(lerp(v128.load(start, 16), v128.load(start, 64), f32x4.splat(t * t * (3 - 2 * t))), tangents);
  }
  const a = v128.load(track.values + (<usize>key << 4)), b = v128.load(track.values + (<usize>key << 4), 16);
  if (stepped) return at >= timeOf(track.times, key + 1) ? b : a;
  const even = f32x4.splat(t);
  return lerp(a, b, track.size == 4 ? slerpFraction(even, slerpSeries(t), total(times(a, b))) : even);
}

function sampleLoose(out: usize, track: LooseTrack, time: f64): void {
  let value = looseValue(track, time);
  const lane = out + track.target;
  if (track.size == 4) {
    // A cubic between opposite quaternions can pass through zero.
    const squared = total(times(value, value));
    value = f32x4.extract_lane(squared, 0) > 1e-30 ? f32x4.div(value, f32x4.sqrt(squared)) : f32x4(0, 0, 0, 1);
    store<f32>(lane, f32x4.extract_lane(value, 3), 48);
  }
  store<f32>(lane, f32x4.extract_lane(value, 0));
  if (track.size == 1) return;
  store<f32>(lane, f32x4.extract_lane(value, 1), 16);
  store<f32>(lane, f32x4.extract_lane(value, 2), 32);
}

export function sample(out: usize, clip: Clip): void {
  const time = scalar();
  copy(out, clip.constants, clip.poseBytes);
  if (clip.frameCount > 0) sampleFrames(out, clip, time);
  for (let index: usize = 0; index < clip.looseCount; index++) {
    sampleLoose(out, changetype<LooseTrack>(clip.loose + index * offsetof<LooseTrack>()), time);
  }
}
