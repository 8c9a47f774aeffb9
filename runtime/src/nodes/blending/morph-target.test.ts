import { expect, test } from "vitest";
import { expectNear, jointOf, motion, play, playTolerantly, run } from "../../testing/graphs.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";

const rig = dialRig({ talk: { ...dialClip(1, { travel: 2 }), "face.morph": ramp(1, 0, 1) } });
const nodes = (inputs, morphTarget = "smile", disabled = false) => ({
  talk: motion("talk"),
  out: { type: "morph-target", disabled, attributes: { morphTarget }, inputs: { pose: "talk.pose", ...inputs } },
});

test("it replaces the weight, unclamped, and passes all else on", () => {
  const hero = play(rig, nodes({ morphWeight: -2.5 }), { rootMotion: { joint: "root" } });
  expectNear(run(hero, 0.25).t, [0, 0, 0.5]);
  expect(jointOf(hero, "dial")).toMatchObject({ t: [0.25, 0, 0], morph: -2.5 });
});

test("it sets every mesh's morph of that name, and leaves the bind pose as it was", () => {
  const [smile] = rig.morphs;
  const meshes = { ...rig, morphs: [smile, { ...smile, name: "frown", target: 1 }, { ...smile, node: 9 }] };
  const out = { type: "morph-target", attributes: { morphTarget: "smile" }, inputs: { morphWeight: 0.5 } };
  expectNear(play(meshes, { out }).morphWeights(), [0.5, 0, 0.5]);
  expectNear(play(meshes, { out: { type: "bind-pose" } }).morphWeights(), [0, 0, 0]);
});

test.each([
  ["an unwired weight", nodes({}), []],
  ["no name", nodes({ morphWeight: 1 }, ""), []],
  ["an unknown name", nodes({ morphWeight: 1 }, "smirk"), ["error unknown-morph"]],
  ["the node disabled", nodes({ morphWeight: 1 }, "smile", true), []],
])("with %s the pose passes unchanged", (_, tree, expected) => {
  const { hero, problems } = playTolerantly(rig, tree, { rootMotion: { joint: "root" } });
  hero.update(0.25);
  expect(problems).toEqual(expected);
  expectNear(hero.morphWeights(), [0.25]);
});
