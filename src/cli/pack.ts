import { rm } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import { gzipSync } from "node:zlib";
import { isAsPacked } from "@animgraph/pipeline/pack/graph-checksum.ts";
import { PackError } from "@animgraph/pipeline/pack/pack-error.ts";
import { type PackedGame, packGame } from "@animgraph/pipeline/pack/pack-game.ts";
import { DEFAULT_ERROR, errorProblem } from "@animgraph/runtime/authoring";
import { describeMillimetres, describeSize, measureSavings } from "@animgraph/pipeline/pack/savings.ts";
import { type Command, InvalidArgumentError } from "commander";
import { loadNodes, type NodesOption, nodesOption } from "./custom-nodes/load-nodes.ts";
import { filesNamedBy, unusedAmong } from "./earlier-pack.ts";
import { Failure, listDiagnostics, printable } from "./failure.ts";
import { loadGraph } from "./project.ts";
import { pathOnDisk, readBeside } from "./read-beside.ts";
import { forceOption, unlessForced, writeAll } from "./write-out.ts";

interface Options extends NodesOption {
  readonly out: string;
  readonly error: number;
  readonly force?: boolean;
}

function parseError(text: string): number {
  const error = Number(text.replace(/\s*mm$/i, ""));
  const problem = errorProblem(error);
  if (problem) throw new InvalidArgumentError(problem);
  return error;
}

function parseFolder(path: string): string {
  if (path !== "" && !/\.json$/i.test(path)) return path;
  throw new InvalidArgumentError("Name a folder, as in public/hero. The graph keeps its file name.");
}

function tellSavings(path: string, game: PackedGame, allowed: number): void {
  const { before, after, clipCount, worst } = measureSavings(game, gzipSync);
  const change = (from: number, to: number) => {
    const percent = Math.round(100 * Math.abs(1 - to / from));
    return `${describeSize(from)} -> ${describeSize(to)} (${percent}% ${to > from ? "more" : "less"})`;
  };
  const error = worst && `${describeMillimetres(worst.error)}, in ${JSON.stringify(worst.name)}`;
  const lines = [
    `Packed ${clipCount} ${clipCount === 1 ? "clip" : "clips"} into ${path}, with ${[...game.files.keys()].join(", ")}.`,
    `Raw:         ${change(before.raw, after.raw)}`,
    `Gzipped:     ${change(before.gzipped, after.gzipped)}`,
    `Worst error: ${error ?? describeMillimetres(0)} (${describeMillimetres(allowed)} is allowed)`,
  ];
  console.log(lines.map(printable).join("\n"));
}

async function pack(path: string, { out, error, force, nodes: modules = [] }: Options): Promise<void> {
  const nodes = await loadNodes(modules);
  // This reports problems and warnings in the words of the other commands.
  (await loadGraph(path, undefined, nodes))?.dispose();
  const name = basename(path);
  const game = await packGame(name, readBeside(path), { error, nodes }).catch((failure: unknown) => {
    if (!(failure instanceof PackError)) throw failure;
    const file = isAbsolute(failure.file) ? failure.file : join(dirname(path), failure.file);
    throw new Failure(listDiagnostics(file, failure.diagnostics));
  });

  const earlier = await filesNamedBy(out, [name]);
  const objection = unlessForced(force);
  const target = join(out, name);
  await writeAll(
    [
      ...[...game.files].map(([file, contents]) => ({ path: join(out, file), contents })),
      // Last, so that whatever fails, the folder holds a whole graph: the old one or the new.
      {
        path: target,
        contents: game.graph,
        objection: (former) => (isAsPacked(former) ? undefined : objection(former)),
      },
    ],
    { objection, inputs: [...[...game.sources.keys()].map((each) => pathOnDisk(path, each)), ...modules] },
  );
  const inputs = new Set([...game.sources.keys()].map((each) => basename(each)));
  for (const file of await unusedAmong(out, earlier)) if (!inputs.has(file)) await rm(join(out, file), { force: true });
  tellSavings(target, game, error);
}

export function addPack(program: Command): void {
  program
    .command("pack")
    .description("Write what a game ships: the graph, its character without animations, and its clips compressed")
    .argument("<graph>", "a *.animgraph.json file")
    .requiredOption("--out <folder>", "write the files to this folder", parseFolder)
    .option("--error <mm>", "how far the skin may move from where the clips put it", parseError, DEFAULT_ERROR)
    .addOption(nodesOption())
    .addOption(forceOption())
    .action(pack);
}
