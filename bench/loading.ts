// How the cost of reading a model and compiling a graph grows with its joints, keys and clips.
import { execFileSync } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { millisecondsSince } from "./loading-measures.ts";
import { graphPlaying, type Size, USUAL, writeModel } from "./loading-model.ts";

const FACTOR = 10;
const MOST_RATIO = 12;
const ROUNDS = 15;

function keptMegabytes({ bytes, clips }: Case): number {
  const program = [...process.execArgv, fileURLToPath(new URL("loading-memory.ts", import.meta.url)), String(clips)];
  const output = execFileSync(process.execPath, program, { input: bytes, encoding: "utf8" });
  return (JSON.parse(output) as { kept: number }).kept / 2 ** 20;
}

/** A usual model is loaded `FACTOR` times over, so that every case leaves the collector about as much to do. */
async function measure({ bytes, clips, copies }: Case) {
  // Finalizers and weak references let go only between tasks. Without one, a case pays for marking earlier cases' graphs.
  for (let pass = 0; pass < 2; pass++) {
    await setImmediate();
    gc!();
  }
  const document = graphPlaying(clips);
  const graphs = [];
  let [read, compiled] = [0, 0];
  while (graphs.length < copies) {
    const readStart = process.cpuUsage();
    const rig = await readGltf(bytes);
    read += millisecondsSince(readStart);
    const compileStart = process.cpuUsage();
    graphs.push(compile(document, rig));
    compiled += millisecondsSince(compileStart);
  }
  return { read: read / copies, compiled: compiled / copies };
}

interface Case {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly clips: number;
  readonly copies: number;
  readonly rounds: Awaited<ReturnType<typeof measure>>[];
}

async function caseOf(name: string, size: Size, { clips = size.clips, copies = 1 } = {}): Promise<Case> {
  return { name, bytes: await writeModel(size), clips, copies, rounds: [] };
}

const cases = [await caseOf("usual", USUAL, { copies: FACTOR })];
for (const part of ["joints", "keys", "clips"] as const) {
  cases.push(await caseOf(`${FACTOR}x ${part}`, { ...USUAL, [part]: FACTOR * USUAL[part] }));
}
cases.push(await caseOf(`${FACTOR}x clips, ${USUAL.clips} used`, { ...USUAL, clips: FACTOR * USUAL.clips }, USUAL));

// The first round is not counted: it would charge the usual model, which comes first, for warming up the engine.
for (const each of cases) await measure(each);
// In turns, so that a change in the machine's load falls on all alike.
for (let round = 0; round < ROUNDS; round++) for (const each of cases) each.rounds.push(await measure(each));

// A full collection falls into about every other round, so a median would jump between counting it always and never.
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const results = cases.map((each) => ({
  name: each.name,
  read: mean(each.rounds.map(({ read }) => read)),
  compiled: mean(each.rounds.map(({ compiled }) => compiled)),
  megabytes: keptMegabytes(each),
}));
const usual = results[0]!;
const round = (value: number) => Number(value.toFixed(1));
const rows = results.map(({ name, read, compiled, megabytes }) => ({
  case: name,
  "read ms": round(read),
  "compile ms": round(compiled),
  "kept MB": round(megabytes),
  "time ratio": round((read + compiled) / (usual.read + usual.compiled)),
  "memory ratio": round(megabytes / usual.megabytes),
}));
console.log(
  `Usual: ${USUAL.joints} joints, ${USUAL.keys} keys a track, ${USUAL.clips} clips. Means of ${ROUNDS} rounds.`,
);
console.table(rows);
for (const row of rows.filter((each) => Math.max(each["time ratio"], each["memory ratio"]) > MOST_RATIO)) {
  console.error(`${row.case} costs more than ${MOST_RATIO} times the usual.`);
  process.exitCode = 1;
}
