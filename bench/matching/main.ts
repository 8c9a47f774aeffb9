// What motion matching costs: a search, a whole character, and building the takes.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { GraphDocument } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { controllers } from "@animgraph/runtime/controllers";
import { compileLinked } from "@animgraph/runtime/load";
import { frameOf } from "../calls/comparisons.ts";
import { report } from "../calls/report.ts";
import type { Call } from "../calls/time-calls.ts";
import { figure } from "../crowd/report.ts";
import { searches } from "./search.ts";
import { HOLD_FRAMES, readTakes, sticks, type Takes } from "./takes.ts";

const [given] = process.argv.slice(2);
const path = given ? resolve(process.env.INIT_CWD ?? "", given) : "public/samples/motion-matching.animgraph.json";

function steered({ document, rig, files }: Takes): Call {
  const hero = compileLinked(document, rig, { files, nodes: controllers }).createInstance();
  let frame = 0;
  return () => {
    hero.set("velocity", sticks[Math.floor(frame++ / HOLD_FRAMES) % sticks.length]!);
    hero.update(1 / 60);
    hero.modelMatrices();
  };
}

function build(copies: number): { time: number; peak: number } {
  const flags = process.execArgv.filter((flag) => flag !== "--single-threaded-gc");
  const output = execFileSync(process.execPath, [
    ...flags,
    resolve(import.meta.dirname, "build.ts"),
    path,
    `${copies}`,
  ]);
  return JSON.parse(output.toString()) as { time: number; peak: number };
}

const takes = await readTakes(path, 1);
await report(searches(takes));
const thirdPerson = JSON.parse(await readFile("public/samples/third-person.animgraph.json", "utf8")) as GraphDocument;
await report({
  name: "A steered character's frame, against the third-person sample",
  call: steered(takes),
  against: frameOf(thirdPerson, await readGltf(await readFile("public/samples/mannequin.glb"))),
  target: 2,
});
const [once, tenfold] = [build(1), build(10)];
console.log(`Reading and building the takes: ${figure(once.time)} ms, and ${figure(once.peak / 1e6)} MB at the peak`);
console.log(
  `Ten times as many: ${figure(tenfold.time / once.time)} times the time, ${figure(tenfold.peak / once.peak)} times the memory`,
);
