// Prints what loading a graph costs a new process: processor time, and the memory that stays.
// A second argument is the URL of another release's loader.
import { millisecondsSince, settledBytes } from "../loading-measures.ts";

type Loader = typeof import("@animgraph/runtime/load");
const { loadGraph } = (await import(process.argv[3] ?? "@animgraph/runtime/load")) as Loader;

// The engine has the character's bytes, so they are not kept here.
const load = async (path: string) => (await loadGraph(path)).graph;
const before = await settledBytes();
const start = process.cpuUsage();
const graph = await load(process.argv[2]!);
const time = millisecondsSince(start);
const kept = (await settledBytes()) - before;
console.log(JSON.stringify({ time, kept, joints: graph.rig.joints.length }));
