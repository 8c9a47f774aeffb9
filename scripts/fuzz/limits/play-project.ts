// Loads a trial's files as a game would, plays them, and prints the outcome.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGraph } from "@animgraph/runtime/load";
import { convertModel } from "../../../pipeline/src/import/converters.ts";
import { checkPose, checkUpdate, refusal } from "../verdict.ts";
import { startWatchdog } from "../watchdog.ts";
import { GRAPH, SOURCES } from "./files.ts";

export interface Outcome {
  /** Of CPU. */
  readonly seconds: number;
  /** How far the process grew. */
  readonly megabytes: number;
  readonly refusal?: string;
}

/** An update's cost is bounded, whatever its step. */
const STEPS = [0, ...Array<number>(10).fill(1 / 60), Number.MAX_VALUE, 1 / 60];

async function convertSource(folder: string) {
  const path = SOURCES.map((name) => join(folder, name)).find(existsSync);
  return path ? convertModel({ path, bytes: readFileSync(path), readBeside: async () => undefined }) : undefined;
}

async function play(folder: string): Promise<void> {
  const converted = await convertSource(folder);
  const { graph, warnings } = await loadGraph(join(folder, GRAPH), converted && { character: converted.glb });
  const leftOut = warnings.find(({ code }) => code === "limit-exceeded");
  if (leftOut) throw new Error(leftOut.message);
  const hero = graph.createInstance();
  for (const step of STEPS) {
    hero.update(step);
    checkUpdate(hero);
    checkPose(hero);
  }
}

startWatchdog()({ seconds: 120, megabytes: 5000, repeat: "" });
const [cpu, rss] = [process.cpuUsage(), process.memoryUsage.rss()];
const refused = await play(process.argv[2]!).catch((error: Error) => refusal(error) && { refusal: error.message });
const { user, system } = process.cpuUsage(cpu);
const megabytes = (process.resourceUsage().maxRSS * 1024 - rss) / 2 ** 20;
console.log(JSON.stringify({ seconds: (user + system) / 1e6, megabytes, ...refused } satisfies Outcome));
