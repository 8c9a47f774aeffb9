import { readFileSync } from "node:fs";
import { compileTolerant, parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";

const text = readFileSync("public/samples/locomotion.animgraph.json", "utf8");
const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const { graph, diagnostics } = compileTolerant(parseDocument(text), rig);

test("the opening sample is canonical and has not even a warning", () => {
  expect(writeDocument(parseDocument(text))).toBe(text);
  expect(diagnostics).toEqual([]);
});

test.each([-1, 0, 1.4, 4])("at a speed of %f the mannequin travels that fast, on alternating feet", (speed) => {
  const instance = graph.createInstance();
  instance.set("speed", speed);
  let distance = 0;
  const steps = [];
  for (let frame = 0; frame < 600; frame++) {
    instance.update(1 / 60);
    distance += instance.rootMotion.t[2];
    steps.push(...instance.events.map(({ name }) => name));
  }
  expect(distance / 10).toBeCloseTo(speed, 2);
  expect(steps.length > 10).toBe(speed !== 0);
  expect(steps.filter((name, index) => name === steps[index - 1])).toEqual([]);
});
