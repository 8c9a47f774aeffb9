import { createHash } from "node:crypto";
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

const CHECKSUM = /^\/\/ Checksum: (\w+)[ \t]*$/m;
/** A comment, a string, a word or a sign. Separators are left out, because formatters add and drop them. */
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\p{ID_Continue}$]+|[^\s;,|]/gu;

/** The code without what a formatter or git may change: spacing, line endings, separators and the style of quotes. */
function normalize(code: string): string {
  const tokens = code.match(TOKEN) ?? [];
  const respell = (token: string, index: number) => {
    if (!/^["']./.test(token)) return tokens[index + 1] === ":" ? `"${token}"` : token.trimEnd();
    const unescaped = token.slice(1, -1).replace(/\\(["'])|\\./g, (escape, quote?: string) => quote ?? escape);
    return JSON.stringify(unescaped);
  };
  return tokens.map(respell).join(" ");
}

const checksumOf = (code: string): string => createHash("sha256").update(normalize(code)).digest("hex").slice(0, 16);
export const withChecksum = (code: string): string => code.replace("\n", `\n// Checksum: ${checksumOf(code)}\n`);

// The parts of normalized declarations that depend on the graph.
const NAME = String.raw`"(?:[^"\\]|\\.)*"`;
const UNION = `(?:never|${NAME}(?: ${NAME})*)`;
const VALUE = String.raw`number|boolean|string|readonly \[(?: "[xyzwrgba]" : number)+ \]`;
const SLOT = `{ "clip" : ${UNION} "mask" : ${UNION}(?: "section" : ${UNION})? }`;
const GRAPH_PART = new RegExp(`(?<== )${UNION}|{(?: ${NAME} : (?:${VALUE}|${SLOT}))+ }|Record < never never >`, "g");
const NEWER_KEYS = new RegExp(` "(?:curve|clipSet)" : ${UNION}(?= "(?:clipSet|slots)" :)`, "g");
const templateOf = (code: string): string => normalize(code).replace(NEWER_KEYS, "").replace(GRAPH_PART, "\n");

/** Whether a file is an earlier output of this command, which at most a formatter has changed. */
export function isEarlierOutput(former: Uint8Array, text: string): boolean {
  const file = new TextDecoder().decode(former);
  const [checksum, code] = [CHECKSUM.exec(file)?.[1], file.replace(CHECKSUM, "")];
  // Release 0.1.0, standard output and the editor give no checksum. There, only the graph's names may differ.
  if (checksum === undefined) return templateOf(code) === templateOf(text);
  // A merge in git can leave current declarations under a stale checksum.
  return [checksum, checksumOf(text)].includes(checksumOf(code));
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
  else await writeOut(out, withChecksum(text), { objection, inputs: [path, character, ...nodes] });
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
