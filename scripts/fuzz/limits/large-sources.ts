// FBX and BVH files of an exact size, each with a graph that plays what it is converted to.
import { fbxText } from "../testing/helpers.js";
import { type Files, GRAPH, graphText, machine, motion, SOURCES, times } from "./files.ts";

const graph = graphText(machine({ n0: motion("first") }), { clips: { first: { animation: 0 } } });
const [FBX, BVH] = SOURCES;

/** Each joint is the child of the last, and turns in each frame. */
export function bvhChain(joints: number, frames: number): Files {
  const open = (at: number) =>
    `${at ? "JOINT" : "ROOT"} j${at}\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n`;
  const motionLines = times(frames, (frame) => `${frame % 10} 1 2 `.repeat(joints)).join("\n");
  const hierarchy = `HIERARCHY\n${times(joints, open).join("")}${"}\n".repeat(joints)}`;
  return { [GRAPH]: graph, [BVH]: `${hierarchy}MOTION\nFrames: ${frames}\nFrame Time: 0.04\n${motionLines}\n` };
}

function fbxWith(objects: readonly string[], links: readonly string[], text = Buffer.from(fbxText()).toString()) {
  const added = text
    .replace(/^Objects: +{/m, (head) => [head, ...objects].join("\n"))
    .replace(/^Connections: +{/m, (head) => [head, ...links.map((link) => `C: "OO",${link}`)].join("\n"));
  return { [GRAPH]: graph, [FBX]: added };
}

const FIRST_FREE_ID = 100;
const idsFor = (count: number, from = FIRST_FREE_ID) => times(count, (at) => from + at);
const empty = (id: number) => `Model: ${id}, "Model::empty", "Null" {\n}`;

/** Two keys of each curve, so many seconds apart. */
export const fbxSeconds = (seconds: number): Files => ({ [GRAPH]: graph, [FBX]: fbxText({ seconds }) });

/** One group of 100 objects hangs from many others. Each but the first repeats it. */
export function fbxInstances(repeats: number): Files {
  const [[group, ...members], holders] = [idsFor(100), idsFor(1 + repeats, FIRST_FREE_ID + 100)];
  const links = [...members.map((id) => `${id},${group}`), ...holders.flatMap((id) => [`${id},0`, `${group},${id}`])];
  return fbxWith([group!, ...members, ...holders].map(empty), links);
}
