import { spreadOf, type Timing } from "./measure.ts";
import type { Finding, Results } from "./results.ts";

/** Three significant digits. */
export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

function row(work: string, figures: string, rest = ""): string {
  return `  ${work.padEnd(72)} ${figures.padEnd(30)} ${rest}`.trimEnd();
}

export function describeTiming({ contender, count, rounds }: Timing): string {
  const { median, least, most } = spreadOf(rounds);
  return row(
    `${count.toLocaleString("en").padStart(6)} × ${contender}`,
    `${figure(median)} µs (${figure(least)} to ${figure(most)})`,
  );
}

function describeFinding({ work, value, range, unit, target }: Finding): string {
  const figures = `${figure(value)} ${unit}${range ? ` (${range.map(figure).join(" to ")})` : ""}`;
  if (!target) return row(work, figures);
  const holds = target.is === "at least" ? value >= target.value : value <= target.value;
  return row(work, figures, `${`${target.is} ${target.value}`.padEnd(13)} ${holds ? "met" : "MISSED"}`);
}

/** Every finding beside its target. */
export function describeFindings({ hosts }: Results): string {
  return hosts.flatMap(({ host, findings }) => [`\nTargets in ${host}`, ...findings.map(describeFinding)]).join("\n");
}
