import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { loadNodes, type NodesOption, nodesOption } from "./custom-nodes/load-nodes.ts";
import { Failure } from "./failure.ts";
import { frameRecord } from "./frame-record.ts";
import { loadGraph } from "./project.ts";
import { parseSetting, type Setting, valuesByFrame } from "./settings.ts";

interface Options extends NodesOption {
  readonly character?: string;
  readonly set?: readonly Setting[];
  readonly clipSet?: string;
  readonly dt?: number;
  readonly frames: number;
  readonly last?: boolean;
}

function parseStep(text: string): number {
  const [seconds = "", divisor = "1", ...rest] = text.split("/");
  const dt = seconds.trim() === "" || rest.length > 0 ? Number.NaN : Number(seconds) / Number(divisor);
  if (Number.isFinite(dt) && dt >= 0) return dt;
  throw new InvalidArgumentError("Give the seconds per update, 0 or more, as in 0.02 or 1/30.");
}

function parseFrames(text: string): number {
  const frames = Number(text);
  if (Number.isSafeInteger(frames) && frames >= 1) return frames;
  throw new InvalidArgumentError("Give a whole number, 1 or more.");
}

async function evaluate(
  path: string,
  { character, nodes, set = [], clipSet, dt = 1 / 60, frames, last }: Options,
): Promise<void> {
  const graph = await loadGraph(path, character, await loadNodes(nodes));
  if (!graph)
    throw new Failure(`${path}: error: The graph names no character. Add "character", or pass --character FILE.`);
  const values = valuesByFrame(graph, set);
  const instance = graph.createInstance();
  try {
    instance.useClipSet(clipSet);
  } catch (error) {
    throw new Failure(`error: --clip-set ${clipSet}: ${(error as Error).message}`);
  }
  for (let frame = 1; frame <= frames; frame++) {
    for (const [name, value] of values.get(frame) ?? []) instance.set(name, value);
    instance.update(dt);
    // Springs, IK and inertialization remember poses, so skipping one would change the last.
    instance.localPose();
    if (last && frame < frames) continue;
    const line = `${JSON.stringify(frameRecord(instance, frame, frame * dt))}\n`;
    if (!process.stdout.write(line)) await once(process.stdout, "drain");
  }
}

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("Run a graph without a renderer, and print a line of JSON after each update")
    .argument("<graph>", "a *.animgraph.json file")
    .option("--character <file>", "a .glb or .gltf to use in place of the graph's own character")
    .addOption(nodesOption())
    .option(
      "--set <name=value[@frame]>",
      "set a parameter just before that update (default: 1); repeatable",
      parseSetting,
    )
    .option("--clip-set <name>", "play one of the graph's clip sets")
    .option("--dt <seconds>", "the step of each update (default: 1/60)", parseStep)
    .option("--frames <count>", "how many updates to run", parseFrames, 1)
    .option("--last", "print only after the final update")
    .action(evaluate);
}
