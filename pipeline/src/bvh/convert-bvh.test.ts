import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { ReadBvh } from "@babylonjs/loaders/BVH/bvhLoader.js";
import { expect, test } from "vitest";
import { expectValidGltf, playGlb } from "../fbx/testing/three-fbx.ts";
import { readDrop } from "../import/read-drop.ts";
import { readModel } from "../import/read-model.ts";
import { SourceReader } from "../import/read-sources.ts";
import { tasks } from "../import/tasks.ts";
import { bvhText } from "./testing/bvh-text.ts";

const read = (text, path = "take.bvh") => readModel({ path, blob: new Blob([text]) }, []);
const rigOf = async (text) => (await read(text)).character.rig;
const near = (values) => values.map((value) => expect.closeTo(value, 5));
const frames = [
  [0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  [30, 90, 50, 10, 20, 30, 40, -50, 60, -70, 80, 15],
  [60, 95, 99, 170, 0, 0, 0, 0, 0, 0, 0, 12.5],
];
const plain = bvhText({ frames });

async function positionAt(text, name, time) {
  const { bytes, rig } = (await read(text)).character;
  const at = 16 * rig.joints.findIndex((joint) => joint.name === name) + 12;
  return [
    ...(await playGlb(bytes))(time)
      .modelMatrices()
      .subarray(at, at + 3),
  ];
}

/** A point turned by channels in the file's order, of which the last acts first. */
function turned(point, order, angles) {
  return [2, 1, 0].reduce((from, channel) => {
    const [axis, angle] = ["XYZ".indexOf(order[channel]), (angles[channel] * Math.PI) / 180];
    const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return from.with(a, cos * from[a] - sin * from[b]).with(b, sin * from[a] + cos * from[b]);
  }, point);
}
const plus = (a, b) => a.map((part, axis) => part + b[axis]);

test("a file becomes a .glb with a skeleton that stands on the floor, and a clip of its name", async () => {
  const { path, character, warnings } = await read(plain, "moves/Get Up.BVH");
  await expectValidGltf(character.bytes);
  expect([path, warnings]).toEqual(["moves/Get Up.glb", []]);
  expect(character.rig.joints.map(({ name }) => name)).toEqual(["Hips", "Spine", "Spine_End", "Leg", "Leg_End"]);
  expect(character.rig.animations).toMatchObject([{ name: "Get Up", duration: 1 }]);
  expect([...character.rig.joints[0].bind.t]).toEqual(near([0, 1, 0]));
});

test("a file with Z up rests on its own floor", async () => {
  const zUp = bvhText({ frames: [frames[0].with(1, 40).with(2, 100)] }).replace(/(OFFSET \S+) (\S+) 0/g, "$1 0 $2");
  expect([...(await rigOf(zUp)).joints[0].bind.t]).toEqual(near([0, 0, 1]));
});

test.each(["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"])(
  "the order %s follows the formula and Babylon.js",
  async (order) => {
    const text = bvhText({ frames, order, root: [7, 8, 9] });
    const leg = plus([0.1, 0, 0], turned([0, -1, 0], order, [-70, 80, 15]));
    expect(await positionAt(text, "Leg_End", 0.5)).toEqual(
      near(plus([0.3, 0.9, 0.5], turned(leg, order, [10, 20, 30]))),
    );

    const engine = new NullEngine();
    const theirs = ReadBvh(text, new Scene(engine), null, { loopMode: 1 }).bones[1].animations[0].getKeys()[1].value;
    engine.dispose();
    const ours = (await rigOf(text)).animations[0].tracks.find(({ target }) => target === 1).values.subarray(4, 8);
    expect(Math.abs(theirs.asArray().reduce((sum, part, at) => sum + part * ours[at], 0))).toBeCloseTo(1, 6);
  },
);

test.each([
  ["replace the offsets", [0, 25, 0], [10, 0, 0]],
  ["add to the offsets", [0, 5, 0], [0, 0, 0]],
])("position channels on every joint may %s", async (_, spine, leg) => {
  const text = bvhText({ frames: [[0, 100, 0, 0, 0, 0, ...spine, 0, 0, 0, ...leg, 0, 0, 0]], bonePositions: true });
  expect(await positionAt(text, "Spine_End", 0)).toEqual(near([0, 1.85, 0]));
  expect(await positionAt(text, "Leg_End", 0)).toEqual(near([0.1, 0, 0]));
});

test.each([0.01, 1 / 2.54, 1, 10])("a person of %f units to the centimetre comes out in metres", async (scale) => {
  const text = bvhText({ frames: [frames[0].with(1, 100 * scale)], scale });
  expect(await positionAt(text, "Spine_End", 0)).toEqual(near([0, 1.8, 0]));
});

test("every frame of a long take keeps its time", async () => {
  const text = bvhText({ frames: Array.from({ length: 700 }, (_, frame) => frames[0].with(2, frame)) });
  for (const frame of [255, 256, 699]) {
    expect(await positionAt(text, "Hips", frame / 2)).toEqual(near([0, 1, frame / 100]));
  }
});

test.each([
  ["CRLF and a byte-order mark", `\uFEFF${plain.replaceAll("\n", "\r\n")}`],
  ["CR", plain.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\uFEFF${plain}`, "utf16le")],
  ["tabs and blank lines", plain.replaceAll(" ", "\t").replaceAll("\n", " \n\n\t")],
  ["braces after names", plain.replaceAll("\n{", " {")],
  ["keywords in another case", plain.replace(/OFFSET|JOINT|End Site|Frames|Xrot/g, (word) => word.toLowerCase())],
  ["no last line break", plain.trimEnd()],
  ["too low a frame count", plain.replace("Frames: 3", "Frames:2")],
])("a file with %s gives the same result", async (_, text) => {
  expect(await read(text)).toEqual(await read(plain));
});

test("names keep their spaces, colons and dots", async () => {
  const { joints } = await rigOf(plain.replace("Spine", "Bip01 Spine 1").replace("Leg", "rig:thigh.L"));
  expect([joints[1].name, joints[3].name]).toEqual(["Bip01 Spine 1", "rig:thigh.L"]);
});

test("a file of no frames is a skeleton", async () => {
  expect(await rigOf(bvhText({ frames: [] }))).toMatchObject({ joints: { length: 5 }, animations: [] });
});

test.each([
  [plain.slice(0, -12), 0.5, [/Line 30 is cut off/]],
  [plain.replace("Frames: 3", "Frames: 9"), 1, [/Line 26 declares 9 frames, and the file holds 3/]],
  [plain.replace("Frames: 3", "Frames: 9").slice(0, -3), 0.5, [/Line 30 is cut off/, /holds 2/]],
])("a file that ends early keeps its whole frames, with a warning (%#)", async (text, duration, patterns) => {
  const { character, warnings } = await read(text);
  expect(character.rig.animations[0].duration).toBe(duration);
  expect(warnings).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});

test("a motion that would make too large a model is refused before it is converted", async () => {
  // A frame is a time, and three positions and quaternions: 88 bytes.
  const text = bvhText({ frames: [Array(18).fill(0)], bonePositions: true }).replace("Frames: 1", "Frames: 7000000");
  await expect(read(text)).rejects.toThrow(/7,000,000 frames \(line 26\) takes 588 MB.*limit of 512 MB/);
});

test.each([
  ["30 90 50", "30 90", /Line 29 has 11 numbers for 12 channels/],
  ["30 90 50", "30,5 90 50", /Line 29 has “30,5”.*with a point/],
  ["30 90 50", "30 nan 50", /Line 29 has “nan”/],
  ["Time: 0.5", "Time: 0", /Line 27 has a Frame Time of 0/],
  ["Frames: 3", "Frames: 2000000000", /2,000,000,000 frames \(line 26\).*limit of 1,024 MB/],
  ["CHANNELS 6", "CHANNELS 2000000000", /Line 5 declares 2000000000 channels and names 6/],
  ["Xposition", "Xscale", /Line 5 has the channel “Xscale”/],
  ["OFFSET 0 20 0", "OFFSET 0 20", /Line 8 has an OFFSET of 2/],
  ["OFFSET 0 20 0\n", "", /Line 13 closes Spine, which has no OFFSET/],
  ["}\nMOTION", "MOTION", /Line 24 starts the motion before the “}” of Hips/],
  ["MOTION", "ROOT Other\nMOTION", /Line 25 starts a second skeleton/],
  [/JOINT Leg.*/s, "", /Line 14 is the last, and no MOTION/],
  ["JOINT Leg", "JOINT Link\n{\n".repeat(5000), /limit of 4,096 joints/],
])("a mistake is refused with its line (%#)", async (from, to, message) => {
  await expect(read(plain.replace(from, to))).rejects.toThrow(message);
});

test("a folder's BVH files are converted, with or without a graph beside them", async () => {
  const graph = { format: "animgraph", version: 1, character: "take.glb", root: { type: "blend-tree", nodes: {} } };
  const files = { "game/a.animgraph.json": JSON.stringify(graph), "game/take.bvh": plain, "moves/run.BVH": plain };
  const sources = Object.entries(files).map(([path, text]) => ({ path, blob: new Blob([text]) }));
  const { project, models } = await readDrop(sources, new SourceReader({ ...tasks, report() {}, notify() {} }));
  expect(models.map(({ path }) => path)).toEqual(["run.glb"]);
  expect([...project.files.keys()]).toEqual(["take.glb"]);
});
