// The morphs' part of the pose algebra. runtime/src/pose/layout.ts describes weights, drives and masks.
import { lerp, lerpThree, minus, one, plus, times } from "./lanes";
import { GROUP_BYTES, headerOf, scalar } from "./layout";

/** From a morph's weight to its drive. */
@inline
function driveOffset(pose: usize): usize {
  return (headerOf(pose).poseBytes - headerOf(pose).jointBytes) >> 1;
}

/** What to add to a weight's place in a pose for its place in a mask, or 0 without one. */
@inline
function morphsOfMask(pose: usize, mask: usize): usize {
  const jointBytes = headerOf(pose).jointBytes;
  return mask ? mask + jointBytes / (GROUP_BYTES >> 4) - jointBytes : 0;
}

/** Adding poses may leave a drive outside 0 to 1. */
@inline
function loadDrive(at: usize): v128 {
  return f32x4.pmin(one(), f32x4.pmax(f32x4.splat(0), v128.load(at)));
}

@inline
function isNamed(share: v128): v128 {
  return f32x4.ge(share, f32x4.splat(0));
}

/** A morph that a mask names is weighed as a joint is, and any other by the second scalar. */
@inline
function maskedWeight(share: v128): v128 {
  return v128.bitselect(times(share, f32x4.splat(<f32>scalar())), f32x4.splat(<f32>scalar(1)), isNamed(share));
}

export function blendMorphs(out: usize, a: usize, b: usize): void {
  const drive = driveOffset(out), weight = f32x4.splat(<f32>scalar(1));
  for (let at = headerOf(out).jointBytes, end = at + drive; at < end; at += 16) {
    v128.store(out + at, lerp(v128.load(a + at), v128.load(b + at), weight));
    v128.store(out + at + drive, lerp(loadDrive(a + at + drive), loadDrive(b + at + drive), weight));
  }
}

/**
 * Lays `b` over `a` as an image with alpha: the part of `b` that is not driven holds the rest weight, and `a` shows
 * there instead. A morph that the mask names covers `a` fully, and so does every morph if the third scalar is 1.
 */
export function layerMorphs(out: usize, a: usize, b: usize, mask: usize, isDelta: bool): void {
  const drive = driveOffset(out), shares = morphsOfMask(out, mask), leastCover = f32x4.splat(<f32>scalar(2));
  for (let at = headerOf(out).jointBytes, end = at + drive; at < end; at += 16) {
    const share = v128.load(shares + at), weight = maskedWeight(share);
    const rest = isDelta ? f32x4.splat(0) : v128.load(shares + at + drive);
    const below = v128.load(a + at), driveBelow = loadDrive(a + at + drive), driveAbove = loadDrive(b + at + drive);
    const cover = v128.bitselect(one(), f32x4.pmax(driveAbove, leastCover), isNamed(share));
    const replaced = plus(times(below, cover), times(rest, minus(one(), cover)));
    v128.store(out + at, plus(below, times(minus(v128.load(b + at), replaced), weight)));
    v128.store(out + at + drive, plus(driveBelow, times(minus(driveAbove, times(driveBelow, cover)), weight)));
  }
}

export function blendMorphsOfThree(out: usize, a: usize, b: usize, c: usize): void {
  const drive = driveOffset(out), wb = f32x4.splat(<f32>scalar(1)), wc = f32x4.splat(<f32>scalar(2));
  for (let at = headerOf(out).jointBytes, end = at + drive; at < end; at += 16) {
    v128.store(out + at, lerpThree(v128.load(a + at), v128.load(b + at), v128.load(c + at), wb, wc));
    const d = at + drive;
    v128.store(out + d, lerpThree(loadDrive(a + d), loadDrive(b + d), loadDrive(c + d), wb, wc));
  }
}

/** Drives add as weights do, so inertialization carries them across a cut too. */
export function addMorphs(out: usize, base: usize, delta: usize, mask: usize): void {
  const drive = driveOffset(out), shares = morphsOfMask(out, mask), whole = f32x4.splat(<f32>scalar(1));
  for (let at = headerOf(out).jointBytes, end = at + drive; at < end; at += 16) {
    const weight = mask ? maskedWeight(v128.load(shares + at)) : whole, d = at + drive;
    v128.store(out + at, plus(v128.load(base + at), times(v128.load(delta + at), weight)));
    v128.store(out + d, plus(v128.load(base + d), times(v128.load(delta + d), weight)));
  }
}
