import { minus, one, plus, times } from "./lanes";
import { GROUP_BYTES, ROTATION, SCALE, SCRATCH, SCRATCH_GROUPS } from "./layout";

/** Writes the 3×3 parts of four joints' local matrices, column by column. */
@inline
function storeLocalAxes(axes: usize, group: usize): void {
  const x = v128.load(group, ROTATION), y = v128.load(group, ROTATION + 16);
  const z = v128.load(group, ROTATION + 32), w = v128.load(group, ROTATION + 48);
  const x2 = plus(x, x), y2 = plus(y, y), z2 = plus(z, z);
  const xx = times(x, x2), yy = times(y, y2), zz = times(z, z2);
  const xy = times(x, y2), xz = times(x, z2), yz = times(y, z2);
  const wx = times(w, x2), wy = times(w, y2), wz = times(w, z2);
  const sx = v128.load(group, SCALE), sy = v128.load(group, SCALE + 16), sz = v128.load(group, SCALE + 32);
  v128.store(axes, times(minus(one(), plus(yy, zz)), sx));
  v128.store(axes, times(plus(xy, wz), sx), 16);
  v128.store(axes, times(minus(xz, wy), sx), 32);
  v128.store(axes, times(minus(xy, wz), sy), 48);
  v128.store(axes, times(minus(one(), plus(xx, zz)), sy), 64);
  v128.store(axes, times(plus(yz, wx), sy), 80);
  v128.store(axes, times(plus(xz, wy), sz), 96);
  v128.store(axes, times(minus(yz, wx), sz), 112);
  v128.store(axes, times(minus(one(), plus(xx, yy)), sz), 128);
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
 * False if a number may have overflowed: a sum of them tells, and costs less than clamping each.
 */
export function modelMatrices(out: usize, pose: usize, parents: usize, joints: usize): bool {
  let sum = one();
  // Local axes come first for many joints at once. Taking turns with the chain would push it out of the registers.
  for (let matrix = out, end = out + (joints << 6); matrix < end; pose += SCRATCH_GROUPS * GROUP_BYTES) {
    const batchEnd = min(end, matrix + (SCRATCH_GROUPS << 8));
    for (let at: usize = 0, next = matrix; next < batchEnd; at += GROUP_BYTES, next += 256) {
      storeLocalAxes(SCRATCH + at, pose + at);
    }
    // Most joints follow their parent, whose matrix is then still in these.
    let x = v128.load(matrix - 64), y = v128.load(matrix - 48), z = v128.load(matrix - 32), origin = v128.load(matrix - 16);
    let lane: usize = 0;
    do {
      const parent = out + load<usize>(parents);
      if (parent + 64 != matrix) {
        // An overflow passes on to children, so it shows at the end of each chain.
        sum = plus(sum, plus(plus(x, y), plus(z, origin)));
        x = v128.load(parent);
        y = v128.load(parent, 16);
        z = v128.load(parent, 32);
        origin = v128.load(parent, 48);
      }
      origin = plus(transform(pose + lane, x, y, z), origin);
      v128.store(matrix, origin, 48);
      const nextX = transform(lane + SCRATCH, x, y, z);
      v128.store(matrix, nextX);
      const nextY = transform(lane + SCRATCH + 48, x, y, z);
      v128.store(matrix, nextY, 16);
      z = transform(lane + SCRATCH + 96, x, y, z);
      v128.store(matrix, z, 32);
      x = nextX;
      y = nextY;
      lane += (lane & 12) == 12 ? GROUP_BYTES - 12 : 4;
      parents += 4;
      matrix += 64;
    } while (matrix < batchEnd);
    sum = plus(sum, plus(plus(x, y), plus(z, origin)));
  }
  return !v128.any_true(minus(sum, sum));
}
