// Prints what reading and building so many copies of a graph's takes costs a new process.
import { controllers } from "@animgraph/runtime/controllers";
import { compileLinked } from "@animgraph/runtime/load";
import { millisecondsSince } from "../loading-measures.ts";
import { readTakes } from "./takes.ts";

const before = process.memoryUsage().rss;
const start = process.cpuUsage();
const { document, rig, files } = await readTakes(process.argv[2]!, Number(process.argv[3]));
compileLinked(document, rig, { files, nodes: controllers });
console.log(JSON.stringify({ time: millisecondsSince(start), peak: 1024 * process.resourceUsage().maxRSS - before }));
