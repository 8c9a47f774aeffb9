import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";
import { toDocument } from "../document/convert.ts";
import { locateProblems } from "../document/locate.ts";
import { modelOf } from "../document/testing/models.ts";
import { findQuickFixes } from "./find-fixes.ts";

const rig = await readRig("public/samples/mannequin.glb");
const nodes = {
  idle: { type: "motion", attributes: { clips: [{ clip: "Idle" }] } },
  output: { type: "final-output", inputs: { pose: "idle.pose" } },
};

function fixed(settings) {
  const model = modelOf(nodes, settings);
  const [problem] = locateProblems(model, compileTolerant(toDocument(model), rig).diagnostics);
  return findQuickFixes(problem, model, rig)[0].resolve({}).edit(model).settings;
}

test("a misspelt id is corrected on whichever side of a cell it is", () => {
  expect(fixed({ clipSets: { a: { Idel: "Wave" } } }).clipSets).toEqual({ a: { Idle: "Wave" } });
  expect(fixed({ clipSets: { a: { Idle: "Wavee" } } }).clipSets).toEqual({ a: { Idle: "Wave" } });
});

test("a replacement half as long gets what it lacks at half the times, but no footfalls", () => {
  const Idle = {
    events: [
      { name: "warp", time: 0.5, end: 2, payload: 7 },
      { name: "hit", time: 1 },
      { name: "leftStep", time: 1 },
    ],
    markers: [{ name: "second", time: 1.5 }],
    curves: { grip: [{ time: 1, value: 3 }] },
  };
  const Short = { animation: "Idle", trim: { end: 1 }, events: [{ name: "hit", time: 0.1 }] };
  expect(fixed({ clips: { Idle, Short }, clipSets: { a: { Idle: "Short" } } }).clips.Short).toEqual({
    ...Short,
    events: [...Short.events, { name: "warp", time: 0.25, end: 1, payload: 7 }],
    markers: [{ name: "second", time: 0.75 }],
    curves: { grip: [{ time: 0.5, value: 3 }] },
  });
});
