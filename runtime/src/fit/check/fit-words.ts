// The wording that the warnings about a fit share.
import type { Diagnostic, DocumentPath } from "../../format/diagnostics.ts";

export function badFit(path: DocumentPath, message: string): Diagnostic {
  return { severity: "warning", code: "bad-fit", path, message };
}

export function lengthInWords(metres: number): string {
  const size = Math.abs(metres);
  if (size >= 1) return `${Number(size.toPrecision(3))} m`;
  return size >= 0.01 ? `${Math.round(100 * size)} cm` : `${Number((1000 * size).toPrecision(2))} mm`;
}

/** "42 cm above the floor" */
export function heightInWords(metres: number): string {
  return `${lengthInWords(metres)} ${metres > 0 ? "above" : "below"} the floor`;
}
