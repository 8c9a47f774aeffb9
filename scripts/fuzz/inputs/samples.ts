import { readdirSync, readFileSync } from "node:fs";
import { linkedFiles } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import type { GraphDocument, Rig } from "@animgraph/runtime";
import type { Project } from "./random-graph.ts";

const FOLDER = new URL("../../../public/samples/", import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER));
const documentIn = (name: string) => JSON.parse(read(name).toString()) as GraphDocument;
const rigs = new Map<string, Rig>();

/** The editor's sample graphs, each with the text of its recorded test. */
export const samples: (Project & { readonly test: string })[] = [];

for (const name of readdirSync(FOLDER)
  .filter((each) => each.endsWith(".animgraph.json"))
  .sort()) {
  const document = documentIn(name);
  const character = document.character!;
  if (!rigs.has(character)) rigs.set(character, await readGltf(read(character)));
  const test = read(name.replace(".json", "-test.json")).toString();
  const graphs = Object.fromEntries(linkedFiles(document).graphs.map((file) => [file, documentIn(file)]));
  samples.push({ document, rig: rigs.get(character)!, graphs, test });
}
