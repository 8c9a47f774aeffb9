import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { readModel } from "../import/read-model.ts";
import { chooseCharacter } from "./choose-character.ts";
import { isSameCharacter, isSameClipFile } from "./re-export.ts";

const bytesOf = (path) => readFileSync(`../shared/samples/${path}`);

async function read(path, bytes = bytesOf(path)) {
  const { character } = await readModel({ path, blob: new Blob([bytes]) }, []);
  return { path, rig: character.rig };
}

const BODIES = [
  ..."fox-dog fox-animations sketchfab-fox human-sintel m2m-sample-rig lumberjack mannequiny-0.3.0 gdbot godot-robot spider-animations"
    .split(" ")
    .map((name) => `strangers/${name}.glb`),
  "characters/kaykit-knight/Knight.glb",
  "characters/fox/Fox.glb",
];
const MOCAP = [
  ...["Run1", "Jog1", "Walk2"].map((name) => `mocap/locomotion/${name}.fbx`),
  ...["A7_Crouch", "A1_Stand", "B25_CrouchToWalk"].map((name) => `mocap/get-up/Male1_${name}.bvh`),
];

test.each([
  ["character", BODIES, isSameCharacter],
  ["clip file", MOCAP, isSameClipFile],
])("a %s is taken for a new export of itself alone", async (_, paths, isSame) => {
  const files = await Promise.all(paths.map((path) => read(path)));
  const same = files.flatMap((a) => files.filter((b) => isSame(a.rig, b.rig)).map((b) => [a.path, b.path]));
  expect(same).toEqual(paths.map((path) => [path, path]));
});

test.each(["strangers/fox-animations.glb", "strangers/godot-robot.glb", "characters/kaykit-knight/Knight.glb"])(
  "%s is still itself with a joint more, an animation less and the others slower",
  async (path) => {
    const io = new NodeIO();
    const model = await io.readBinary(bytesOf(path));
    const root = model.getRoot();
    const [skin] = root.listSkins();
    skin.listJoints()[3].addChild(model.createNode("socket"));
    root.listAnimations()[0].dispose();
    const samplers = root.listAnimations().flatMap((animation) => animation.listSamplers());
    for (const times of new Set(samplers.map((sampler) => sampler.getInput())))
      times.setArray(times.getArray().map((time) => time * 1.25));
    const [former, next] = [await read(path), await read(path, await io.writeBinary(model))];
    expect([isSameCharacter(former.rig, next.rig), isSameClipFile(former.rig, next.rig)]).toEqual([true, true]);
  },
);

test.each([
  ["sketchfab-fox", "fox-animations"],
  ["lumberjack", "mannequiny-0.3.0"],
  ["rigify-skeleton", "mannequiny-0.3.0"],
])("%s is the body when it comes with the clips of %s", async (...names) => {
  const [body, library] = await Promise.all(names.map((name) => read(`strangers/${name}.glb`)));
  expect(chooseCharacter([library, body], undefined).path).toBe(body.path);
});
