import { clamp } from "@animgraph/runtime/authoring";

/** How one axis of the plot maps values to its length. */
export interface Scale {
  readonly min: number;
  readonly max: number;
  readonly ticks: readonly number[];
  /** What drags and arrow keys round to. */
  readonly snap: number;
}

const WANTED_TICKS = 4;
/** Room beyond the outermost samples, as a share of their spread. */
const MARGIN = 0.16;
/** A spread under this is measuring noise, which is not worth magnifying. */
const LEAST_SPREAD = 1e-3;

export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

export function scaleFor(positions: readonly number[]): Scale {
  const [low, high] = positions.length > 0 ? [Math.min(...positions), Math.max(...positions)] : [0, 0];
  const margin = high - low < LEAST_SPREAD ? 1.25 : (high - low) * MARGIN;
  const [min, max] = [low - margin, high + margin];
  const rough = (max - min) / WANTED_TICKS;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const spacing = decade * ([1, 2, 5].find((factor) => rough / decade < factor * 1.5) ?? 10);
  const first = Math.ceil(min / spacing);
  const count = Math.floor(max / spacing) - first + 1;
  const ticks = Array.from({ length: count || 0 }, (_, index) => roundTo((first + index) * spacing, spacing));
  return { min, max, ticks, snap: spacing === 2 * decade ? spacing / 4 : spacing / 5 };
}

export function valueAt({ min, max }: Scale, fraction: number): number {
  return min + (max - min) * clamp(fraction, 0, 1);
}

/** Percentages from the plot's left and top. A plot of one axis keeps to its middle line. */
export function placeOf(scales: readonly Scale[], position: readonly number[]): [left: number, top: number] {
  const [across = 50, up = 50] = scales.map(({ min, max }, axis) =>
    clamp((((position[axis] ?? 0) - min) / (max - min)) * 100, 0, 100),
  );
  return [across, 100 - up];
}

export function styleAt(scales: readonly Scale[], position: readonly number[]): { left: string; top: string } {
  const [left, top] = placeOf(scales, position);
  return { left: `${left.toFixed(2)}%`, top: `${top.toFixed(2)}%` };
}
