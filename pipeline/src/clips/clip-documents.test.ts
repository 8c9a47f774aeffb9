import { compile } from "@animgraph/runtime";
import { guessSkeleton } from "@animgraph/runtime/fit";
import { compileLinked } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { previewDocument } from "./clip-documents.ts";
import { sampleClip } from "./sample-clip.ts";
import { playClip } from "./testing/foot-slide.ts";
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

test.each([{ grounding: "lowest" }, { grounding: "always" }, { trim: { start: 0.2 }, closeLoop: true }])(
  "with %j, the preview and the measurements see the pose that the graph plays",
  (own) => {
    const hips = rig.joints.findIndex(({ name }) => name === "hips");
    const raised = (track) =>
      track.target === hips && track.channel === "translation"
        ? { ...track, values: track.values.map((value, at) => value + (at % 3 === 1 ? 0.3 : 0)) }
        : track;
    const source = { ...rig, animations: rig.animations.map((each) => ({ ...each, tracks: each.tracks.map(raised) })) };
    const files = { "floating.glb": source };
    const settingsWith = (keys) => ({
      scale: 2,
      skeletons: { source: guessSkeleton(rig, source) },
      clips: { Run: { file: "floating.glb", skeleton: "source", ...keys } },
    });
    const start = (instance) => {
      instance.update(0);
      return [...instance.modelMatrices()];
    };
    const settings = settingsWith(own);
    const played = near(start(playClip(rig, settings, "Run", files)));
    expect(start(playClip(rig, settingsWith({}), "Run", files))).not.toEqual(played);
    const preview = compileLinked(previewDocument(settings, "Run", rig, files), rig, { files });
    expect(start(preview.createInstance())).toEqual(played);
    expect([...sampleClip({ rig, settings, id: "Run", files }, 1, "modelMatrices")[0]]).toEqual(played);
  },
);
