import { minus, one, plus, times } from "./lanes";
import { GROUP_BYTES, ROTATION, SCALE, SCRATCH } from "./layout";

/** Leaves the 3×3 parts of four joints' local matrices in the scratch area, column by column. */
@inline
function storeLocalAxes(group: usize): void {
  const x = v128.load(group, ROTATION), y = v128.load(group, ROTATION + 16);
  const z = v128.load(group, ROTATION + 32), w = v128.load(group, ROTATION + 48);
  const x2 = plus(x, x), y2 = plus(y, y), z2 = plus(z, z);
  const xx = times(x, x2), yy = times(y, y2), zz = times(z, z2);
  const xy = times(x, y2), xz = times(x, z2), yz = times(y, z2);
  const wx = times(w, x2), wy = times(w, y2), wz = times(w, z2);
  const sx = v128.load(group, SCALE), sy = v128.load(group, SCALE + 16), sz = v128.load(group, SCALE + 32);
  v128.store(SCRATCH, times(minus(one(), plus(yy, zz)), sx));
  v128.store(SCRATCH, times(plus(xy, wz), sx), 16);
  v128.store(SCRATCH, times(minus(xz, wy), sx), 32);
  v128.store(SCRATCH, times(minus(xy, wz), sy), 48);
  v128.store(SCRATCH, times(minus(one(), plus(xx, zz)), sy), 64);
  v128.store(SCRATCH, times(plus(yz, wx), sy), 80);
  v128.store(SCRATCH, times(plus(xz, wy), sz), 96);
  v128.store(SCRATCH, times(minus(yz, wx), sz), 112);
  v128.store(SCRATCH, times(minus(one(), plus(xx, yy)), sz), 128);
}

/** The parent's axes, weighted by one lane of three vectors in a row. */
@inline
function transform(lane: usize, xAxis: v128, yAxis: v128, zAxis: v128): v128 {
  return plus(
    plus(times(xAxis, v128.load32_splat(lane)), times(yAxis, v128.load32_splat(lane, 16))),
    times(zAxis, v128.load32_splat(lane, 32)),
  );
}

/**
 * Writes a column-major 4×4 matrix per joint. `parents` holds each joint's parent as a byte offset from `out`;
 * a top joint's is -64, where the caller keeps the matrix that places the whole skeleton.
 * False if a number may have overflowed: a sum of them all tells, and costs less than clamping each.
 */
export function modelMatrices(out: usize, pose: usize, parents: usize, joints: i32): bool {
  let matrix = out, sum = one();
  for (let left = joints; left > 0; left -= 4, pose += GROUP_BYTES) {
    storeLocalAxes(pose);
    const laneBytes = <usize>min(left, 4) * 4;
    for (let lane: usize = 0; lane < laneBytes; lane += 4, parents += 4, matrix += 64) {
      const parent = out + load<usize>(parents);
      const xAxis = v128.load(parent), yAxis = v128.load(parent, 16), zAxis = v128.load(parent, 32);
      const x = transform(SCRATCH + lane, xAxis, yAxis, zAxis);
      v128.store(matrix, x);
      const y = transform(SCRATCH + lane + 48, xAxis, yAxis, zAxis);
      v128.store(matrix, y, 16);
      const z = transform(SCRATCH + lane + 96, xAxis, yAxis, zAxis);
      v128.store(matrix, z, 32);
      const origin = plus(transform(pose + lane, xAxis, yAxis, zAxis), v128.load(parent, 48));
      v128.store(matrix, origin, 48);
      sum = plus(sum, plus(plus(x, y), plus(z, origin)));
    }
  }
  return !v128.any_true(minus(sum, sum));
}
