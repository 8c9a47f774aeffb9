// Packs all the clips of each model, and compares size, error, loading, memory and an update with the model as it is.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { compile, type Graph, type GraphDocument } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { loadGraph } from "@animgraph/runtime/load";
import { timeCalls } from "../calls/time-calls.ts";
import { spreadOf } from "../crowd/measure.ts";
import { figure } from "../crowd/report.ts";
import { largestError, playingAll } from "./graphs.ts";
import { gzipped, packByPeer } from "./peer.ts";

// npm runs a script in the project's folder, and tells where it was called from.
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? "", path);
const { values: options, positionals } = parseArgs({
  options: { against: { type: "string" } },
  allowPositionals: true,
});
/** With `--against`, that checkout's built runtime loads the graphs that are not packed. */
const otherLoader = options.against
  ? [pathToFileURL(join(fromCaller(options.against), "runtime/dist/load/index.js")).href]
  : [];

const ROUNDS = 5;
const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const MANNEQUIN = beside("../../public/samples/mannequin.glb");
const folder = mkdtempSync(join(tmpdir(), "animgraph-packing-"));
const animgraph = (...words: string[]) =>
  execFileSync(process.execPath, [beside("../../dist/cli/main.js"), ...words, "--force"], { stdio: "pipe" });
const median = (values: readonly number[]) => spreadOf(values).median;
const kilobytes = (bytes: number) => `${figure(bytes / 1000)} kB`;

/** The settings that a drop gives a character and its clip files. */
function settingsOf(...models: string[]): GraphDocument {
  const path = join(folder, "guessed.animgraph.json");
  animgraph("init", ...models, "--out", path);
  return JSON.parse(readFileSync(path, "utf8")) as GraphDocument;
}

function save(document: GraphDocument): string {
  const path = join(folder, "all.animgraph.json");
  writeFileSync(path, JSON.stringify(document));
  return path;
}

function pack(graph: string, error: number): string {
  const out = mkdtempSync(join(folder, "packed-"));
  animgraph("pack", graph, "--out", out, "--error", String(error));
  return join(out, basename(graph));
}

function loadOnce(graph: string, loader: readonly string[]) {
  const words = [...process.execArgv, beside("first-load.ts"), graph, ...loader];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: "utf8" })) as { time: number; kept: number };
}

/** A packed graph's character and states, which play nothing. What this keeps is no clip's. */
function withoutClips(packed: string): string {
  const { character, root } = JSON.parse(readFileSync(packed, "utf8")) as GraphDocument;
  const nodes = Object.fromEntries(Object.keys(root.nodes ?? {}).map((name) => [name, { type: "motion" }]));
  const path = join(packed, "../none.animgraph.json");
  writeFileSync(path, JSON.stringify({ format: "animgraph", version: 1, character, root: { ...root, nodes } }));
  return path;
}

function compareLoads(name: string, own: string, packed: string): void {
  const rounds = Array.from({ length: ROUNDS }, () => [loadOnce(own, otherLoader), loadOnce(packed, [])] as const);
  const ofSide = (side: 0 | 1, key: "time" | "kept") => median(rounds.map((round) => round[side][key]));
  const speedUp = median(rounds.map(([before, after]) => before.time / after.time));
  const times = `${figure(ofSide(1, "time"))} ms against ${figure(ofSide(0, "time"))}`;
  console.log(`  ${name}: ${times}, ${figure(speedUp)} times as fast`);
  const tellKept = (subject: string, after: number, before: number) =>
    console.log(`    ${subject} ${kilobytes(after)} against ${kilobytes(before)}: ${figure(after / before)}`);
  tellKept("It keeps", ofSide(1, "kept"), ofSide(0, "kept"));
  const none = withoutClips(packed);
  const ofClips = (side: 0 | 1) => ofSide(side, "kept") - loadOnce(none, side === 0 ? otherLoader : []).kept;
  tellKept("Its clips keep", ofClips(1), ofClips(0));
}

async function compareUpdates(graphs: readonly Graph[]): Promise<void> {
  const calls = graphs.map((graph) => {
    const heroes = graph.rig.animations.map((_, index) => {
      const hero = graph.createInstance();
      hero.switchTo(String(index));
      return hero;
    });
    return () => {
      for (const hero of heroes) {
        hero.update(1 / 60);
        hero.modelMatrices();
      }
    };
  });
  const [own = [], packed = []] = await timeCalls(calls);
  console.log(`  An update takes ${figure(median(packed.map((time, round) => time / own[round]!)))} times as long`);
}

async function report(model: string): Promise<void> {
  const { scale = 1 } = settingsOf(model);
  const character = relative(folder, model);
  const { rig } = (
    await loadGraph(save({ format: "animgraph", version: 1, character, root: { type: "state-machine" } }))
  ).graph;
  const document = playingAll(rig, { character, scale });
  const path = save(document);
  const exact = compile(document, rig);
  const peer = await packByPeer(model);
  const peerError = largestError(exact, compile(document, await readGltf(peer.bytes)));
  console.log(`${basename(model)}, ${rig.animations.length} clips`);
  console.log(`  glTF-Transform: ${kilobytes(peer.size)} gzipped, error ${figure(peerError)} mm`);
  for (const error of [0.1, 1]) {
    const packed = pack(path, error);
    const { packedClips = "" } = JSON.parse(readFileSync(packed, "utf8")) as GraphDocument;
    const size = gzipped(readFileSync(join(packed, "..", packedClips)));
    const { graph } = await loadGraph(packed);
    const measured = figure(largestError(exact, graph));
    console.log(`  At ${error} mm: ${kilobytes(size)}, ${figure(size / peer.size)} of that, error ${measured} mm`);
    if (error < 1) continue;
    await compareUpdates([exact, graph]);
    compareLoads("A first load", path, packed);
  }
  const borrowing = model === MANNEQUIN ? undefined : settingsOf(MANNEQUIN, model);
  if (!borrowing?.skeletons) return;
  const borrowed = Object.entries(borrowing.clips ?? {}).flatMap(([name, { file }]) => (file ? { name } : []));
  const retargeted = save({ ...borrowing, root: playingAll({ animations: borrowed }).root });
  compareLoads("Retargeted to the mannequin", retargeted, pack(retargeted, 1));
}

const models = positionals.map(fromCaller);
try {
  for (const model of models.length > 0 ? models : [MANNEQUIN]) await report(model);
} finally {
  rmSync(folder, { recursive: true });
}
