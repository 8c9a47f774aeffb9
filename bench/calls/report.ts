import { spreadOf } from "../crowd/measure.ts";
import { figure } from "../crowd/report.ts";
import type { Comparison } from "./comparisons.ts";
import { timeCalls } from "./time-calls.ts";

function duration(rounds: readonly number[]): string {
  const { median } = spreadOf(rounds);
  return median < 1000 ? `${figure(median)} µs` : `${figure(median / 1000)} ms`;
}

export async function report({ name, call, against, target }: Comparison): Promise<void> {
  const [above = [], below = []] = await timeCalls([call, against]);
  const { median, least, most } = spreadOf(above.map((time, round) => time / below[round]!));
  const ratio = `${figure(median)} times (${figure(least)} to ${figure(most)})`;
  const times = `${duration(above)} and ${duration(below)}`;
  const verdict = target === undefined ? "" : `at most ${target}: ${median <= target ? "met" : "MISSED"}`;
  console.log(`${name.padEnd(60)} ${ratio.padEnd(28)} ${times.padEnd(24)} ${verdict}`.trimEnd());
}
