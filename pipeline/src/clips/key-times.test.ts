import { readGltf } from "@animgraph/runtime/gltf";
import { compileLinked } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { lateSwing } from "../../../e2e/support/late-swing.ts";
import { modelOf } from "../document/testing/models.ts";
import { previewDocument } from "./clip-documents.ts";
import { leadInLeft, trimLeadIns } from "./key-times.ts";
import { loopGap } from "./loop-gap.ts";
import { readRig } from "./testing/rigs.ts";

const rig = await readRig("public/samples/mannequin.glb");
const head = rig.joints.findIndex(({ name }) => name === "head");
const Nod = { file: "nod.glb" };

test("I1: a lead-in holds the first key until it is trimmed, which leaves a smooth loop of a second", async () => {
  const files = { "nod.glb": await readGltf(await lateSwing(["Nod"])) };
  const [animation] = files["nod.glb"].animations;
  function angleAt({ settings }, time) {
    const instance = compileLinked(previewDocument(settings, "Nod", rig, files), rig, { files }).createInstance();
    instance.update(time);
    return (Math.asin(instance.localPose()[10 * head + 3]) * 360) / Math.PI;
  }
  const whole = modelOf({}, { clips: { Nod } });
  expect(leadInLeft(Nod, animation)).toBeCloseTo(1 / 24, 6);
  expect(angleAt(whole, 1 / 24)).toBeCloseTo(0, 2);
  expect(angleAt(whole, 25 / 24 + 0.04)).toBeCloseTo(0, 2);

  const trimmed = trimLeadIns([{ id: "Nod", animation }])(whole);
  expect(leadInLeft(trimmed.settings.clips.Nod, animation)).toBe(0);
  // It turns at 120° a second, on both sides of the seam.
  for (const time of [0.02, 0.98, 1.02, 10.02]) expect(angleAt(trimmed, time)).toBeCloseTo(2.4, 1);
});

test("the mannequin's clips have no lead-in", () => {
  expect(rig.animations.filter((animation) => leadInLeft({}, animation) > 0)).toEqual([]);
});

test("ends that do not meet are measured, on the trimmed part, until the loop is closed", async () => {
  const files = { "nod.glb": await readGltf(await lateSwing(["Nod"], 20)) };
  const gapWith = (keys) => loopGap(rig, { clips: { Nod: { ...Nod, ...keys } } }, "Nod", files);
  expect(gapWith({})).toEqual({ joint: "head", degrees: expect.closeTo(20, 1) });
  expect(gapWith({ trim: { end: 13 / 24 } }).degrees).toBeCloseTo(60, 1);
  expect(gapWith({ closeLoop: true })).toBeUndefined();
  expect(loopGap(rig, { rootMotion: { joint: "root" } }, "Walk", {})).toBeUndefined();
});

test("a long take's gap is that between the ends of its trim", () => {
  const head = rig.joints.findIndex(({ name }) => name === "head");
  const nod = (degrees) => [Math.sin((degrees * Math.PI) / 360), 0, 0, Math.cos((degrees * Math.PI) / 360)];
  const values = Float32Array.from([0, 10, 40, 90].flatMap(nod));
  const track = {
    channel: "rotation",
    target: head,
    interpolation: "linear",
    times: Float32Array.of(0, 5, 50, 60),
    values,
  } as const;
  const long = { ...rig, animations: [{ name: "Take", duration: 60, tracks: [track] }] };
  const gapWith = (keys) => loopGap(long, { clips: { Take: { trim: { start: 5, end: 50 }, ...keys } } }, "Take", {});
  expect(gapWith({})).toEqual({ joint: "head", degrees: expect.closeTo(30, 1) });
  expect(gapWith({ closeLoop: true })).toBeUndefined();
});
