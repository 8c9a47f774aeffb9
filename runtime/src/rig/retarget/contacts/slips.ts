// Turns the slips of a planted foot, along one axis, into offsets that hold it still and fade once it has lifted.
import { type Column, plusAll } from "../../columns.ts";

/** How long a foot's correction lasts, in seconds, while it is planted and once it has lifted. */
const HELD_SECONDS = 30;
export const RELEASED_SECONDS = 0.08;

/** From each key to the next: the time, and 1 if the foot is planted. */
export type Steps = Readonly<Record<"seconds" | "planted", Column>>;

/** The smallest offsets, one for each key, that make up every slip: least squares, by the tridiagonal algorithm. */
export function leastOffsets({ seconds, planted }: Steps, slips: Column): Column {
  const last = slips.length;
  const offsets = new Float64Array(last + 1);
  const shares = new Float64Array(last + 1);
  for (let key = 0, before = 0, behind = 0; key <= last; key++) {
    const after = key < last ? seconds[key]! : 0;
    const ahead = key < last ? (planted[key] ? HELD_SECONDS : RELEASED_SECONDS) ** 2 / after : 0;
    const pivot = (before + after) / 2 + ahead + (key > 0 ? behind * (1 - shares[key - 1]!) : 0);
    const arriving = key > 0 ? slips[key - 1]! + offsets[key - 1]! : 0;
    shares[key] = ahead / pivot;
    offsets[key] = (arriving * behind - (key < last ? slips[key]! : 0) * ahead) / pivot;
    before = after;
    behind = ahead;
  }
  for (let key = last - 1; key >= 0; key--) offsets[key]! += offsets[key + 1]! * shares[key]!;
  return offsets;
}

/** The same for a clip that repeats, whose last offset must be its first. */
export function loopingOffsets({ seconds, planted }: Steps, slips: Column): Column {
  const { length } = slips;
  const thrice = (column: Column) => plusAll(new Float64Array(3 * length), column);
  const offsets = leastOffsets({ seconds: thrice(seconds), planted: thrice(planted) }, thrice(slips));
  const seam = offsets[2 * length]! - offsets[length]!;
  return offsets.subarray(length, 2 * length + 1).map((offset, key) => offset - seam * (key / length - 0.5));
}
