import { checkStructure } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../document/convert.ts";
import { locateProblems } from "../document/locate.ts";
import { findQuickFixes } from "./find-fixes.ts";

test("a misspelt parameter in a state's input is corrected, or the whole input is cleared", () => {
  const nodes = { walk: { type: "motion", inputs: { playSpeed: { parameter: "sped" } } } };
  const root = { type: "state-machine", entry: "walk", nodes };
  const model = fromDocument({ format: "animgraph", version: 1, parameters: { speed: { type: "float" } }, root });
  const [problem] = locateProblems(model, checkStructure(toDocument(model)));
  const fixed = findQuickFixes(problem, model, undefined).map((fix) => toDocument(fix.resolve({}).edit(model)));
  expect(fixed.map((document) => document.root.nodes.walk.inputs)).toEqual([{ playSpeed: { parameter: "speed" } }, {}]);
});
