// Prints the bytes that a model on standard input, and a graph of so many of its clips, keep alive. It is a program of
// its own because the kernels' memory never shrinks, so that an earlier load would hide a later one.
import { buffer } from "node:stream/consumers";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { settledBytes } from "./loading-measures.ts";
import { graphPlaying, writeModel } from "./loading-model.ts";

const bytes = await buffer(process.stdin);
// What the first load of any model costs, such as compiled code, would flatter the ratios.
compile(graphPlaying(2), await readGltf(await writeModel({ joints: 9, keys: 9, clips: 2 })));
const before = await settledBytes();
const graph = compile(graphPlaying(Number(process.argv[2])), await readGltf(bytes));
const kept = (await settledBytes()) - before;
// Using both afterwards keeps them alive while they are measured.
console.log(JSON.stringify({ kept, joints: graph.rig.joints.length, fileBytes: bytes.length }));
