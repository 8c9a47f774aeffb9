import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { documentOf } from "../document/testing/models.ts";
import { ReferenceChooser } from "./reference-pose.ts";
import { readRig } from "./testing/rigs.ts";

const KNIGHT = "kaykit-knight/Knight.glb";
const QUATERNIUS = "quaternius-ual/AnimationLibrary_Godot_Standard.gltf";
const read = (file) => readRig(`../shared/samples/characters/${file}`);

// Model-labelled: a clip that starts at rest is its own reference, and one that holds a gesture takes the idle.
test.each([
  [KNIGHT, "Walking_A", { Cheer: "Cheer", Hit_A: "Hit_A", Blocking: "Idle", Spellcasting: "Idle" }],
  [QUATERNIUS, "Walk_Loop", { Hit_Head: "Hit_Head", Pistol_Aim_Up: "Idle_Loop", Idle_Torch_Loop: "Idle_Loop" }],
  [QUATERNIUS, "Pistol_Idle_Loop", { Pistol_Shoot: "Pistol_Shoot", Pistol_Aim_Up: "Pistol_Idle_Loop" }],
])("the references of %s over %s", async (file, base, expected) => {
  const chooser = new ReferenceChooser(await read(file), {}, {}, [base]);
  expect(Object.fromEntries(chooser.each(Object.keys(expected)))).toEqual(expected);
});

test.each([
  [KNIGHT, /^Dodge_/],
  [QUATERNIUS, /_RM$/],
  ["robot-expressive/RobotExpressive.glb", /^$/],
  ["fox/Fox.glb", /^$/],
  ["interpolation-test/interpolation_test.gltf", /^$/],
])("the clips of %s that need root motion are %s", async (file, travelling) => {
  const rig = await read(file);
  const isWarnedOf = (clip) => {
    const motion = { type: "motion", attributes: { clips: [{ clip }] } };
    const document = documentOf({ motion, output: { type: "final-output", inputs: { pose: "motion.pose" } } });
    return compileTolerant(document, rig).diagnostics.some(({ code }) => code === "no-root-motion");
  };
  const names = rig.animations.map(({ name }) => name);
  expect(names.filter(isWarnedOf)).toEqual(names.filter((name) => travelling.test(name)));
});
