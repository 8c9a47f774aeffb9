// Prints what loading a graph costs a new process: processor time, and the memory that stays.
import { setImmediate } from "node:timers/promises";
import { loadGraph } from "@animgraph/runtime/load";

async function settledBytes(): Promise<number> {
  // Buffers are freed a turn after the collection that finds them dead.
  for (let pass = 0; pass < 3; pass++) {
    gc!();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

// The engine has the character's bytes, so they are not kept here.
const load = async (path: string) => (await loadGraph(path)).graph;
const before = await settledBytes();
const start = process.cpuUsage();
const graph = await load(process.argv[2]!);
const { user, system } = process.cpuUsage(start);
const kept = (await settledBytes()) - before;
console.log(JSON.stringify({ time: (user + system) / 1000, kept, joints: graph.rig.joints.length }));
