import { test } from "vitest";
import { readRig } from "../testing/rigs.ts";
import { expectPlantedGait, expectWarpedGait } from "../testing/warped-walk.ts";

const read = (file) => readRig(`../shared/samples/characters/${file}`);
const humanoid = await read("quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
const knight = await read("kaykit-knight/Knight.glb");
const mannequiny = await read("../strangers/mannequiny-0.3.0.glb");

test.each([
  ["Walk_Loop", humanoid],
  ["Jog_Fwd_Loop", humanoid],
  ["Sprint_Loop", humanoid],
  ["Walking_A", knight],
  ["Running_A", knight],
  ["Walking_Backwards", knight],
])("feet stay planted in a warped %s", (clip, rig) => expectWarpedGait(rig, clip));

test.each([
  ["Walk_Loop", 0.02, humanoid],
  ["Jog_Fwd_Loop", 0.03, humanoid],
  ["Sprint_Loop", 0.08, humanoid],
  ["Walking_A", 0.02, knight],
  ["Running_A", 0.02, knight],
  ["Walking_Backwards", 0.02, knight],
  // Its nodes rest in mid-jump, and its thighs stretch.
  ["run", 0.08, mannequiny],
])("with default settings, a warped %s loses its own slip, and its hip drops by under %d m", (clip, drop, rig) =>
  expectPlantedGait(rig, clip, drop),
);
