import { compileTolerant } from "@animgraph/runtime/authoring";
import { guessSettings } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";
import { toDocument } from "../document/convert.ts";
import { locateProblems } from "../document/locate.ts";
import { modelOf } from "../document/testing/models.ts";
import { findQuickFixes } from "./find-fixes.ts";

async function fixedOn(name, type = "footplant-ik") {
  const read = await readRig(`../shared/samples/strangers/${name}.glb`);
  const rig = { ...read, animations: [{ name: "walk", duration: 1, tracks: [] }] };
  const walk = { velocity: [0, 0, 1] };
  const nodes = {
    rest: { type: "motion", attributes: { clips: [{ clip: "walk" }] } },
    feet: { type, inputs: { pose: "rest.pose" } },
    output: { type: "final-output", inputs: { pose: "feet.pose" } },
  };
  const model = modelOf(nodes, { ...guessSettings(rig), clips: { walk } });
  const problemsOf = (each) => locateProblems(each, compileTolerant(toDocument(each), rig).diagnostics);
  const problems = problemsOf(model);
  expect(problems.map(({ code }) => code)).toEqual(["bad-chain"]);
  return findQuickFixes(problems[0]!, model, rig).map((fix) => problemsOf(fix.resolve({}).edit(model)));
}

test.each([
  "human-sintel",
  "lumberjack",
  "mannequiny-0.3.0",
  "m2m-sample-rig",
  "bone-minion",
  "rigify-skeleton",
  "fox-dog",
  "cartoon-chicken",
  "godot-robot",
])("one quick fix leaves each node with legs on %s with no problem", async (name) => {
  for (const type of ["footplant-ik", "foot-lock", "stride-warp", "orientation-warp", "ground-legs"])
    expect(await fixedOn(name, type), type).toEqual([[]]);
});

test("one quick fix gives a Foot Lock the feet of gdbot, which hang apart from its legs", async () => {
  expect(await fixedOn("gdbot", "foot-lock")).toEqual([[]]);
});

test.each([
  ["snake-animations", "no legs"],
  ["gdbot", "feet that hang apart from its legs"],
  ["gunner-robot", "no knees"],
])("%s, which has %s, is offered no fix", async (name) => {
  expect(await fixedOn(name)).toEqual([]);
});
