import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";
import { toDocument } from "../document/convert.ts";
import { locateProblems } from "../document/locate.ts";
import { modelOf } from "../document/testing/models.ts";
import { findQuickFixes } from "./find-fixes.ts";

const rig = await readRig("public/samples/mannequin.glb");

/** The attributes of a Ground Legs after the quick fix of its first bad chain. */
function filledGroundLegs(attributes = {}) {
  const model = modelOf({
    rest: { type: "bind-pose" },
    legs: { type: "ground-legs", attributes, inputs: { pose: "rest.pose" } },
    output: { type: "final-output", inputs: { pose: "legs.pose" } },
  });
  const problems = locateProblems(model, compileTolerant(toDocument(model), rig).diagnostics);
  const [fix] = findQuickFixes(
    problems.find(({ code }) => code === "bad-chain"),
    model,
    rig,
  );
  return toDocument(fix.resolve({}).edit(model)).root.nodes.legs.attributes;
}

test.each([{}, { legs: [] }, { body: "hips", legs: [{}] }])(
  "Ground Legs with %j gets the body and every leg",
  (chosen) => {
    const legs = ["L", "R"].map((side) => ({ top: `thigh.${side}`, foot: `foot.${side}`, toe: `toe.${side}` }));
    expect(filledGroundLegs(chosen)).toEqual({ body: "hips", legs });
  },
);

test("what is chosen stays, and a list that is begun is completed but gains no leg", () => {
  expect(filledGroundLegs({ body: "root", legs: [{ foot: "foot.R" }] })).toEqual({
    body: "root",
    legs: [{ top: "thigh.R", foot: "foot.R" }],
  });
});
