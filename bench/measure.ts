import { GCProfiler, getHeapStatistics } from "node:v8";
import type { Contender } from "./workload.ts";

const ROUNDS = 11;
const WARM_UP_MS = 600;
const ROUND_MS = 120;

export interface Result {
  readonly name: string;
  /** Microseconds of processor time per character and frame, over the rounds. */
  readonly median: number;
  readonly least: number;
  readonly most: number;
  /** Bytes allocated per character and frame. */
  readonly garbage: number;
}

function runFrames(contender: Contender, frames: number): void {
  for (let frame = 0; frame < frames; frame++) contender.frame();
}

/** Warms the contender up, and returns how many frames fill a round. */
function calibrate(contender: Contender): number {
  let frames = 0;
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; frames++) contender.frame();
  return Math.ceil((frames * ROUND_MS) / WARM_UP_MS);
}

/** Processor time, since on a busy machine the wall clock also counts other programs. */
function microseconds(contender: Contender, frames: number): number {
  const start = process.cpuUsage();
  runFrames(contender, frames);
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

function allocatedBytes(contender: Contender, frames: number): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  runFrames(contender, frames);
  const growth = getHeapStatistics().used_heap_size - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, gc) => sum + gc.beforeGC.heapStatistics.usedHeapSize - gc.afterGC.heapStatistics.usedHeapSize,
      growth,
    );
}

/** Times the contenders in turns, so that a change in the machine's load falls on all alike. */
export function measure(contenders: readonly Contender[], characters: number): Result[] {
  const runs = contenders.map((contender) => ({ contender, frames: calibrate(contender), times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { contender, frames, times } of runs) times.push(microseconds(contender, frames) / frames / characters);
  }
  return runs.map(({ contender, frames, times }) => {
    times.sort((a, b) => a - b);
    const garbage = Math.max(0, allocatedBytes(contender, frames) - allocatedBytes(contender, 0)) / frames / characters;
    return { name: contender.name, median: times[ROUNDS >> 1]!, least: times[0]!, most: times[ROUNDS - 1]!, garbage };
  });
}
