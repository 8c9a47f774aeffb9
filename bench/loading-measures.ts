import { setImmediate } from "node:timers/promises";

/** Processor time, since on a busy machine the wall clock also counts other programs. */
export function millisecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export async function settledBytes(): Promise<number> {
  // Buffers are freed a turn after the collection that finds them dead.
  for (let pass = 0; pass < 3; pass++) {
    gc!();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
