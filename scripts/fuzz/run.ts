import { setImmediate } from "node:timers/promises";
import { catalog } from "@animgraph/runtime/authoring";
import { sharedHeap } from "../../runtime/src/pose/heap.ts";
import { Dice } from "./dice.ts";
import { targets } from "./targets.ts";
import { count, demand, type Tally } from "./verdict.ts";

export interface Run {
  readonly tally: Tally;
  /** The first fault of each kind, with the command that repeats it. */
  readonly faults: string[];
}

export function repeatCommand(target: string, seed: number): string {
  return `Seed ${seed}. Repeat it with: npm run fuzz -- --target ${target} --seed ${seed} --amount 1`;
}

/** The end of the kernels' memory that is in use. */
const kernelBytes = (): number => sharedHeap()["space"]["top"];

/** Runs cases with the seeds from `seed` up. Each depends on its own seed alone. */
export async function runTarget(
  name: string,
  seed: number,
  amount: number,
  beforeCase?: (seed: number) => void,
): Promise<Run> {
  const tally: Tally = {};
  const faults = new Map<string, string>();
  for (let each = seed; each < seed + amount; each++) {
    beforeCase?.(each);
    const before = kernelBytes();
    try {
      const verdict = await targets[name]!(new Dice(each), tally);
      demand(kernelBytes() <= before, "Some of the kernels' memory was not given back.");
      count(tally, verdict);
    } catch (error) {
      count(tally, "faults");
      const { message, stack } = error as Error;
      const kind = message.replace(/"[^"]*"|\d+/g, "");
      if (!faults.has(kind)) faults.set(kind, `${stack?.slice(0, 1500)}\n${repeatCommand(name, each)}`);
    }
    // Finalizers and weak references wait for the event loop.
    await setImmediate();
  }
  return { tally, faults: [...faults.values()] };
}

/** Each type of node, with the number of graphs in which the `play` target saw it run. The rarest is first. */
export function runsByType(tally: Tally): [type: string, graphs: number][] {
  const runs = [...catalog.keys()].map((type): [string, number] => [type, tally[`ran ${type}`] ?? 0]);
  return runs.sort(([, a], [, b]) => a - b);
}
