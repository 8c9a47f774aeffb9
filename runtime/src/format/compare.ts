import type { Comparison } from "./fields/condition-fields.ts";

const TOLERANCE = 1e-6;

/** Tests `numbers[subject]` against `numbers[bounds]`, and for a range the number after that too. */
export function compare(test: Comparison | "is-true", numbers: Float64Array, subject: number, bounds: number): boolean {
  const value = numbers[subject]!;
  const bound = numbers[bounds]!;
  switch (test) {
    case "is-true":
      return Math.abs(value) >= TOLERANCE;
    case ">":
      return value > bound;
    case ">=":
      return value >= bound;
    case "<":
      return value < bound;
    case "<=":
      return value <= bound;
    case "==":
      return Math.abs(value - bound) <= TOLERANCE;
    case "!=":
      return Math.abs(value - bound) > TOLERANCE;
    default: {
      const other = numbers[bounds + 1]!;
      return (value >= Math.min(bound, other) && value <= Math.max(bound, other)) === (test === "in-range");
    }
  }
}
