import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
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
