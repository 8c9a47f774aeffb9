// Pose algebra. `out` may be the same buffer as any input. A mask is one weight per joint, or 0 for none;
// under a mask, morph weights come from the first pose.
import { dot, lerp, minus, one, plus, signOf, storeNormalized, storeProduct, times } from "./lanes";
import { GROUP_BYTES, ROTATION, SCALE, scalar, TRANSLATION } from "./layout";

export function copy(out: usize, from: usize, bytes: usize): void {
  // Poses are small, and memory.copy leaves WebAssembly to do its work.
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    v128.store(out + at, v128.load(from + at));
    v128.store(out + at, v128.load(from + at, 16), 16);
    v128.store(out + at, v128.load(from + at, 32), 32);
    v128.store(out + at, v128.load(from + at, 48), 48);
  }
  for (; at < bytes; at += 16) v128.store(out + at, v128.load(from + at));
}

@inline
function blendVectors(out: usize, a: usize, b: usize, weight: v128): void {
  v128.store(out, lerp(v128.load(a), v128.load(b), weight));
  v128.store(out, lerp(v128.load(a, 16), v128.load(b, 16), weight), 16);
  v128.store(out, lerp(v128.load(a, 32), v128.load(b, 32), weight), 32);
}

@inline
function blendRotations(out: usize, a: usize, b: usize, weight: v128): void {
  const ax = v128.load(a), ay = v128.load(a, 16), az = v128.load(a, 32), aw = v128.load(a, 48);
  const bx = v128.load(b), by = v128.load(b, 16), bz = v128.load(b, 32), bw = v128.load(b, 48);
  const keep = minus(one(), weight);
  const take = v128.xor(weight, signOf(dot(ax, ay, az, aw, bx, by, bz, bw)));
  storeNormalized(
    out,
    plus(times(ax, keep), times(bx, take)),
    plus(times(ay, keep), times(by, take)),
    plus(times(az, keep), times(bz, take)),
    plus(times(aw, keep), times(bw, take)),
  );
}

export function blend(out: usize, a: usize, b: usize, jointBytes: usize, poseBytes: usize, mask: usize): void {
  const whole = f32x4.splat(<f32>scalar());
  let at: usize = 0;
  for (let group: usize = 0; at < jointBytes; at += GROUP_BYTES, group += 16) {
    const weight = mask ? times(whole, v128.load(mask + group)) : whole;
    blendVectors(out + at + TRANSLATION, a + at + TRANSLATION, b + at + TRANSLATION, weight);
    blendRotations(out + at + ROTATION, a + at + ROTATION, b + at + ROTATION, weight);
    blendVectors(out + at + SCALE, a + at + SCALE, b + at + SCALE, weight);
  }
  const morphWeight = mask ? f32x4.splat(0) : whole;
  for (; at < poseBytes; at += 16) v128.store(out + at, lerp(v128.load(a + at), v128.load(b + at), morphWeight));
}

/** A weighted sum of three poses. Each rotation joins on the side of the running total, which is normalised once. */
export function blendThree(out: usize, a: usize, b: usize, c: usize, jointBytes: usize, poseBytes: usize): void {
  const wa = f32x4.splat(<f32>scalar(0)), wb = f32x4.splat(<f32>scalar(1)), wc = f32x4.splat(<f32>scalar(2));
  for (let at: usize = 0; at < poseBytes; at += 16) {
    const p = a + at, q = b + at, r = c + at;
    if (at >= jointBytes || at % GROUP_BYTES != ROTATION) {
      v128.store(out + at, plus(plus(times(v128.load(p), wa), times(v128.load(q), wb)), times(v128.load(r), wc)));
      continue;
    }
    const ax = v128.load(p), ay = v128.load(p, 16), az = v128.load(p, 32), aw = v128.load(p, 48);
    const bx = v128.load(q), by = v128.load(q, 16), bz = v128.load(q, 32), bw = v128.load(q, 48);
    const cx = v128.load(r), cy = v128.load(r, 16), cz = v128.load(r, 32), cw = v128.load(r, 48);
    const second = v128.xor(wb, signOf(dot(ax, ay, az, aw, bx, by, bz, bw)));
    const x = plus(times(ax, wa), times(bx, second)), y = plus(times(ay, wa), times(by, second));
    const z = plus(times(az, wa), times(bz, second)), w = plus(times(aw, wa), times(bw, second));
    const third = v128.xor(wc, signOf(dot(x, y, z, w, cx, cy, cz, cw)));
    storeNormalized(
      out + at,
      plus(x, times(cx, third)), plus(y, times(cy, third)), plus(z, times(cz, third)), plus(w, times(cw, third)),
    );
    at += 48;
  }
}

@inline
function addVector(out: usize, base: usize, delta: usize, weight: v128): void {
  v128.store(out, plus(v128.load(base), times(v128.load(delta), weight)));
}

@inline
function addScale(out: usize, base: usize, delta: usize, weight: v128): void {
  v128.store(out, times(v128.load(base), lerp(one(), v128.load(delta), weight)));
}

/** nlerp(base, base ⊗ delta, weight), which is base ⊗ nlerp(identity, delta, weight). */
@inline
function addRotations(out: usize, base: usize, delta: usize, weight: v128): void {
  const w = v128.load(delta, 48);
  const take = v128.xor(weight, signOf(w));
  storeProduct(
    out,
    v128.load(base), v128.load(base, 16), v128.load(base, 32), v128.load(base, 48),
    times(v128.load(delta), take),
    times(v128.load(delta, 16), take),
    times(v128.load(delta, 32), take),
    plus(times(w, take), minus(one(), weight)),
  );
}

export function add(out: usize, base: usize, delta: usize, jointBytes: usize, poseBytes: usize, mask: usize): void {
  const whole = f32x4.splat(<f32>scalar());
  let at: usize = 0;
  for (let group: usize = 0; at < jointBytes; at += GROUP_BYTES, group += 16) {
    const weight = mask ? times(whole, v128.load(mask + group)) : whole;
    const o = out + at, a = base + at, d = delta + at;
    addVector(o, a, d, weight);
    addVector(o + 16, a + 16, d + 16, weight);
    addVector(o + 32, a + 32, d + 32, weight);
    addRotations(o + ROTATION, a + ROTATION, d + ROTATION, weight);
    addScale(o + SCALE, a + SCALE, d + SCALE, weight);
    addScale(o + SCALE + 16, a + SCALE + 16, d + SCALE + 16, weight);
    addScale(o + SCALE + 32, a + SCALE + 32, d + SCALE + 32, weight);
  }
  const morphWeight = mask ? f32x4.splat(0) : whole;
  for (; at < poseBytes; at += 16) addVector(out + at, base + at, delta + at, morphWeight);
}

/** The delta that `add` turns the reference back into the pose with. A reference scale of zero gives scale 1. */
export function subtract(out: usize, pose: usize, reference: usize, jointBytes: usize, poseBytes: usize): void {
  let at: usize = 0;
  for (; at < jointBytes; at += GROUP_BYTES) {
    const o = out + at, p = pose + at, r = reference + at;
    for (let axis: usize = 0; axis < 48; axis += 16) {
      v128.store(o + axis, minus(v128.load(p + axis), v128.load(r + axis)));
      const divisor = v128.load(r + axis, SCALE);
      const vanished = f32x4.lt(f32x4.abs(divisor), f32x4.splat(1e-6));
      v128.store(o + axis, v128.bitselect(one(), f32x4.div(v128.load(p + axis, SCALE), divisor), vanished), SCALE);
    }
    const pq = p + ROTATION, rq = r + ROTATION;
    storeProduct(
      o + ROTATION,
      f32x4.neg(v128.load(rq)), f32x4.neg(v128.load(rq, 16)), f32x4.neg(v128.load(rq, 32)), v128.load(rq, 48),
      v128.load(pq), v128.load(pq, 16), v128.load(pq, 32), v128.load(pq, 48),
    );
  }
  for (; at < poseBytes; at += 16) v128.store(out + at, minus(v128.load(pose + at), v128.load(reference + at)));
}
