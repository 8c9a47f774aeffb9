import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileTolerant, parseDocument } from "@animgraph/runtime/authoring";
import { matchJoints } from "@animgraph/runtime/fit";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../document/convert.ts";
import { modelOf } from "../document/testing/models.ts";
import { convertFbx } from "../fbx/convert-fbx.ts";
import { addClipFiles } from "./add-clips.ts";
import { changeCharacter } from "./change-character.ts";
import { chooseCharacter } from "./choose-character.ts";
import { fillSettings } from "./guess-settings.ts";
import { extraJoints, storedMatch } from "./skeleton-entry.ts";

async function read(file) {
  const path = join("../shared/samples/characters", file);
  const bytes = readFileSync(path);
  const glb = file.endsWith(".fbx") ? (await convertFbx(bytes, async () => undefined)).glb : bytes;
  const rig = await readGltf(glb, { resolve: (uri) => readFileSync(join(dirname(path), uri)) });
  return { path: file, rig };
}

const mannequin = await readGltf(readFileSync("public/samples/mannequin.glb"));
const PARTS = "hips spine upperChest head upperArm.L forearm.R hand.L thigh.R shin.L foot.R toe.L".split(" ");
const KAYKIT = "hips spine chest head upperarm.l lowerarm.r hand.l upperleg.r lowerleg.l foot.r toes.l";
const MIXAMO = "Hips Spine Spine2 Head LeftArm RightForeArm LeftHand RightUpLeg LeftLeg RightFoot LeftToeBase";
const MOTION_CAPTURE =
  "Hips Spine Spine3 Head LeftArm RightForeArm Lefthand RightUpLeg LeftLeg RightFoot LeftFootThumb1";

// Model-labelled, from each file's hierarchy and its convention. "-" is a part that the file lacks.
const FILES = {
  "quaternius-ual/AnimationLibrary_Godot_Standard.gltf": {
    root: "root",
    pairs: 23,
    prefix: "DEF-",
    parts: "hips spine.001 spine.003 head upper_arm.L forearm.R hand.L thigh.R shin.L foot.R toe.L",
  },
  "kaykit-knight/Knight.glb": { root: "root", pairs: 18, parts: KAYKIT },
  "kaykit-mannequin/manny_med_mod.gltf": { root: "root", pairs: 8, parts: KAYKIT },
  "kaykit-mannequin/Med_MovementAdvanced.glb": { root: "root", pairs: 9, parts: KAYKIT },
  "fox/Fox.glb": {
    root: "b_Root_00",
    scale: 0.01,
    pairs: 7,
    prefix: "b_",
    parts:
      "Hip_01 Spine01_02 Spine02_03 Head_05 LeftUpperArm_09 RightForeArm_07 LeftHand_011 RightLeg01_019 LeftLeg02_016 RightFoot01_021 LeftFoot02_018",
  },
  "cesium-man/cesium_man.gltf": {
    root: "#2",
    facing: "+x",
    pairs: 7,
    parts: "#2 #11 #12 #20 #16 #14 #18 #3 #8 #5 #10",
  },
  "interpolation-test/interpolation_test.gltf": { pairs: 0, parts: "- - - - - - - - - - -" },
  "robot-expressive/RobotExpressive.glb": {
    root: "Bone",
    pairs: 18,
    parts: "Body Hips Torso_1 Head UpperArmL LowerArmR - UpperLegR LowerLegL FootR -",
  },
  "quaternius-platformer/Character_Gun.glb": {
    root: "Root",
    pairs: 11,
    parts: "Body Hips Torso Head UpperArm.L LowerArm.R Fist.L UpperLeg.R LowerLeg.L Foot.R -",
  },
  "quaternius-mech-draco/Mech_RaeTheRedPanda-transformed.glb": {
    root: "RobotArmature",
    pairs: 4,
    parts: "Body Torso Chest Head - - - UpperLeg.R LowerLeg.L Foot.R -",
  },
  "valid-avatar-meshopt/AIAN_F_1_Casual.glb": { root: "Hips", pairs: 45, parts: MIXAMO },
  "vrm/Crimsom.vrm": {
    root: "vis_char_001_fbx:mixamorig:Hips",
    facing: "-z",
    pairs: 29,
    prefix: "vis_char_001_fbx:mixamorig:",
    parts: MIXAMO,
  },
  "fbx/arnaud.fbx": { root: "Hips", pairs: 23, parts: MOTION_CAPTURE },
  "fbx/walk.fbx": { root: "Hips", pairs: 29, parts: MOTION_CAPTURE },
  "vrm/test.vrma": {
    root: "hips",
    pairs: 23,
    parts: "hips spine chest head leftUpperArm rightLowerArm leftHand rightUpperLeg leftLowerLeg rightFoot leftToes",
  },
};

test.each(Object.entries(FILES))(
  "the guesses for %s",
  async (file, { root, scale, facing, pairs, prefix = "", parts }) => {
    const { rig } = await read(file);
    const { settings } = fillSettings(rig)(modelOf({}));
    expect([settings.scale, settings.up, settings.facing, settings.rootMotion?.joint]).toEqual([
      scale,
      undefined,
      facing,
      root,
    ]);
    expect(Object.keys(settings.mirror?.joints ?? {})).toHaveLength(pairs);
    const match = matchJoints(mannequin, rig);
    expect(PARTS.map((part) => match.get(part))).toEqual(
      parts.split(" ").map((name) => (name === "-" ? undefined : prefix + name)),
    );
  },
);

test.each([
  ["kaykit-mannequin/manny_med_mod.gltf", ["handslot.l", "handslot.r"]],
  ["kaykit-knight/Knight.glb", ["Rig_Medium"]],
])("%s is the body for KayKit's clip file, whose joints it takes by name", async (file, extra) => {
  const [body, moves] = [await read(file), await read("kaykit-mannequin/Med_MovementAdvanced.glb")];
  expect(chooseCharacter([moves, body], mannequin)).toBe(body);
  const { settings } = addClipFiles([moves], body.rig)(modelOf({}));
  expect(Object.keys(settings.clips)).toHaveLength(13);
  expect(settings.clips.Sneaking.animation).toBe("Rig_Medium|Sneaking");
  const entry = settings.skeletons[settings.clips.Sneaking.skeleton];
  expect(entry.joints).toBeUndefined();
  expect(extraJoints(storedMatch(entry, body.rig, moves.rig), moves.rig)).toEqual(extra);
});

const BIPEDS = Object.keys(FILES).filter((file) => !/fox|interpolation/.test(file));

test.each(BIPEDS)("the third-person sample moves to %s with no error, and runs forward", async (file) => {
  const sample = fromDocument(parseDocument(readFileSync("public/samples/third-person.animgraph.json")));
  const [former, next] = [{ path: "mannequin.glb", rig: mannequin }, await read(file)];
  const { model } = changeCharacter(sample, { former, next, rigAt: () => undefined });
  const { graph, diagnostics } = compileTolerant(toDocument(model), next.rig, { files: { [former.path]: mannequin } });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const hero = graph.createInstance();
  hero.set("moveY", 4);
  let [across, forward] = [0, 0];
  for (let frame = 0; frame < 300; frame++) {
    hero.update(1 / 60);
    across += hero.rootMotion.t[0];
    forward += hero.rootMotion.t[2];
  }
  expect(forward).toBeGreaterThan(5);
  expect(Math.abs(across)).toBeLessThan(0.02 * forward);
});
