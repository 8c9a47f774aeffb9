import { readFileSync } from "node:fs";
import { readRig } from "@animgraph/pipeline/clips/testing/rigs.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { locateProblems } from "@animgraph/pipeline/document/locate.ts";
import { expect, test } from "vitest";
import { compileDocument } from "../player/compile-document.ts";
import { openDocument } from "../testing/open-document.ts";
import { currentModel, currentProject } from "../workspace.ts";
import { quickFixesFor } from "./quick-fixes.ts";

const text = JSON.stringify(JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8")));
const rig = await readRig("public/samples/mannequin.glb");
const current = () => toDocument(currentModel());

test.each([
  ["Start in Ground", '"entry":"Ground",', ""],
  ["Start in Entry", '"entry":"Entry",', ""],
  ["Use Ground", '"entry":"Ground"', '"entry":"Grond"'],
  ["Use Hit", '"to":"Hit"', '"to":"Hitt"'],
  ["Use Crouch", '["Ground","Crouch"]', '["Ground","Crouc"]'],
  ["Use jump", '"parameter":"jump"', '"parameter":"jumpp"'],
  ["Use Air", '"state":"Air"', '"state":"Aire"'],
  ["Remove it from the list", '["Ground","Crouch"]', '["Ground","Swimming","Crouch"]'],
  ["Remove the condition", '"parameter":"hit"}', '"parameter":"hit"},{"type":"parameter","parameter":"underwater"}'],
  ["Remove the transition", '{"to":"Hit"', '{"to":"Swimming"},{"to":"Hit"'],
])("%s gives the third-person sample back", (label, right, wrong) => {
  expect(text).toContain(right);
  openDocument(JSON.parse(text.replace(right, wrong)));
  const model = currentModel();
  const problems = locateProblems(model, compileDocument(current(), rig, currentProject().findSources).diagnostics);
  const fixes = problems.flatMap((problem) => quickFixesFor(problem, model));
  fixes.find((fix) => fix.label === label).run();
  expect(current().root).toEqual(JSON.parse(text).root);
});
