import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { yawRotation } from "../../rig/math.ts";
import { fitClipFile, storedMatch } from "../index.ts";

const character = await readGltf(readFileSync("public/samples/mannequin.glb"));

/** A longer-legged mannequin, so that it needs an entry, with some of its joints renamed. */
function source(isRenamed) {
  const joints = character.joints.map((joint) => ({
    ...joint,
    name: isRenamed(joint.name) ? `DEF-${joint.name}` : joint.name,
    bind: { ...joint.bind, t: joint.bind.t.map((part) => part * 1.2) },
  }));
  return { ...character, joints, skins: [] };
}

const sources = {
  namesakes: source(() => false),
  "other legs": source((name) => /thigh|shin/.test(name)),
  "other arms": source((name) => /arm/i.test(name)),
  "all other": source(() => true),
};
const pairs = Object.keys(sources).flatMap((first) => Object.keys(sources).map((second) => [first, second]));

test.each(pairs)("files of %s and then of %s each play by their own matches", (...paths) => {
  const clips = Object.fromEntries(paths.map((path, at) => [`clip${at}`, { file: `${at}/${path}` }]));
  const files = paths.map((path, at) => ({ path: `${at}/${path}`, rig: sources[path] }));
  const document = files.reduce((result, file) => fitClipFile(result, file, character), { clips });
  for (const [at, { rig }] of files.entries()) {
    const entry = document.skeletons[document.clips[`clip${at}`].skeleton];
    const expected = character.joints.map(({ name }, joint) => [name, rig.joints[joint].name]);
    expect(storedMatch(entry, character, rig)).toEqual(new Map(expected));
  }
  expect(Object.keys(document.skeletons).length).toBe(new Set(paths).size);
});

/** A file with one walk, whose root heads so many degrees from +Z and covers some metres. It rests turned by `resting`. */
function take(degrees, metres, resting = 0) {
  const rig = sources["all other"];
  const walk = character.animations.find(({ name }) => name === "Walk");
  const [radians, root] = [(degrees * Math.PI) / 180, rig.joints.findIndex(({ name }) => name === "DEF-root")];
  const track = (channel, ...values) => ({
    channel,
    target: root,
    interpolation: "linear",
    times: Float32Array.of(0, walk.duration),
    values: Float32Array.from(values),
  });
  const tracks = [
    ...walk.tracks.filter(({ target, channel }) => target !== root && channel === "rotation"),
    track("rotation", ...yawRotation(radians), ...yawRotation(radians)),
    track("translation", 0, 0, 0, metres * Math.sin(radians), 0, metres * Math.cos(radians)),
  ];
  const turned = { ...rig.joints[root], bind: { ...rig.joints[root].bind, r: yawRotation((resting * Math.PI) / 180) } };
  return { ...rig, joints: rig.joints.with(root, turned), animations: [{ ...walk, tracks }] };
}

function facingsOf(rigs) {
  const clips = Object.fromEntries(rigs.map((_, at) => [`clip${at}`, { file: `${at}` }]));
  const { skeletons } = rigs.reduce((result, rig, at) => fitClipFile(result, { path: `${at}`, rig }, character), {
    clips,
  });
  return Object.values(skeletons).map(({ facing = "+z" }) => facing);
}

test("takes that each go their own way share one entry, which faces as their skeleton rests", () => {
  expect(facingsOf([take(-105, 4), take(15, 4), take(160, 4)])).toEqual(["+z"]);
});

test("so do takes that rest as they start", () => {
  expect(facingsOf([take(15, 4, 15), take(105, 4, 105), take(-165, 4, -165)])).toEqual(["+z"]);
});

test.each([0, 4])("a cycle that is turned a quarter, and covers %s m, gets an entry that turns it back", (metres) => {
  expect(facingsOf([take(0, metres), take(90, metres)])).toEqual(["+z", "+x"]);
});
