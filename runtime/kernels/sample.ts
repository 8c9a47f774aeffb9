import { Clip, LooseTrack, ROTATION_BYTES } from "./clip";
import { copyMorphs, copyVectors } from "./combine";
import { copyFour, lerp, minus, one, plus, times, total } from "./lanes";
import { claim, headerOf, SCRATCH, scalar } from "./layout";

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
  let low = <i32>(time * (<f64>(count - 1) / timeOf(keys, count - 1)));
  if (<u32>low < <u32>(count - 1)) {
    if (i32(timeOf(keys, low) <= time) & i32(time < timeOf(keys, low + 1))) return low;
  }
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
 * Slerp weighs a key by sin(sθ) / sin θ, where s is its share. As a series in x = cos θ − 1, each coefficient is the
 * last times (s² − i²) / (i (2i + 1)). The columns are those of 1, x, x² and x³, multiplied out by powers of s². The
 * last is raised by 14% to stand for the rest, which holds the error under 0.001° and the length within 0.00002 of 1
 * for keys up to a quarter turn apart.
 */
const SERIES = memory.data<f32>([
  1, -1.0 / 3, 4.0 / 30, -36 * 1.14 / 630,
  0, 1.0 / 3, -5.0 / 30, 49 * 1.14 / 630,
  0, 0, 1.0 / 30, -14 * 1.14 / 630,
  0, 0, 0, 1.14 / 630,
], 16);

@inline
function slerpSeries(share: v128): v128 {
  const rows = cubic(times(share, share), v128.load(SERIES), v128.load(SERIES, 16), v128.load(SERIES, 32), v128.load(SERIES, 48));
  return times(share, rows);
}

@inline
function cubic(x: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return plus(a, times(x, plus(b, times(x, plus(c, times(x, d))))));
}

@inline
function slerpWeight(x: v128, series: v128): v128 {
  return cubic(x, f32x4.shuffle(series, series, 0, 0, 0, 0), f32x4.shuffle(series, series, 1, 1, 1, 1),
    f32x4.shuffle(series, series, 2, 2, 2, 2), f32x4.shuffle(series, series, 3, 3, 3, 3));
}

/** Returns the frame at or before the time, and leaves the two frames' series in the scratch area. */
@inline
function weighFrames(clip: Clip, time: f64): i32 {
  const key = findKey(clip.times, clip.frameCount, time);
  const t = f32x4.splat(fraction(clip.times, key, time));
  // Through memory, or V8 would move all of this into the loop.
  v128.store(SCRATCH, slerpSeries(minus(one(), t)));
  v128.store(SCRATCH, slerpSeries(t), 16);
  v128.store(SCRATCH, t, 32);
  return key;
}

@inline
function sampleFrames(out: usize, clip: Clip, key: i32): void {
  const vectorBytes = clip.vectorCount << 4, rotationBytes = clip.rotationCount * ROTATION_BYTES;
  const frameBytes = vectorBytes + rotationBytes;
  let a = clip.frames + <usize>key * frameBytes;
  let target = clip.targets;
  const t = v128.load(SCRATCH, 32);
  for (const end = a + vectorBytes; a < end; a += 16, target += 4) {
    v128.store(out + load<usize>(target), lerp(v128.load(a), v128.load(a + frameBytes), t));
  }
  const a0 = v128.load32_splat(SCRATCH), a1 = v128.load32_splat(SCRATCH, 4);
  const a2 = v128.load32_splat(SCRATCH, 8), a3 = v128.load32_splat(SCRATCH, 12);
  const b1 = v128.load32_splat(SCRATCH, 20), b2 = v128.load32_splat(SCRATCH, 24), b3 = v128.load32_splat(SCRATCH, 28);
  for (const end = a + rotationBytes; a < end; a += ROTATION_BYTES, target += 4) {
    const b = a + frameBytes, o = out + load<usize>(target), x = v128.load(a, 64);
    const keep = cubic(x, a0, a1, a2, a3), take = cubic(x, t, b1, b2, b3);
    v128.store(o, plus(times(v128.load(a), keep), times(v128.load(b), take)));
    v128.store(o, plus(times(v128.load(a, 16), keep), times(v128.load(b, 16), take)), 16);
    v128.store(o, plus(times(v128.load(a, 32), keep), times(v128.load(b, 32), take)), 32);
    v128.store(o, plus(times(v128.load(a, 48), keep), times(v128.load(b, 48), take)), 48);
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
  const share = f32x4.splat(t);
  if (track.size != 4) return lerp(a, b, share);
  const x = minus(total(times(a, b)), one());
  return plus(times(a, slerpWeight(x, slerpSeries(minus(one(), share)))), times(b, slerpWeight(x, slerpSeries(share))));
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
  const time = scalar(), constants = clip.constants;
  // First, because the processor can copy while it waits for this.
  const key = clip.frameCount > 0 ? weighFrames(clip, time) : -1;
  copyVectors(out, constants, claim(out, headerOf(constants).rest, headerOf(constants).moved));
  copyMorphs(out, constants);
  for (let still = clip.still, end = still + (clip.stillCount << 2); still < end; still += 4) {
    const at = load<usize>(still);
    copyFour(out + at, constants + at);
  }
  if (key >= 0) sampleFrames(out, clip, key);
  for (let index: usize = 0; index < clip.looseCount; index++) {
    sampleLoose(out, changetype<LooseTrack>(clip.loose + index * offsetof<LooseTrack>()), time);
  }
}
