import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { trials } from "./trials.ts";

const CHILD = fileURLToPath(new URL("child.ts", import.meta.url));

/** Runs each trial in a process of its own, so that its peak memory is its own. It yields the faults. */
export function* tryLimits(only: string): Generator<string> {
  for (const name of Object.keys(trials).filter((each) => each.includes(only))) {
    const { status } = spawnSync(process.execPath, [...process.execArgv, CHILD, name], { stdio: "inherit" });
    if (status !== 0) yield `${name}\nRepeat it with: npm run fuzz -- --target limits --only "${name}"`;
  }
}
