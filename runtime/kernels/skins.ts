import { one, minus, plus, times } from "./lanes";

/** From the model matrices back to a vector that is added to each skinning matrix's origin. */
const SHIFT: usize = 80;

@inline
function column(from: usize, xAxis: v128, yAxis: v128, zAxis: v128): v128 {
  return plus(
    plus(times(xAxis, v128.load32_splat(from)), times(yAxis, v128.load32_splat(from, 4))),
    times(zAxis, v128.load32_splat(from, 8)),
  );
}

/**
 * Writes model matrix × inverse bind matrix for each joint of a skin. `table` holds the inverse bind matrices, each
 * with its joint's byte offset from `models` in place of its last number, which is always 1. False as `modelMatrices`.
 */
export function skinMatrices(out: usize, models: usize, table: usize, joints: usize): bool {
  const shift = v128.load(models - SHIFT);
  let sum = one();
  for (const end = table + (joints << 6); table < end; table += 64, out += 64) {
    const model = models + load<usize>(table, 60);
    const xAxis = v128.load(model), yAxis = v128.load(model, 16), zAxis = v128.load(model, 32);
    const x = column(table, xAxis, yAxis, zAxis);
    v128.store(out, x);
    const y = column(table + 16, xAxis, yAxis, zAxis);
    v128.store(out, y, 16);
    const z = column(table + 32, xAxis, yAxis, zAxis);
    v128.store(out, z, 32);
    const origin = plus(plus(column(table + 48, xAxis, yAxis, zAxis), v128.load(model, 48)), shift);
    v128.store(out, origin, 48);
    sum = plus(sum, plus(plus(x, y), plus(z, origin)));
  }
  return !v128.any_true(minus(sum, sum));
}

/**
 * Writes the least and the greatest corner of all that a skin draws, as two vectors. `boxes` has two vectors for each
 * joint that moves any vertex: the centre of those vertices with the matrix's byte offset, and their half size.
 */
export function skinBounds(out: usize, matrices: usize, boxes: usize, count: usize): void {
  let low = f32x4.splat(Infinity), high = f32x4.splat(-Infinity);
  for (const end = boxes + (count << 5); boxes < end; boxes += 32) {
    const matrix = matrices + load<usize>(boxes, 12);
    const xAxis = v128.load(matrix), yAxis = v128.load(matrix, 16), zAxis = v128.load(matrix, 32);
    const centre = plus(column(boxes, xAxis, yAxis, zAxis), v128.load(matrix, 48));
    const half = column(boxes + 16, f32x4.abs(xAxis), f32x4.abs(yAxis), f32x4.abs(zAxis));
    low = f32x4.pmin(low, minus(centre, half));
    high = f32x4.pmax(high, plus(centre, half));
  }
  v128.store(out, low);
  v128.store(out, high, 16);
}
