// What calls outside the frame cost, each as a multiple of another call in the same run.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { GraphDocument } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import {
  curvesAndClipSets,
  footLock,
  groundLegs,
  idleMachines,
  retargeting,
  snapshots,
  transitions,
} from "./comparisons.ts";
import { report } from "./report.ts";

const sample = (name: string) => new URL(`../../public/samples/${name}`, import.meta.url);
const readRig = async (file: string | URL) => readGltf(await readFile(file));

// npm runs a script in the project's folder, and tells where it was called from.
const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? "", file));
if (files.length !== 0 && files.length !== 2) {
  console.error("Give a character and a file of clips, or neither: npm run bench:calls [-- CHARACTER CLIPFILE]");
  process.exit(2);
}
const mannequin = await readRig(sample("mannequin.glb"));
const [character, source] = [
  await readRig(files[0] ?? sample("mannequin-tailed.glb")),
  files[1] ? await readRig(files[1]) : mannequin,
];
const thirdPerson = JSON.parse(await readFile(sample("third-person.animgraph.json"), "utf8")) as GraphDocument;

for (const each of retargeting(character, source)) await report(each);
for (const each of snapshots(thirdPerson, mannequin)) await report(each);
for (const each of curvesAndClipSets(thirdPerson, mannequin)) await report(each);
await report(footLock(thirdPerson, mannequin));
await report(groundLegs(mannequin));
for (const each of idleMachines(mannequin)) await report(each);
for (const each of transitions(mannequin)) await report(each);
