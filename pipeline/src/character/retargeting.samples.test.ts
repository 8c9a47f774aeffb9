import { readFileSync } from "node:fs";
import { join } from "node:path";
import { guessGrounding, guessSettings, guessSkeleton } from "@animgraph/runtime/fit";
import { readGltf } from "@animgraph/runtime/gltf";
import { compileLinked } from "@animgraph/runtime/load";
import { AnimatorAvatar } from "@babylonjs/core/Animations/animatorAvatar.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { NodeIO } from "@gltf-transform/core";
import { expect, onTestFinished, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";
import { storedStance } from "../document/stored-settings.ts";
import { convertFbx } from "../fbx/convert-fbx.ts";
import { storedMatch } from "./skeleton-entry.ts";

const FRAMES = 48;
const sample = (path) => join("../shared/samples/characters", path);

/** Shoulder, elbow and wrist, then hip, knee, ankle and toes. `*` stands for the side. */
const body = (file, sides, names) => ({
  file,
  sides: sides.map((side) => names.split(" ").map((name) => name.replace("*", side))),
});
const kaykit = (file) =>
  body(sample(file), ["l", "r"], "upperarm.* lowerarm.* wrist.* upperleg.* lowerleg.* foot.* toes.*");
const mixamo = (file, prefix) =>
  body(
    sample(file),
    ["Left", "Right"].map((side) => prefix + side),
    "*Arm *ForeArm *Hand *UpLeg *Leg *Foot *ToeBase",
  );

const quaternius = body(
  sample("quaternius-ual/AnimationLibrary_Godot_Standard.gltf"),
  ["L", "R"],
  "DEF-upper_arm.* DEF-forearm.* DEF-hand.* DEF-thigh.* DEF-shin.* DEF-foot.* DEF-toe.*",
);
const mannequin = body(
  "public/samples/mannequin.glb",
  ["L", "R"],
  "upperArm.* forearm.* hand.* thigh.* shin.* foot.* toe.*",
);
const biped = (file) => body(sample(file), ["Left", "Right"], "*Arm *ForeArm *hand *UpLeg *Leg *Foot *FootThumb1");
const movement = kaykit("kaykit-mannequin/Med_MovementAdvanced.glb");

const PAIRS = [
  ...["Walking_Backwards", "Sneaking", "Running_Strafe_Left"].flatMap((clip) =>
    ["kaykit-mannequin/manny_med_mod.gltf", "kaykit-knight/Knight.glb"].map((file) => ({
      from: movement,
      animation: `Rig_Medium|${clip}`,
      to: kaykit(file),
    })),
  ),
  { from: biped("fbx/walk.fbx"), animation: "walk", to: biped("fbx/arnaud.fbx") },
  ...[
    mixamo("vrm/Crimsom.vrm", "vis_char_001_fbx:mixamorig:"),
    mixamo("valid-avatar-meshopt/AIAN_F_1_Casual.glb", ""),
    mannequin,
  ].map((to) => ({ from: quaternius, animation: "Walk_Loop", to })),
];

async function rigOf({ file }) {
  return file.endsWith(".fbx")
    ? readGltf((await convertFbx(readFileSync(file), async () => undefined)).glb)
    : readRig(file);
}

/** Joint positions at rest, and in each frame of a clip. */
function play(rig, { sides }, settings, files, duration) {
  const positions = (source, time) => {
    const nodes = { source, output: { type: "final-output", inputs: { pose: "source.pose" } } };
    const document = {
      format: "animgraph",
      version: 1,
      ...storedStance(guessSettings(rig)),
      ...settings,
      root: { type: "blend-tree", nodes },
    };
    const graph = compileLinked(document, rig, { files });
    return time.map((seconds) => {
      const hero = graph.createInstance();
      hero.update(seconds);
      const matrices = hero.modelMatrices();
      const at = (name) => 16 * rig.joints.findIndex((joint) => joint.name === name) + 12;
      return sides.map((names) => names.map((name) => [...matrices.subarray(at(name), at(name) + 3)]));
    });
  };
  const times = Array.from({ length: FRAMES }, (_, frame) => (duration * frame) / FRAMES);
  return {
    rest: positions({ type: "bind-pose" }, [0])[0],
    frames: positions({ type: "motion", attributes: { clips: [{ clip: "shown" }] } }, times),
  };
}

async function retargeted(from, animation, to) {
  const [source, character] = [await rigOf(from), await rigOf(to)];
  const { duration } = source.animations.find(({ name }) => name === animation);
  const skeleton = guessSkeleton(character, source);
  const settings = {
    clips: { shown: { file: "source", animation, skeleton: "other", grounding: guessGrounding(source, animation) } },
    skeletons: { other: skeleton },
  };
  const result = play(character, to, settings, { source }, duration);
  const original = play(source, from, { clips: { shown: { animation } } }, {}, duration);
  return {
    duration,
    match: storedMatch(skeleton, character, source),
    // walk.fbx rests in mid-stride. Its body, which has the same bones, shows how high its feet stand.
    original: from.file.endsWith(".fbx") ? { ...original, rest: result.rest } : original,
    result,
  };
}

/**
 * The worst angle between two plays' limb bones, in degrees, and the worst height of a planted foot. In a walk the
 * original's lower foot is planted in every frame, and in a run only near its lowest.
 */
function compare(original, result, isWalk = true) {
  const bone = (joints, from) => joints[from + 1].map((part, axis) => part - joints[from][axis]);
  const clearance = ({ rest, frames }, frame, side) =>
    Math.min(...[5, 6].map((at) => frames[frame][side][at][1] - rest[side][at][1]));
  const all = original.frames.flatMap((_, frame) => [0, 1].map((side) => clearance(original, frame, side)));
  let [degrees, metres, planted] = [0, 0, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const side of [0, 1]) {
      for (const from of [0, 1, 3, 4]) {
        const [a, b] = [original, result].map(({ frames }) => bone(frames[frame][side], from));
        const cosine = a.reduce((sum, part, axis) => sum + part * b[axis], 0) / Math.hypot(...a) / Math.hypot(...b);
        degrees = Math.max(degrees, (Math.acos(Math.min(1, cosine)) * 180) / Math.PI);
      }
      const floor = Math.min(...(isWalk ? [0, 1].map((each) => clearance(original, frame, each)) : all));
      if (clearance(original, frame, side) > floor + 0.01) continue;
      planted++;
      metres = Math.max(metres, Math.abs(clearance(result, frame, side)));
    }
  }
  return { degrees, metres, planted };
}

const describe = ({ degrees, metres, planted }) =>
  `${degrees.toFixed(2)}°, ${(metres * 100).toFixed(1)} cm over ${planted} planted frames`;

for (const { from, animation, to } of PAIRS) {
  test(`${animation} on ${to.file.split("/").at(-1)} keeps its limbs' directions and its feet on the floor`, async ({
    annotate,
  }) => {
    const { original, result } = await retargeted(from, animation, to);
    const found = compare(original, result, !animation.includes("Running"));
    await annotate(describe(found));
    expect(found.planted).toBeGreaterThan(0);
    expect(found.degrees).toBeLessThan(5);
    expect(found.metres).toBeLessThan(0.03);
  });
}

test("the Quaternius walk on the mannequin is no further from its source than Babylon's AnimatorAvatar brings it", async ({
  annotate,
}) => {
  const { original, result, match, duration } = await retargeted(quaternius, "Walk_Loop", mannequin);
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  const io = new NodeIO();
  const load = async ({ file }) =>
    ImportMeshAsync(await io.writeBinary(await io.read(file)), scene, {
      pluginExtension: ".glb",
      pluginOptions: { gltf: { animationStartMode: 0 } },
    });
  const [source, character] = [await load(quaternius), await load(mannequin)];
  const positions = () =>
    mannequin.sides.map((names) =>
      names.map((name) => {
        const line = [character.transformNodes.find((node) => node.name === name)];
        while (line[0].parent) line.unshift(line[0].parent);
        return line
          .map((node) => node.computeWorldMatrix(true))
          .at(-1)
          .getTranslation()
          .asArray();
      }),
    );
  const rest = positions();
  const group = new AnimatorAvatar("mannequin", character.meshes[0]).retargetAnimationGroup(
    source.animationGroups.find(({ name }) => name === "Walk_Loop"),
    {
      mapNodeNames: new Map([...match].map(([joint, from]) => [from, joint])),
      rootNodeName: "DEF-hips",
      groundReferenceNodeName: "DEF-toe.L",
      groundReferenceVerticalAxis: "Y",
      fixGroundReference: true,
      fixGroundReferenceDynamicRefNode: true,
    },
  );
  group.start().pause();
  const frames = Array.from({ length: FRAMES }, (_, frame) => {
    group.goToFrame((60 * duration * frame) / FRAMES);
    return positions();
  });
  const [ours, theirs] = [compare(original, result), compare(original, { rest, frames })];
  await annotate(`Ours: ${describe(ours)}. Babylon's: ${describe(theirs)}.`);
  expect(ours.degrees).toBeLessThanOrEqual(theirs.degrees);
  expect(ours.metres).toBeLessThanOrEqual(theirs.metres);
});
