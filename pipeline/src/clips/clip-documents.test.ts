import { compile } from "@animgraph/runtime";
import { expect, test } from "vitest";
import { previewDocument } from "./clip-documents.ts";
import { readRig } from "./testing/rigs.ts";

const rig = await readRig("public/samples/mannequin.glb");

function poseOf(settings, time, base) {
  const instance = compile(previewDocument(settings, "Wave", rig, {}, base), rig).createInstance();
  instance.update(time);
  return [...instance.modelMatrices()];
}

const near = (pose) => pose.map((value) => expect.closeTo(value, 3));

test.each([["bind"], [{ clip: "Idle", time: 0.5 }], [{ clip: "Wave" }]])(
  "a difference from %j, over its reference, is the clip itself",
  (additive) => {
    expect(poseOf({ clips: { Wave: { additive } } }, 0.7)).toEqual(near(poseOf({}, 0.7)));
  },
);

test("at its reference's own moment, an additive clip leaves the base as it is", () => {
  const settings = { clips: { Wave: { additive: { clip: "Wave", time: 0.3 } } } };
  expect(poseOf(settings, 0.3, "Run")).toEqual(near(poseOf({ clips: { Wave: { animation: "Run" } } }, 0.3)));
});
