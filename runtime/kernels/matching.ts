// The nearest row of a table of features. nodes/sources/matching/search-index.ts describes the layout.
// All sums are of integers, so they are exact.

/** The bytes of a query, of the bounds of four boxes, and of the sixteen rows in a small box. */
const QUERY_BYTES: usize = 56;
const BOXES_BYTES: usize = 448;
const ROWS_BYTES: usize = 896;
/** The path and facing come first, and rule out most candidates by themselves. The rest, the pose, is halved `shift` times. */
const FIRST_PART: usize = 24;

@inline
function plusSquares(sum: v128, difference: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(difference, difference));
}

@inline
function plusOutside(sum: v128, query: usize, boxes: usize): v128 {
  const pair = v128.load32_splat(query);
  const nearest = i16x8.min_s(i16x8.max_s(pair, v128.load(boxes)), v128.load(boxes, 16));
  return plusSquares(sum, i16x8.sub(pair, nearest));
}

/** A bit for each of four costs that is below the best. */
@inline
function below(costs: v128, best: i32): i32 {
  return i32x4.bitmask(i32x4.lt_s(costs, i32x4.splat(best)));
}

@inline
function outside(query: usize, boxes: usize, first: usize, end: usize): v128 {
  let sum = i32x4.splat(0);
  for (let at = first; at < end; at += 8) {
    sum = plusOutside(plusOutside(sum, query + at, boxes + (at << 3)), query + at + 4, boxes + (at << 3) + 32);
  }
  return sum;
}

/** The least that a row in each of four boxes can cost. */
@inline
function lowerBounds(query: usize, boxes: usize, biases: usize, best: i32, shift: i32): v128 {
  const sum = i32x4.add(v128.load(biases), outside(query, boxes, 0, FIRST_PART));
  if (below(sum, best) == 0) return sum;
  return i32x4.add(sum, i32x4.shr_u(outside(query, boxes, FIRST_PART, QUERY_BYTES), shift));
}

let bestCost: i32;
let bestRow: i32;

@inline
function scanRows(query: usize, rows: usize, biases: usize, first: i32, shift: i32): void {
  let a = v128.load(biases), b = v128.load(biases, 16), c = v128.load(biases, 32), d = v128.load(biases, 48);
  let least = a;
  for (let at: usize = 0, end: usize = FIRST_PART, by = 0; at < QUERY_BYTES; end = QUERY_BYTES, by = shift) {
    let e = i32x4.splat(0), f = e, g = e, h = e;
    for (; at < end; at += 4) {
      const pair = v128.load32_splat(query + at), values = rows + (at << 4);
      e = plusSquares(e, i16x8.sub(pair, v128.load(values)));
      f = plusSquares(f, i16x8.sub(pair, v128.load(values, 16)));
      g = plusSquares(g, i16x8.sub(pair, v128.load(values, 32)));
      h = plusSquares(h, i16x8.sub(pair, v128.load(values, 48)));
    }
    a = i32x4.add(a, i32x4.shr_u(e, by));
    b = i32x4.add(b, i32x4.shr_u(f, by));
    c = i32x4.add(c, i32x4.shr_u(g, by));
    d = i32x4.add(d, i32x4.shr_u(h, by));
    least = i32x4.min_s(i32x4.min_s(a, b), i32x4.min_s(c, d));
    if (below(least, bestCost) == 0) return;
  }
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 1, 0, 3, 2));
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  bestCost = i32x4.extract_lane(least, 0);
  const winners =
    i32x4.bitmask(i32x4.eq(a, least)) | (i32x4.bitmask(i32x4.eq(b, least)) << 4) |
    (i32x4.bitmask(i32x4.eq(c, least)) << 8) | (i32x4.bitmask(i32x4.eq(d, least)) << 12);
  bestRow = first + ctz(winners);
}

/** The first of the cheapest rows that cost less than `limit`, or -1. `count` is a multiple of 256. */
export function search(query: usize, table: usize, biases: usize, count: i32, limit: i32, shift: i32): i32 {
  const smallBoxes = table + <usize>(count >> 4) * ROWS_BYTES, largeBoxes = smallBoxes + <usize>(count >> 6) * BOXES_BYTES;
  const smallBiases = biases + (<usize>count << 2), largeBiases = smallBiases + (<usize>count >> 2);
  bestCost = limit;
  bestRow = -1;
  for (let four: usize = 0; four < <usize>(count >> 8); four++) {
    const bounds = lowerBounds(query, largeBoxes + four * BOXES_BYTES, largeBiases + (four << 4), bestCost, shift);
    for (let open = below(bounds, bestCost); open != 0; open &= (open - 1) & below(bounds, bestCost)) {
      const large = (four << 2) + <usize>ctz(open);
      const inner = lowerBounds(query, smallBoxes + large * BOXES_BYTES, smallBiases + (large << 4), bestCost, shift);
      for (let left = below(inner, bestCost); left != 0; left &= (left - 1) & below(inner, bestCost)) {
        const small = (large << 2) + <usize>ctz(left);
        scanRows(query, table + small * ROWS_BYTES, biases + (small << 6), <i32>small << 4, shift);
      }
    }
  }
  return bestRow;
}
