import { readdirSync, readFileSync } from "node:fs";
import { readGltf } from "@animgraph/runtime/gltf";
import type { GraphDocument, Rig } from "@animgraph/runtime";
import type { Project } from "./random-graph.ts";

const FOLDER = new URL("../../../public/samples/", import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER));
const rigs = new Map<string, Rig>();

/** The editor's sample graphs, each with the text of its recorded test. */
export const samples: (Project & { readonly test: string })[] = [];

for (const name of readdirSync(FOLDER)
  .filter((each) => each.endsWith(".animgraph.json"))
  .sort()) {
  const document = JSON.parse(read(name).toString()) as GraphDocument;
  const character = document.character!;
  if (!rigs.has(character)) rigs.set(character, await readGltf(read(character)));
  const test = read(name.replace(".json", "-test.json")).toString();
  samples.push({ document, rig: rigs.get(character)!, graphs: {}, test });
}
