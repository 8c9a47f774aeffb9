import { writeDeclarations } from "@animgraph/runtime/authoring";
import { type Command, InvalidArgumentError } from "commander";
import { loadNodes, type NodesOption, nodesOption } from "./custom-nodes/load-nodes.ts";
import { Failure } from "./failure.ts";
import { loadGraph } from "./project.ts";
import { forceOption, type OutOptions, writeOut } from "./write-out.ts";

interface Options extends NodesOption, OutOptions {
  readonly character?: string;
}

function parseOut(path: string): string {
  if (/\.[cm]?ts$/.test(path)) return path;
  throw new InvalidArgumentError("Name a TypeScript file, as in hero.animgraph.d.ts.");
}

/** The first words of each statement and comment at the top level, which neither the graph nor a formatter changes. */
const outline = (code: string): string[] => code.match(/^(?:\/[/*]|\w+)(?: \w+){0,2}/gm) ?? [];

/** Whether a file is an earlier output of this command, to which nobody has added code. */
function isEarlierOutput(former: Uint8Array, text: string): boolean {
  const code = new TextDecoder().decode(former);
  const known = outline(text);
  return code.startsWith(text.slice(0, text.indexOf("\n"))) && outline(code).every((start) => known.includes(start));
}

async function writeTypes(path: string, { character, nodes = [], out, force }: Options): Promise<void> {
  const graph = await loadGraph(path, character, await loadNodes(nodes));
  if (!graph)
    throw new Failure(`${path}: error: The graph names no character. Add "character", or pass --character FILE.`);
  const text = writeDeclarations(graph);
  const refusal =
    "It holds code that `animgraph types` did not write. Give --out another path, or pass --force to replace it.";
  const objection = (former: Uint8Array) => (force || isEarlierOutput(former, text) ? undefined : refusal);
  if (out === undefined) process.stdout.write(text);
  else await writeOut(out, text, { objection, inputs: [path, character, ...nodes] });
}

export function addTypes(program: Command): void {
  program
    .command("types")
    .description("Print TypeScript declarations of a graph's parameters, events, states and slots")
    .argument("<graph>", "a *.animgraph.json file")
    .option("--character <file>", "a .glb or .gltf to use in place of the graph's own character")
    .addOption(nodesOption())
    .option("--out <file>", "write them to this .ts or .d.ts file", parseOut)
    .addOption(forceOption())
    .action(writeTypes);
}
