import { test } from "vitest";
import { readRig } from "../testing/rigs.ts";
import { expectPlantedGait, expectWarpedGait } from "../testing/warped-walk.ts";

const mannequin = await readRig("public/samples/mannequin.glb");

test.each(["Walk", "Run", "CrouchWalk", "StrafeLeft"])("the mannequin's feet stay planted in a warped %s", (clip) =>
  expectWarpedGait(mannequin, clip),
);

test.each(["Walk", "Run", "CrouchWalk", "StrafeLeft"])(
  "with default settings, a warped %s neither slides nor crouches",
  (clip) => expectPlantedGait(mannequin, clip, 0.02),
);

test("the two warps work in either order", () =>
  expectWarpedGait(mannequin, "Walk", ["stride-warp", "orientation-warp"]));
