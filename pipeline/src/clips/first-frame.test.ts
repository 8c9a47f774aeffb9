import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { planAdoption } from "../character/adopt-models.ts";
import { toDocument } from "../document/convert.ts";
import { modelOf } from "../document/testing/models.ts";
import { readModel } from "../import/read-model.ts";
import { findStrayFirstFrame } from "./first-frame.ts";

const ANGLES = "Zrotation Xrotation Yrotation";
const chain = (names, offsets) =>
  names.map((name, at) => `JOINT ${name} {\nOFFSET ${offsets[at]}\nCHANNELS 3 ${ANGLES}\n`).join("") +
  "}\n".repeat(names.length);
const limbs = (side, x) =>
  chain([`${side}Arm`, `${side}ForeArm`, `${side}Hand`], [`${20 * x} 50 0`, `${30 * x} 0 0`, `${25 * x} 0 0`]) +
  chain([`${side}UpLeg`, `${side}Leg`, `${side}Foot`], [`${10 * x} 0 0`, "0 -45 0", "0 -45 0"]);
const HIERARCHY = `HIERARCHY\nROOT Hips {\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition ${ANGLES}
${limbs("Left", 1)}${limbs("Right", -1)}}`;

/** A second of a body whose zero pose is a T-pose. It walks with its arms down, but for what `change` gives a frame. */
function take(change) {
  const frames = Array.from({ length: 31 }, (_, frame) => {
    const { arms = 75, heading = 0, knees = 0, z = 4 * frame } = change(frame) || {};
    const side = (x) => [-x * arms, 0, 0, 0, 0, 0, 0, 0, 0, 0, -knees, 0, 0, knees, 0, 0, 0, 0];
    return [0, 90, z, 0, 0, heading, ...side(1), ...side(-1)].join(" ");
  });
  const text = [HIERARCHY, "MOTION", "Frames: 31", `Frame Time: ${1 / 30}`, ...frames].join("\n");
  return readModel({ path: "walk.bvh", blob: new Blob([text]) }, []);
}

async function strayOf(change) {
  const { rig } = (await take(change)).character;
  return findStrayFirstFrame(rig, rig.animations[0]);
}

test.each([
  ["is a T-pose", 1, (frame) => frame === 0 && { arms: 0 }],
  ["is a T-pose", 2, (frame) => frame < 2 && { arms: 5 }],
  ["is the rest pose", 1, (frame) => ({ arms: 0, knees: frame === 0 ? 0 : 40 })],
  ["faces another way", 1, (frame) => frame > 0 && { heading: 120 + frame }],
  ["stands elsewhere", 1, (frame) => frame === 0 && { z: -300 }],
])("a first frame that %s is found, and the motion starts at frame %i", async (words, frame, change) => {
  expect(await strayOf(change)).toEqual({ start: expect.closeTo(frame / 30, 5), reason: `The first frame ${words}.` });
});

test.each([
  ["a walk", () => ({})],
  ["arms that sink from a T-pose", (frame) => ({ arms: Math.min(75, 8 * frame) })],
  ["a spin that starts fast", (frame) => ({ heading: 120 * (1 - 0.5 ** frame) })],
  ["a flinch in one frame", (frame) => frame > 0 && { arms: 20 + frame, knees: 30 - frame }],
  ["a flinch from the rest pose and back", (frame) => ({ arms: 0, knees: frame === 0 ? 0 : 30 - frame })],
])("%s keeps its first frame", async (_, change) => {
  expect(await strayOf(change)).toBeUndefined();
});

test.each(["own", "borrowed"])("a drop trims the T-pose from a character's %s clip, and says so", async (whose) => {
  const [walk, body] = [await take((frame) => frame === 0 && { arms: 0 }), await take(() => ({}))];
  const play = { type: "motion", attributes: { clips: [{ clip: "walk" }] } };
  const start = modelOf({ play, output: { type: "final-output", inputs: { pose: "play.pose" } } });
  const character = whose === "own" ? undefined : { ...body.character, rig: { ...body.character.rig, animations: [] } };
  const target = { model: start, characterPath: "body.glb", character, files: {} };
  const file = { ...walk, rig: walk.character.rig };
  const { model, rig, report } = planAdoption(character ? { clips: [file] } : { character: file, clips: [] }, target);
  expect(report.lines).toContain("Trimmed the start of walk. The first frame is a T-pose.");

  const instance = compileTolerant(toDocument(model), rig, { files: { "walk.glb": file.rig } }).graph.createInstance();
  instance.update(0);
  const hand = rig.joints.findIndex(({ name }) => name === "LeftHand");
  expect(instance.modelMatrices()[16 * hand + 13]).toBeCloseTo(1.4 - 0.55 * Math.sin((75 * Math.PI) / 180), 3);
});
