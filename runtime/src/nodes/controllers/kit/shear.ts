import type { Frame } from "./frame.ts";

/** Exporters leave less than this between the axes of an even scale. */
const NOISE = 1e-4;

export function isUneven({ scale }: Frame): boolean {
  const x = Math.abs(scale.x);
  return Math.abs(Math.abs(scale.y) - x) + Math.abs(Math.abs(scale.z) - x) > NOISE * x;
}
