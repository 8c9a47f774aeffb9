import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkFit, guessGrounding, guessSettings, guessSkeleton } from "@animgraph/runtime/fit";
import { readGltfWithBounds } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { convertBvh } from "../bvh/convert-bvh.ts";
import { convertFbx } from "../fbx/convert-fbx.ts";

const sample = (path) => join("../shared/samples", path);
const labels = JSON.parse(readFileSync(sample("strangers/labels.json"), "utf8"));
const LIBRARY = "characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf";

async function rigOf(path) {
  let bytes = readFileSync(sample(path));
  if (path.endsWith(".fbx")) bytes = (await convertFbx(bytes, async () => undefined)).glb;
  if (path.endsWith(".bvh")) bytes = (await convertBvh(bytes, "Take")).glb;
  return readGltfWithBounds(bytes, { resolve: (uri) => readFileSync(join(dirname(sample(path)), uri)) });
}

function borrowing(character, source) {
  const clips = source.animations.map(({ name }) => [
    name,
    { file: "source", skeleton: "other", grounding: guessGrounding(source, name) },
  ]);
  const document = {
    ...guessSettings(character),
    clips: Object.fromEntries(clips),
    skeletons: { other: guessSkeleton(character, source) },
  };
  return checkFit(document, character, { source });
}

const library = await rigOf(LIBRARY);
const ORIGIN_IN_TRUNK = "sketchfab-fox.glb";
const OPPOSITE = { "+z": "-z", "+x": "-x" };

for (const { file, kind, up, facing, feet = [] } of labels) {
  test(`${file} gets no false warning as it is labelled, and one if it has legs and is turned round`, async () => {
    const rig = await rigOf(`strangers/${file}`);
    const settings = { ...guessSettings(rig), up, facing };
    const warnings = kind === "biped" ? borrowing(rig, library) : checkFit(settings, rig);
    const isSunk = ({ message }) => message.includes("below the floor");
    expect(warnings.map(isSunk)).toEqual(file === ORIGIN_IN_TRUNK ? [true] : []);
    const paths = checkFit({ ...settings, facing: OPPOSITE[facing] }, rig).map(({ path }) => path);
    expect(paths).toEqual(feet.length > 0 ? [["facing"]] : []);
  });
}

test.each([
  "strangers/mannequiny-0.3.0.glb",
  "strangers/lumberjack.glb",
  "characters/fbx/walk.fbx",
  "characters/kaykit-mannequin/Med_MovementAdvanced.glb",
  "mocap/get-up/Male1_A10_LieToCrouch.bvh",
  "mocap/get-up/Male1_A1_Stand.bvh",
  "mocap/get-up/Male1_A7_Crouch.bvh",
  "mocap/get-up/Male1_B25_CrouchToWalk.bvh",
])("the clips of %s measure well on other bodies", async (path) => {
  const source = await rigOf(path);
  for (const body of ["human-sintel.glb", "gdbot.glb"])
    expect(borrowing(await rigOf(`strangers/${body}`), source)).toEqual([]);
});

test.each(["A10_LieToCrouch", "A1_Stand"])(
  "the take %s, whose zero pose is no human pose, keeps its sides",
  async (take) => {
    const { joints, facing } = guessSkeleton(
      await rigOf("strangers/human-sintel.glb"),
      await rigOf(`mocap/get-up/Male1_${take}.bvh`),
    );
    expect(joints).toMatchObject({ upperarm_l: "LeftArm", hand_r: "RightHand", thigh_l: "LeftUpLeg" });
    // In both files, the left thigh starts on the +X side of the right.
    expect(facing).toBeUndefined();
  },
);
