import { readFileSync } from "node:fs";
import { readRig } from "@animgraph/pipeline/clips/testing/rigs.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { locateProblems } from "@animgraph/pipeline/document/locate.ts";
import { documentOf } from "@animgraph/pipeline/document/testing/models.ts";
import { expect, test } from "vitest";
import { compileDocument } from "../player/compile-document.ts";
import { openDocument } from "../testing/open-document.ts";
import { currentModel, currentProject } from "../workspace.ts";
import { quickFixesFor } from "./quick-fixes.ts";

const text = JSON.stringify(JSON.parse(readFileSync("public/samples/locomotion.animgraph.json", "utf8")));
const rig = await readRig("public/samples/mannequin.glb");
const current = () => toDocument(currentModel());

/** Opens the sample with one piece of its text replaced, and gives the fixes of its errors. */
function fixesAfter(right, wrong) {
  expect(text).toContain(right);
  openDocument(JSON.parse(text.replace(right, wrong)));
  const model = currentModel();
  const errors = compileDocument(current(), rig, currentProject().findSources).diagnostics.filter(
    ({ severity }) => severity === "error",
  );
  return locateProblems(model, errors).flatMap((problem) => quickFixesFor(problem, model));
}

const press = (fixes, label) => fixes.find((fix) => fix.label === label).run();

test.each([
  ["Use smoothing", '"smoothing"', '"smoothng"'],
  ["Use Run", '"clip":"Run"', '"clip":"Runn"'],
  ["Use rightArm", '"mask":"rightArm"', '"mask":"rightArn"'],
  ["Use hand.R", '"hand.R":1', '"hend.R":1'],
  ["Use root", '"joint":"root"', '"joint":"roott"'],
  ["Use source", '"extractionMode":"source"', '"extractionMode":"sourse"'],
  ["Use interpolationSpeed", '"interpolationSpeed"', '"interpolationSped"'],
  ["Use rootMotion", '"rootMotion"', '"rootMotin"'],
  ["Use Gait", '"Gait.pose"', '"Gaitt.pose"'],
  ["Use result", '"Smooth Speed.result"', '"Smooth Speed.reslt"'],
  ["Use dest", '"dest":', '"destt":'],
  ["Remove the key", '"interpolationSpeed"', '"colour":3,"interpolationSpeed"'],
  ["Use the default", '"interpolationSpeed"', '"useStartValue":"yes","interpolationSpeed"'],
  ["Remove the node", '"Parameters":{', '"Spare":{"type":"final-output"},"Parameters":{'],
])("%s gives the sample back", (label, right, wrong) => {
  press(fixesAfter(right, wrong), label);
  expect(current()).toEqual(JSON.parse(text));
});

test.each(["Gait.pose", "Smooth Speed.result", "Nowhere.value"])("a bad wire from %s can be removed", (source) => {
  press(fixesAfter('"Parameters.speed"', `"${source}"`), "Remove the wire");
  expect(
    compileDocument(current(), rig, currentProject().findSources).diagnostics.filter(
      ({ severity }) => severity === "error",
    ),
  ).toEqual([]);
});

test.each([
  ['"interpolationSpeed"', '"interpolationSped":9,"interpolationSpeed"'],
  ['"rootMotion"', '"roots"'],
])("a misspelt key is not offered the place of one that has a value", (right, wrong) => {
  const fixes = fixesAfter(right, wrong);
  expect(fixes.map(({ label }) => label)).toEqual(["Remove the key"]);
});

test("a tree without a result gets one, to the right of its nodes", () => {
  press(
    fixesAfter('"type":"final-output","inputs":{"pose":"Wave Layer.pose"}', '"type":"parameters"'),
    "Add a Final Output",
  );
  expect(current().root.nodes["Final Output"]).toEqual({ type: "final-output" });
  const { positions } = current().layout;
  expect(positions["Final Output"][0]).toBeGreaterThan(positions.Output[0]);
});

test("an idle among clips that are synced by markers can be left to its own time", () => {
  const clips = [
    { clip: "Idle", position: 0 },
    { clip: "Walk", position: 1 },
  ];
  const gait = { type: "blend-space-1d", attributes: { clips, syncMode: "event-track" }, inputs: { x: 1 } };
  const nodes = { gait, output: { type: "final-output", inputs: { pose: "gait.pose" } } };
  const markers = [
    { name: "left", time: 0 },
    { name: "right", time: 0.5 },
  ];
  openDocument(documentOf(nodes, { rootMotion: { joint: "root" }, clips: { Walk: { markers } } }));
  const model = currentModel();
  const problems = locateProblems(model, compileDocument(current(), rig, currentProject().findSources).diagnostics);
  press(
    problems.flatMap((problem) => quickFixesFor(problem, model)),
    "Turn off its Synced",
  );
  expect(current().root.nodes.gait.attributes.clips).toEqual([{ ...clips[0], synced: false }, clips[1]]);
  expect(compileDocument(current(), rig, currentProject().findSources).diagnostics).toEqual([]);
});
