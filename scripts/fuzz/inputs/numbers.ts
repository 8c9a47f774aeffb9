import type { Literal, ValueType } from "../../../runtime/src/format/ports.ts";
import { valueSizes } from "../../../runtime/src/format/ports.ts";
import type { Dice } from "../dice.ts";
import { GAITS_RANGE } from "./character.ts";

/** Around the ends of float32, float64 and int32, and of what counts as no weight. */
const MAGNITUDES = [
  5e-324,
  1e-300,
  1e-40,
  1e-20,
  1e-7,
  1e-6,
  1e3,
  1e6,
  2 ** 31,
  2 ** 53,
  1e20,
  3e38,
  1e39,
  1e160,
  1e300,
];
export const EXTREMES = [0, ...[...MAGNITUDES, Number.MAX_VALUE].flatMap((size) => [size, -size])];

/** `wildness` is the share of extremes. */
export function randomNumber(dice: Dice, wildness: number): number {
  if (dice.chance(wildness)) return dice.pick(EXTREMES);
  return dice.chance(0.3) ? dice.below(4) - 1 : dice.fraction() * 2 - 0.5;
}

export function randomValue(dice: Dice, type: ValueType, wildness: number): Literal {
  if (type === "bool" || type === "trigger") return dice.chance(0.5);
  if (type === "string") return dice.pick(["", "step", "other", GAITS_RANGE]);
  if (type === "int") return Math.round(randomNumber(dice, wildness));
  if (type === "float") return randomNumber(dice, wildness);
  const isZero = dice.chance(wildness / 2);
  return Array.from({ length: valueSizes[type] }, () => (isZero ? 0 : randomNumber(dice, wildness)));
}
