import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { documentOf, motion } from "../testing/graphs.ts";
import { compareEngines } from "./testing/agreement.ts";
import { buildPuppet } from "./testing/puppet.ts";

test("the third-person mannequin is posed and walks alike in Babylon.js, three.js and Node", async () => {
  const bytes = readFileSync("public/samples/mannequin.glb");
  const document = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
  const result = await compareEngines(bytes, compile(document, await readGltf(bytes)), 600, (hero, frame) => {
    hero.set("moveY", 2 + 2 * Math.sin(frame / 70));
    hero.set("moveX", 0.75 * Math.cos(frame / 40));
    hero.set("aim", frame > 300);
    hero.set("crouch", frame > 500);
    if (frame === 200) hero.set("jump", true);
  });
  console.info("mannequin", JSON.stringify(result));
  expect(result.metres).toBeGreaterThan(10);
  expect(result.jointMm).toBeLessThan(0.1);
  expect(result.pathMm).toBeLessThan(0.1);
});

test("a change of clip set is posed and walks alike in all", async () => {
  const bytes = readFileSync("public/samples/mannequin.glb");
  const { rootMotion } = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
  const document = documentOf({ out: motion("Idle") }, { rootMotion, clipSets: { hurried: { Idle: "Run" } } });
  const result = await compareEngines(bytes, compile(document, await readGltf(bytes)), 90, (hero, frame) =>
    hero.useClipSet(frame % 40 < 10 ? undefined : "hurried"),
  );
  expect(result.metres).toBeGreaterThan(2);
  expect(Math.max(result.jointMm, result.pathMm)).toBeLessThan(0.1);
});

test.each([{}, { scale: 0.5, facing: "-x" }])("a path that turns is the same in all, with %j", async (settings) => {
  const bytes = await buildPuppet();
  const document = documentOf({ out: motion("Move") }, { rootMotion: { joint: "root" }, ...settings });
  const result = await compareEngines(bytes, compile(document, await readGltf(bytes)), 300);
  console.info("puppet", JSON.stringify(result));
  expect(result.degrees).toBeCloseTo(5 * 90, 0);
  expect(result.jointMm).toBeLessThan(0.1);
  expect(result.pathMm).toBeLessThan(0.1);
});
