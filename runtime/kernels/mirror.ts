// Reflects a pose by a table that runtime/src/rig/mirror.ts writes.
import { dot, finiteLanes, inverse, minus, mirror as bySigns, multiply, noTurn, rotate, unitOr } from "./controllers/geometry";
import { position, rotation, scale, startAt, vectorAt, walk } from "./controllers/joints";
import { normalize, plus, storeProduct, times } from "./lanes";
import { ALL_GROUPS, claim, GROUP_BYTES, headerOf, ROTATION, SCALE, SCRATCH } from "./layout";

const LEFT: usize = 16;
const RIGHT: usize = 80;
const AXES: usize = 144;
const OFFSET: usize = 288;
const RATIO: usize = 336;
const ROW_BYTES: usize = 384;
/** Without its paths. */
const ENTRY_BYTES: usize = 20;

/** Gathers four joints' partners into the scratch area, laid out as a group. */
@inline
function gatherPartners(pose: usize, row: usize): void {
  const a = pose + load<usize>(row), b = pose + load<usize>(row, 4);
  const c = pose + load<usize>(row, 8), d = pose + load<usize>(row, 12);
  for (let at: usize = 0; at < GROUP_BYTES; at += 16) {
    const two = v128.load32_lane(b + at, v128.load32_zero(a + at), 1);
    v128.store(SCRATCH + at, v128.load32_lane(d + at, v128.load32_lane(c + at, two, 2), 3));
  }
}

@inline
function quaternionAt(at: usize): v128 {
  return v128.load32_lane(at, vectorAt(at), 3, 48);
}

/** A part that is not finite, as under a parent that is scaled to nothing, takes the fallback. */
function storeFinite(at: usize, v: v128, fallback: f32): void {
  const finite = v128.bitselect(v, f32x4.splat(fallback), finiteLanes(v));
  v128.store32_lane(at, finite, 0);
  v128.store32_lane(at, finite, 1, 16);
  v128.store32_lane(at, finite, 2, 32);
}

/** Finds the transform at the end of a path, and returns what follows the path. */
function follow(pose: usize, path: usize): usize {
  startAt(f32x4(0, 0, 0, 0), noTurn(), f32x4(1, 1, 1, 0));
  walk(pose, path);
  return path + 4 + (load<usize>(path) << 2);
}

/** Gives a joint its partner's scale in another order of axes. */
@inline
function reorderScale(out: usize, pose: usize, table: usize, entry: usize): void {
  const row = table + load<usize>(entry), o = out + load<usize>(entry, 4), partner = pose + load<usize>(row);
  store<f32>(o, load<f32>(partner + (load<usize>(entry, 8) << 4), SCALE) * load<f32>(row, RATIO), SCALE);
  store<f32>(o, load<f32>(partner + (load<usize>(entry, 12) << 4), SCALE) * load<f32>(row, RATIO + 16), SCALE + 16);
  store<f32>(o, load<f32>(partner + (load<usize>(entry, 16) << 4), SCALE) * load<f32>(row, RATIO + 32), SCALE + 32);
}

/** Mirrors one joint in its base's space, and puts it under its parent, which is done already. Returns the next entry. */
function mirrorSingle(out: usize, pose: usize, table: usize, entry: usize): usize {
  const row = table + load<usize>(entry), o = out + load<usize>(entry, 4);
  const pathToParent = follow(pose, entry + ENTRY_BYTES);
  const axes = row + AXES;
  const across = f32x4(dot(vectorAt(axes), position), dot(vectorAt(axes + 48), position), dot(vectorAt(axes + 96), position), 0);
  const t = plus(across, vectorAt(row + OFFSET));
  const r = multiply(multiply(quaternionAt(row + LEFT), times(rotation, f32x4(1, -1, -1, 1))), quaternionAt(row + RIGHT));
  v128.store(SCRATCH, scale);
  const reordered = f32x4(
    load<f32>(SCRATCH + (load<usize>(entry, 8) << 2)),
    load<f32>(SCRATCH + (load<usize>(entry, 12) << 2)),
    load<f32>(SCRATCH + (load<usize>(entry, 16) << 2)),
    0,
  );

  const next = follow(out, pathToParent);
  const undo = inverse(rotation);
  const local = unitOr(bySigns(multiply(undo, r), scale), noTurn());
  storeFinite(o, f32x4.div(rotate(undo, minus(t, position)), scale), 0);
  storeFinite(o + ROTATION, local, 0);
  v128.store32_lane(o + ROTATION, local, 3, 48);
  storeFinite(o + SCALE, f32x4.div(times(reordered, vectorAt(row + RATIO)), scale), 1);
  return next;
}

/** `out` must not be `pose`. Morph weights are copied. */
export function mirror(out: usize, pose: usize, table: usize): void {
  const jointBytes = headerOf(out).jointBytes, poseBytes = headerOf(out).poseBytes;
  claim(out, headerOf(pose).rest, ALL_GROUPS);
  let at: usize = 0, row = table;
  for (; at < jointBytes; at += GROUP_BYTES, row += ROW_BYTES) {
    gatherPartners(pose, row);
    const o = out + at, q = SCRATCH + ROTATION, left = row + LEFT, right = row + RIGHT;
    for (let axis: usize = 0; axis < 48; axis += 16) {
      const weights = row + AXES + axis * 3;
      const xy = plus(times(v128.load(weights), v128.load(SCRATCH)), times(v128.load(weights, 16), v128.load(SCRATCH, 16)));
      const z = times(v128.load(weights, 32), v128.load(SCRATCH, 32));
      v128.store(o + axis, plus(plus(xy, z), v128.load(row + axis, OFFSET)));
      v128.store(o + axis, times(v128.load(SCRATCH + axis, SCALE), v128.load(row + axis, RATIO)), SCALE);
    }
    storeProduct(
      q,
      v128.load(left), v128.load(left, 16), v128.load(left, 32), v128.load(left, 48),
      v128.load(q), f32x4.neg(v128.load(q, 16)), f32x4.neg(v128.load(q, 32)), v128.load(q, 48),
    );
    storeProduct(
      o + ROTATION,
      v128.load(q), v128.load(q, 16), v128.load(q, 32), v128.load(q, 48),
      v128.load(right), v128.load(right, 16), v128.load(right, 32), v128.load(right, 48),
    );
    normalize(o + ROTATION);
  }
  let entry = row + 8;
  for (let count = load<u32>(row); count > 0; count--, entry += ENTRY_BYTES) reorderScale(out, pose, table, entry);
  for (let count = load<u32>(row, 4); count > 0; count--) entry = mirrorSingle(out, pose, table, entry);
  for (; at < poseBytes; at += 16) v128.store(out + at, v128.load(pose + at));
}
