import { readFileSync } from "node:fs";
import { convertBvh } from "@animgraph/pipeline/bvh/convert-bvh.ts";
import { controllers } from "@animgraph/runtime/controllers";
import { fitClipFile } from "@animgraph/runtime/fit";
import { readGltf } from "@animgraph/runtime/gltf";
import { compileLinked } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { knockOver, measureFade, popsBesidesImpacts } from "./testing/shoves.ts";

const NAME = "Male1_A10_LieToCrouch";
const { glb } = await convertBvh(readFileSync(`../shared/samples/mocap/get-up/${NAME}.bvh`), NAME);
const [rig, take] = await Promise.all([readGltf(readFileSync("public/samples/mannequin.glb")), readGltf(glb)]);
const sample = JSON.parse(readFileSync("public/samples/ragdoll.animgraph.json", "utf8"));
const GetUpFaceDown = { file: "take.glb", animation: take.animations[0].name, trim: { start: 2.2, end: 4.6 } };
const document = fitClipFile(
  { ...sample, clips: { ...sample.clips, GetUpFaceDown } },
  { path: "take.glb", rig: take },
  rig,
);
const graph = compileLinked(document, rig, { nodes: controllers, files: { "take.glb": take } });

test("a captured get-up, which starts at any place and heading, fades in where the body lies", () => {
  const falls = Array.from({ length: 24 }, (_, seed) => knockOver(graph, seed));
  const isRising = ({ states }) => states.join() === "Get Up Face Down";
  const faceDown = falls.filter((frames) => frames.some(isRising));
  expect(faceDown.length).toBeGreaterThan(5);
  for (const frames of faceDown) {
    const { slide, spin } = measureFade(frames);
    expect.soft(slide).toBeLessThan(0.05);
    expect.soft(spin).toBeLessThan(15);
    // The take ends in a crouch, which the sample's short fade to standing was not made for.
    const last = frames.findLastIndex(isRising);
    expect.soft(popsBesidesImpacts(frames).filter(({ frame }) => frame <= last)).toEqual([]);
    expect.soft(frames[last].joints.head.y).toBeGreaterThan(0.6);
  }
});
