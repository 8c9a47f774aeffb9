import fc from "fast-check";
import { test } from "vitest";
import { between, jointPose, SEEDED } from "../../testing/arbitraries.ts";
import { expectJoint, expectNear, jointOf, motion, play, run } from "../../testing/graphs.ts";
import { add, blend, subtract } from "../../testing/pose-model.ts";
import { dialClip, dialRig, held, makeRig } from "../../testing/rigs.ts";

const sources = { a: motion("a"), b: motion("b") };
const legacy = (attributes, weight) => ({
  ...sources,
  out: { type: "blend-two-legacy", attributes, inputs: { pose1: "a.pose", pose2: "b.pose", weight } },
});

test("it mixes, or adds just as Pose Subtract of the bind pose and then Blend Two Additive do", () => {
  const poses = fc.tuple(jointPose(80), jointPose(80), jointPose(80));
  const property = fc.property(poses, between(0, 1), ([bind, a, b], weight) => {
    const rig = makeRig({ j: bind }, { a: held("j", a), b: held("j", b) }, bind.morph);
    const spelledOut = {
      ...sources,
      bind: { type: "bind-pose" },
      delta: { type: "pose-subtract", inputs: { pose1: "b.pose", pose2: "bind.pose" } },
      out: { type: "blend-two-additive", inputs: { pose1: "a.pose", pose2: "delta.pose", weight } },
    };
    const added = jointOf(play(rig, legacy({ additiveBlend: true }, weight)), "j");
    expectJoint(added, jointOf(play(rig, spelledOut), "j"), 1e-7);
    expectJoint(added, add(a, subtract(b, bind), weight), 5e-5);
    expectJoint(jointOf(play(rig, legacy({}, weight)), "j"), blend(a, b, weight));
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test.each([
  ["blend", {}, 3],
  ["source", {}, 1],
  ["target", {}, 4],
  ["target", { dial: 1 }, 1],
])("additive, extraction mode %s under the mask %j travels %f m", (extractionMode, mask, metres) => {
  const rig = dialRig({ a: dialClip(1, { travel: 1 }), b: dialClip(1, { travel: 4 }) });
  const hero = play(rig, legacy({ additiveBlend: true, extractionMode, mask }, 0.5), { rootMotion: { joint: "root" } });
  expectNear(run(hero, 1).t, [0, 0, metres]);
});
