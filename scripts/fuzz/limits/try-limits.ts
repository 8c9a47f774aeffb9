import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { demand } from "../verdict.ts";
import type { Outcome } from "./play-project.ts";
import { trials } from "./trials.ts";

/** Four times the input costs 4 times as much if all is in proportion, and 16 times if some of it is quadratic. */
const MOST_GROWTH = 8;
/** Costs below these are mostly noise. */
const SMALL = { seconds: 1, megabytes: 100 };

function runScript(file: string, ...parameters: string[]): string {
  const flags = [...process.execArgv, "--max-old-space-size=4096", fileURLToPath(new URL(file, import.meta.url))];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, ...parameters], { encoding: "utf8" });
  demand(status === 0, stderr.slice(0, 1500));
  return stdout;
}

function tryAt(name: string, size: number): Outcome {
  const folder = mkdtempSync(join(tmpdir(), "animgraph-limits-"));
  try {
    runScript("write-project.ts", folder, name, String(size));
    return JSON.parse(runScript("play-project.ts", folder)) as Outcome;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function tryLimit(name: string): void {
  const { most, named } = trials[name]!;
  const [quarter, full, past] = [tryAt(name, Math.floor(most / 4)), tryAt(name, most), tryAt(name, most + 1)];
  const cost = ({ seconds, megabytes }: Outcome) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
  console.log(`${name}: a quarter ${cost(quarter)}; at the limit ${cost(full)}; past it ${cost(past)}`);
  for (const { refusal } of [quarter, full])
    demand(!refusal, `It was refused within the limit: ${refusal?.slice(0, 500)}`);
  demand(named.test(past.refusal ?? ""), `Past the limit, the answer was: ${past.refusal ?? "accepted"}`);
  for (const unit of ["seconds", "megabytes"] as const) {
    demand(full[unit] <= MOST_GROWTH * quarter[unit] + SMALL[unit], `Its ${unit} are out of proportion.`);
    demand(past[unit] <= full[unit] / 4 + SMALL[unit], `The refusal took too many ${unit}.`);
  }
}

/** Tries each limit at a quarter, exactly, and just past it, one process at a time. It yields the faults. */
export function* tryLimits(only: string): Generator<string> {
  for (const name of Object.keys(trials).filter((each) => each.includes(only))) {
    try {
      tryLimit(name);
    } catch (error) {
      yield `${name}: ${(error as Error).message}\nRepeat it with: npm run fuzz -- --target limits --only "${name}"`;
    }
  }
}
