// Bytes are counted in Node alone, which tells them exactly.
import { GCProfiler, getHeapStatistics } from "node:v8";
import { settledBytes } from "../loading-measures.ts";
import { animGraphCrowd } from "./contenders/animgraph.ts";
import { controlledCrowd } from "./contenders/controlled.ts";
import { type Engine, makeCrowd } from "./contenders/index.ts";
import { SCRIPT_FRAMES, thirdPersonCrowd } from "./contenders/third-person.ts";
import type { Finding } from "./results.ts";
import type { Assets, Crowd } from "./workload.ts";

const CHARACTERS = 100;
const MOST_BATCHES = 12;
const KEPT_INSTANCES = 5000;

function allocatedBytes(crowd: Crowd, frames: number): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let frame = 0; frame < frames; frame++) crowd.frame();
  const growth = getHeapStatistics().used_heap_size - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, gc) => sum + gc.beforeGC.heapStatistics.usedHeapSize - gc.afterGC.heapStatistics.usedHeapSize,
      growth,
    );
}

/** The least of several batches, less the cost of looking: warming up allocates, but steady garbage is in all. */
function garbageOf(work: string, crowd: Crowd): Finding {
  let least = Infinity;
  for (let batch = 0; batch < MOST_BATCHES && least > 0; batch++) {
    least = Math.min(least, allocatedBytes(crowd, SCRIPT_FRAMES) - allocatedBytes(crowd, 0));
  }
  const value = Math.max(0, least) / SCRIPT_FRAMES / CHARACTERS;
  return { work, value, unit: "bytes", target: { is: "at most", value: 0 } };
}

export async function measureGarbage(assets: Assets): Promise<Finding[]> {
  const { given, mannequin, thirdPerson } = assets;
  const inScene = (engine: Engine) => makeCrowd(`${engine} scene, bindModel, plain`, assets, CHARACTERS, "moving");
  const played = thirdPersonCrowd(thirdPerson, mannequin.rig, CHARACTERS, "whole");
  const findings = [
    garbageOf("Garbage per update of W", animGraphCrowd(given, CHARACTERS, "whole")),
    garbageOf("Garbage per update of the third-person sample", played),
    garbageOf("Garbage per update of W with LookAt and Footplant IK", controlledCrowd(mannequin, CHARACTERS)),
    garbageOf("Garbage per frame of W through bindModel in three.js", await inScene("three.js")),
    garbageOf("Garbage per frame of W through bindModel in Babylon.js", await inScene("Babylon.js")),
  ];
  if (played.seen.events === 0 || played.seen.stateChanges === 0) {
    throw new Error("The script of inputs led to no events or no transitions. Fit it to the third-person sample.");
  }
  return findings;
}

/** Objects, buffers and kernel memory, of instances that have been posed. */
export async function measureMemory({ given }: Assets): Promise<Finding> {
  const before = await settledBytes();
  const crowd = animGraphCrowd(given, KEPT_INSTANCES, "whole");
  crowd.frame();
  const value = ((await settledBytes()) - before) / KEPT_INSTANCES / 1000;
  // Using the crowd afterwards keeps it alive while it is measured.
  crowd.frame();
  return { work: "Memory per instance of W", value, unit: "kB", target: { is: "at most", value: 8 } };
}
