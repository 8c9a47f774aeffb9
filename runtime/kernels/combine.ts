// Pose algebra. `out` may be the same buffer as any input. A mask starts with one weight per joint, or is 0 for none.
// The first scalar weighs the joints, and the second the morphs.
//
// Translations and scales are computed only in the groups that `claim` names. It may name one that is at rest in every
// input, so each formula must then give back the rest value exactly, or a pose would depend on the buffer's past.
import {
  copyFour, copyThree, dot, isZero, lerp, lerpThree, minus, normalize, one, plus, signOf, storeNormalized, storeProduct,
  times,
} from "./lanes";
import {
  ALL_GROUPS, claim, DELTA, firstGroup, GROUP_BYTES, headerOf, ROTATION, SAME_BIT_BYTES, SCALE, scalar, TRANSLATION,
} from "./layout";
import { addMorphs, blendMorphs, blendMorphsOfThree, layerMorphs } from "./morphs";

@inline
export function copyVectors(out: usize, from: usize, groups: u32): void {
  for (const end = headerOf(out).jointBytes; groups; groups &= groups - 1) {
    for (let at = firstGroup(groups); at < end; at += SAME_BIT_BYTES) {
      copyThree(out + at + TRANSLATION, from + at + TRANSLATION);
      copyThree(out + at + SCALE, from + at + SCALE);
    }
  }
}

@inline
export function copyMorphs(out: usize, from: usize): void {
  for (let at = headerOf(out).jointBytes, end = headerOf(out).poseBytes; at < end; at += 16) {
    v128.store(out + at, v128.load(from + at));
  }
}

export function copy(out: usize, from: usize): void {
  copyVectors(out, from, claim(out, headerOf(from).rest, headerOf(from).moved));
  for (let at = ROTATION, end = headerOf(out).jointBytes; at < end; at += GROUP_BYTES) copyFour(out + at, from + at);
  copyMorphs(out, from);
}

/** The groups of `pose` that may differ from a rest pose. */
@inline
function movedFrom(rest: u32, pose: usize): u32 {
  return headerOf(pose).rest == rest ? headerOf(pose).moved : ALL_GROUPS;
}

/** The weights of the four joints whose group starts at `at`. */
@inline
function weightsAt(at: usize, whole: v128, mask: usize): v128 {
  return mask ? times(whole, v128.load(mask + at / (GROUP_BYTES >> 4))) : whole;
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
  // Joints that two clips hold alike need no blend. Most others show it in x already.
  if (!v128.any_true(v128.xor(ax, bx)) && isZero(v128.xor(ay, by), v128.xor(az, bz), v128.xor(aw, bw))) {
    if (out != a) copyFour(out, a);
    return;
  }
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

export function blend(out: usize, a: usize, b: usize, mask: usize): void {
  const whole = f32x4.splat(<f32>scalar()), end = headerOf(out).jointBytes, rest = headerOf(a).rest;
  if (end < headerOf(out).poseBytes) {
    if (mask) layerMorphs(out, a, b, mask, headerOf(b).rest == DELTA);
    else blendMorphs(out, a, b);
  }
  for (let groups = claim(out, rest, headerOf(a).moved | movedFrom(rest, b)); groups; groups &= groups - 1) {
    for (let at = firstGroup(groups); at < end; at += SAME_BIT_BYTES) {
      const weight = weightsAt(at, whole, mask);
      blendVectors(out + at + TRANSLATION, a + at + TRANSLATION, b + at + TRANSLATION, weight);
      blendVectors(out + at + SCALE, a + at + SCALE, b + at + SCALE, weight);
    }
  }
  for (let at = ROTATION, weight = whole; at < end; at += GROUP_BYTES) {
    if (mask) {
      weight = times(whole, v128.load(mask));
      mask += 16;
    }
    blendRotations(out + at, a + at, b + at, weight);
  }
}

@inline
function blendVectorOfThree(out: usize, a: usize, b: usize, c: usize, wb: v128, wc: v128): void {
  v128.store(out, lerpThree(v128.load(a), v128.load(b), v128.load(c), wb, wc));
}

/**
 * A weighted sum of three poses, whose weights are the three scalars. Each pair of rotations is joined the short way.
 * Where the three short ways make a full turn, that cannot be, and the widest pair goes the long way. Neither the
 * weights nor the order have a say in that, so the sum is continuous over the triangle.
 */
export function blendThree(out: usize, a: usize, b: usize, c: usize): void {
  const wa = f32x4.splat(<f32>scalar(0)), wb = f32x4.splat(<f32>scalar(1)), wc = f32x4.splat(<f32>scalar(2));
  const end = headerOf(out).jointBytes, rest = headerOf(a).rest;
  const moved = headerOf(a).moved | movedFrom(rest, b) | movedFrom(rest, c);
  for (let groups = claim(out, rest, moved); groups; groups &= groups - 1) {
    for (let group = firstGroup(groups); group < end; group += SAME_BIT_BYTES) {
      for (let at = group; at < group + 48; at += 16) {
        blendVectorOfThree(out + at, a + at, b + at, c + at, wb, wc);
        blendVectorOfThree(out + at + SCALE, a + at + SCALE, b + at + SCALE, c + at + SCALE, wb, wc);
      }
    }
  }
  for (let at = ROTATION; at < end; at += GROUP_BYTES) {
    const p = a + at, q = b + at, r = c + at;
    const ax = v128.load(p), ay = v128.load(p, 16), az = v128.load(p, 32), aw = v128.load(p, 48);
    const bx = v128.load(q), by = v128.load(q, 16), bz = v128.load(q, 32), bw = v128.load(q, 48);
    const cx = v128.load(r), cy = v128.load(r, 16), cz = v128.load(r, 32), cw = v128.load(r, 48);
    const ab = dot(ax, ay, az, aw, bx, by, bz, bw), ac = dot(ax, ay, az, aw, cx, cy, cz, cw);
    const bc = dot(bx, by, bz, bw, cx, cy, cz, cw);
    let second = v128.xor(wb, signOf(ab)), third = v128.xor(wc, signOf(ac));
    const conflict = signOf(v128.xor(v128.xor(ab, ac), bc));
    if (v128.any_true(conflict)) {
      const nearAb = f32x4.abs(ab), nearAc = f32x4.abs(ac), nearBc = f32x4.abs(bc);
      second = v128.xor(second, v128.and(conflict, v128.and(f32x4.lt(nearAb, nearBc), f32x4.le(nearAb, nearAc))));
      third = v128.xor(third, v128.and(conflict, v128.and(f32x4.lt(nearAc, nearBc), f32x4.lt(nearAc, nearAb))));
    }
    const x = plus(times(ax, wa), times(bx, second)), y = plus(times(ay, wa), times(by, second));
    const z = plus(times(az, wa), times(bz, second)), w = plus(times(aw, wa), times(bw, second));
    storeNormalized(
      out + at,
      plus(x, times(cx, third)), plus(y, times(cy, third)), plus(z, times(cz, third)), plus(w, times(cw, third)),
    );
  }
  if (end < headerOf(out).poseBytes) blendMorphsOfThree(out, a, b, c);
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
  const dx = v128.load(delta), dy = v128.load(delta, 16), dz = v128.load(delta, 32);
  if (isZero(dx, dy, dz)) {
    if (out != base) copyFour(out, base);
    return;
  }
  const scalarPart = v128.load(delta, 48), take = v128.xor(weight, signOf(scalarPart));
  const x = times(dx, take), y = times(dy, take), z = times(dz, take);
  const w = plus(times(scalarPart, take), minus(one(), weight));
  // Scaled last, so that the product need not wait for the root.
  const scale = f32x4.div(one(), f32x4.sqrt(dot(x, y, z, w, x, y, z, w)));
  storeProduct(out, v128.load(base), v128.load(base, 16), v128.load(base, 32), v128.load(base, 48), x, y, z, w, scale);
}

export function add(out: usize, base: usize, delta: usize, mask: usize): void {
  const whole = f32x4.splat(<f32>scalar()), end = headerOf(out).jointBytes;
  if (end < headerOf(out).poseBytes) addMorphs(out, base, delta, mask);
  const moved = headerOf(base).moved | movedFrom(DELTA, delta);
  for (let groups = claim(out, headerOf(base).rest, moved); groups; groups &= groups - 1) {
    for (let at = firstGroup(groups); at < end; at += SAME_BIT_BYTES) {
      const weight = weightsAt(at, whole, mask), o = out + at, a = base + at, d = delta + at;
      addVector(o, a, d, weight);
      addVector(o + 16, a + 16, d + 16, weight);
      addVector(o + 32, a + 32, d + 32, weight);
      addScale(o + SCALE, a + SCALE, d + SCALE, weight);
      addScale(o + SCALE + 16, a + SCALE + 16, d + SCALE + 16, weight);
      addScale(o + SCALE + 32, a + SCALE + 32, d + SCALE + 32, weight);
    }
  }
  for (let at = ROTATION, weight = whole; at < end; at += GROUP_BYTES) {
    if (mask) {
      weight = times(whole, v128.load(mask));
      mask += 16;
    }
    addRotations(out + at, base + at, delta + at, weight);
  }
}

/** The delta that `add` turns the reference back into the pose with. A reference scale of zero gives scale 1. */
export function subtract(out: usize, pose: usize, reference: usize): void {
  const end = headerOf(out).jointBytes;
  const moved = headerOf(pose).moved | movedFrom(headerOf(pose).rest, reference);
  for (let groups = claim(out, DELTA, moved); groups; groups &= groups - 1) {
    for (let group = firstGroup(groups); group < end; group += SAME_BIT_BYTES) {
      for (let at = group; at < group + 48; at += 16) {
        v128.store(out + at, minus(v128.load(pose + at), v128.load(reference + at)));
        const divisor = v128.load(reference + at, SCALE);
        const vanished = f32x4.lt(f32x4.abs(divisor), f32x4.splat(1e-6));
        v128.store(out + at, v128.bitselect(one(), f32x4.div(v128.load(pose + at, SCALE), divisor), vanished), SCALE);
      }
    }
  }
  for (let at = ROTATION; at < end; at += GROUP_BYTES) {
    const p = pose + at, r = reference + at;
    storeProduct(
      out + at,
      f32x4.neg(v128.load(r)), f32x4.neg(v128.load(r, 16)), f32x4.neg(v128.load(r, 32)), v128.load(r, 48),
      v128.load(p), v128.load(p, 16), v128.load(p, 32), v128.load(p, 48),
    );
    normalize(out + at);
  }
  for (let at = end; at < headerOf(out).poseBytes; at += 16) {
    v128.store(out + at, minus(v128.load(pose + at), v128.load(reference + at)));
  }
}
