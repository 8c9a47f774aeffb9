import { readFileSync } from "node:fs";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../document/convert.ts";
import { applyAssignment } from "./apply.ts";
import { animationsAmong, clipRows } from "./clip-rows.ts";
import { jointRows } from "./joint-rows.ts";

const withAnimations = (...names) => ({ animations: names.map((name) => ({ name, duration: 1 })) });
const modelOf = (node, clips) => fromDocument({ clips, root: { type: "blend-tree", nodes: { node } } });
const playing = (clip, clips) => modelOf({ type: "motion", attributes: { clips: [{ clip }] } }, clips);

function rowOf(model, character, files = {}) {
  return clipRows(model, { character, files }, animationsAmong("hero.glb", character, files))[0];
}

const library = [
  "Idle_Loop",
  "Walk",
  "Walk_Bwd",
  "Rig|Run",
  "StrafeLeft",
  "Strafe_R",
  "Jump_Start",
  "Jump",
  "Dance",
  "Turn_Left",
];

test.each([
  ["jump", "Jump"],
  ["happy idle", "Idle_Loop"],
  ["chickenwalking", "Walk"],
  ["fast running", "Rig|Run"],
  ["hero_walk_backward", "Walk_Bwd"],
  ["left strafe", "StrafeLeft"],
  ["right strafe", "Strafe_R"],
  ["dancing", "Dance"],
  ["turn right", undefined],
  ["left punch", undefined],
  ["drunk", undefined],
  ["throw", undefined],
])("the suggestion for %s is %s", (id, animation) => {
  expect(rowOf(playing(id), withAnimations(...library)).suggested?.animation).toBe(animation);
});

test("a clip file is suggested by its name, and the clip then fits the character as that file's others do", () => {
  const events = [{ name: "let go", time: 0.2 }];
  const fitted = { file: "moves/Throw.glb", animation: "mixamo.com", skeleton: "mixamo", grounding: "lowest" };
  const model = playing("throw", { throw: { events }, Throw: fitted });
  const [character, files] = [withAnimations("Idle"), { "moves/Throw.glb": withAnimations("mixamo.com") }];
  const { current, suggested } = rowOf(model, character, files);
  expect(current).toBeUndefined();
  const after = applyAssignment({ clips: new Map([["throw", suggested]]), joints: new Map() })(model);
  expect(after.settings.clips.throw).toEqual({ ...fitted, events });
  expect(rowOf(after, character, files).current).toEqual(suggested);
});

test("another skeleton's joint names are matched by the part of the body", async () => {
  const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
  const names = ["Hips", "Head", "LeftArm", "LeftForeArm", "RightUpLeg", "RightLeg", "Tail"];
  const mask = Object.fromEntries(names.map((name) => [`mixamorig:${name}`, 1]));
  const model = modelOf({ type: "blend-two", attributes: { mask } });
  const joints = new Map(jointRows(model, rig).map(({ name, suggested }) => [name, suggested]));
  const { root } = toDocument(applyAssignment({ clips: new Map(), joints })(model));
  expect(Object.keys(root.nodes.node.attributes.mask)).toEqual([
    "hips",
    "head",
    "upperArm.L",
    "forearm.L",
    "thigh.R",
    "shin.R",
  ]);
});
