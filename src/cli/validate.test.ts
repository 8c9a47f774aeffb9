import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { animgraph } from "./testing/run.ts";

const mannequin = readFileSync("public/samples/mannequin.glb");

function validate(settings) {
  const nodes = { pose: { type: "bind-pose" }, out: { type: "final-output", inputs: { pose: "pose.pose" } } };
  const document = {
    format: "animgraph",
    version: 1,
    character: "m.glb",
    ...settings,
    root: { type: "blend-tree", nodes },
  };
  return animgraph("validate g.json", { "m.glb": mannequin, "g.json": JSON.stringify(document) });
}

test("validate has no warning for a character that stands and walks forward", () => {
  expect(validate({})).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  [{ facing: "-z" }, /warning.*walks backward.*Set Facing to \+z/],
  [{ up: "+z" }, /warning.*lies down.*Set Up to \+y/],
])("validate warns of a character that %j puts wrong", (settings, warning) => {
  expect(validate(settings)).toMatchObject({ status: 0, stderr: expect.stringMatching(warning) });
});
