// What ten graphs on one character cost beside one, through `loadGraph` and a local server.
import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { loadGraph } from "@animgraph/runtime/load";
import { millisecondsSince, settledBytes } from "./loading-measures.ts";
import { graphPlaying, USUAL, writeModel } from "./loading-model.ts";
import { GRAPHS, serveGraphs } from "./loading-server.ts";

const MOST_RATIO = 2;
const ROUNDS = 15;
const CLIPS = 15;

const [, , character] = process.argv;
const model = character ? readFileSync(character) : await writeModel(USUAL);
const names = (await readGltf(model)).animations.map(({ name }) => name);
// Each graph has one clip that the graph before it lacks.
const clipsOf = (graph: number) => [
  ...new Set(Array.from({ length: CLIPS }, (_, at) => names[(graph + at) % names.length]!)),
];
const server = await serveGraphs(model, clipsOf);

const together = (count: number) =>
  Promise.all(server.addresses(count).map(async (url) => (await loadGraph(url)).graph));
const cases = {
  one: () => together(1),
  "ten together": () => together(GRAPHS),
  async "ten in turn"() {
    const graphs = [];
    for (const url of server.addresses(GRAPHS)) graphs.push((await loadGraph(url)).graph);
    return graphs;
  },
  "one, by readGltf and compile": async () => [compile(graphPlaying(clipsOf(0)), await readGltf(model))],
};

/** The kernels' memory has grown in the first round and never shrinks, so the megabytes leave out the baked clips. */
async function measure(load: (typeof cases)["one"]) {
  const before = await settledBytes();
  const start = process.cpuUsage();
  const graphs = await load();
  const milliseconds = millisecondsSince(start);
  const kept = (await settledBytes()) - before;
  // A loop here would leave its last graph in this function's frame.
  graphs.splice(0).forEach((graph) => graph.dispose());
  return { milliseconds, kept, left: (await settledBytes()) - before };
}

const results = Object.entries(cases).map(([name, load]) => ({ name, load, milliseconds: 0, kept: 0, left: 0 }));
for (const { load } of results) await measure(load);
for (let round = 0; round < ROUNDS; round++) {
  for (const result of results) {
    const measured = await measure(result.load);
    for (const key of ["milliseconds", "kept", "left"] as const) result[key] += measured[key] / ROUNDS;
  }
}
server.close();

const rows = results.map(({ name, milliseconds, kept, left }) => ({
  graphs: name,
  ms: Number(milliseconds.toFixed(1)),
  "time ratio": Number((milliseconds / results[0]!.milliseconds).toFixed(2)),
  "kept MB": Number((kept / 2 ** 20).toFixed(1)),
  "MB after disposal": Number((left / 2 ** 20).toFixed(1)),
}));
const megabytes = (model.length / 2 ** 20).toFixed(1);
console.log(`Graphs of ${CLIPS} of the ${names.length} clips in a file of ${megabytes} MB. Means of ${ROUNDS} rounds.`);
console.table(rows);
for (const row of rows.filter((each) => each["time ratio"] >= MOST_RATIO)) {
  console.error(`Loading ${row.graphs} takes ${MOST_RATIO} times as long as one, or more.`);
  process.exitCode = 1;
}
