import { test } from "vitest";
import { readRig } from "../testing/rigs.ts";
import { expectWarpedGait } from "../testing/warped-walk.ts";

const read = (file) => readRig(`../shared/samples/characters/${file}`);
const humanoid = await read("quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
const knight = await read("kaykit-knight/Knight.glb");

test.each([
  ["Walk_Loop", humanoid],
  ["Jog_Fwd_Loop", humanoid],
  ["Sprint_Loop", humanoid],
  ["Walking_A", knight],
  ["Running_A", knight],
  ["Walking_Backwards", knight],
])("feet stay planted in a warped %s", (clip, rig) => expectWarpedGait(rig, clip));
