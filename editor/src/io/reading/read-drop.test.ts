import { fbxText } from "@animgraph/pipeline/fbx/testing/fbx-text.ts";
import { Cancelled } from "@animgraph/pipeline/files/describe-error.ts";
import { filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { PNG, slidingBone } from "@animgraph/pipeline/files/testing/files.ts";
import { readDrop } from "@animgraph/pipeline/import/read-drop.ts";
import { SourceReader } from "@animgraph/pipeline/import/read-sources.ts";
import { strToU8, zipSync } from "fflate";
import { beforeEach, expect, test } from "vitest";
import { loadingStore } from "../../state/page/loading.ts";
import { noticeStore } from "../../ui/notices.ts";
import { runJob } from "./job.ts";

const toSources = (files) => Object.entries(files).map(([path, bytes]) => ({ path, blob: new File([bytes], path) }));
const read = (files) => runJob("Reading", (job) => readDrop(toSources(files), new SourceReader(job)));
const notices = () => noticeStore.getState().notices.map(({ title, lines }) => [title, ...lines].join("\n"));
const graph = (rest) =>
  strToU8(JSON.stringify({ format: "animgraph", version: 1, root: { type: "blend-tree" }, ...rest }));
const { gltf } = slidingBone();

beforeEach(() => noticeStore.setState({ notices: [] }));

function sceneFolder(name, distance) {
  const images = [{ uri: "body/map.png" }, { uri: "hair/map.png" }];
  const model = slidingBone({ keys: [0, 1, 0, 0, 0, distance, 0, 0], buffer: "scene.bin", images });
  return {
    [`pack/${name}/scene.gltf`]: model.gltf,
    [`pack/${name}/scene.bin`]: model.bin,
    [`pack/${name}/Body/MAP.PNG`]: strToU8(`${name} body`),
    [`pack/${name}/hair/map.png`]: strToU8(`${name} hair`),
  };
}

test.each([
  ["folder", (files) => files],
  ["zip", (files) => ({ "Pack.ZIP": zipSync(files) })],
])("models in a %s get their own buffers and textures among namesakes", async (_, pack) => {
  const clutter = { "pack/manifest.json": strToU8("{}"), "pack/elf/._scene.gltf": PNG, "pack/.git/old.glb": PNG };
  const { models, project } = await read(pack({ ...sceneFolder("elf", 3), ...sceneFolder("orc", 5), ...clutter }));
  expect([project, notices()]).toEqual([undefined, []]);
  expect(models.map(({ path, character }) => [path, character.rig.animations[0].tracks[0].values[3]])).toEqual([
    ["elf/elf-scene.gltf", 3],
    ["orc/orc-scene.gltf", 5],
  ]);
  const files = filesOfModel(models[1].character, models[1].path);
  const texts = ["orc/body/map.png", "orc/hair/map.png"].map((path) => new TextDecoder().decode(files.get(path)));
  expect(texts).toEqual(["orc body", "orc hair"]);
});

test("a model without its buffer is named, never borrows another's, and the rest load", async () => {
  const { "pack/elf/scene.bin": _, ...files } = { ...sceneFolder("elf", 3), ...sceneFolder("orc", 5) };
  const { models } = await read({ ...files, "WAVE.VRMA": gltf, "cut.zip": PNG });
  expect(models.map(({ path }) => path)).toEqual(["pack/orc/scene.gltf", "WAVE.VRMA"]);
  expect(notices()).toEqual([
    expect.stringMatching(/^Could not open 2 files\ncut\.zip: It is not a zip.*\npack\/elf\/scene\.gltf: .*scene\.bin/),
  ]);
});

test("an FBX file becomes a .glb with the texture from a nearby folder, unless it has a glTF twin", async () => {
  const fbx = fbxText({ texture: "D:\\work\\skin.png" });
  const files = { "p/fbx/Hero.FBX": fbx, "p/maps/skin.png": PNG, "p/fbx/run.fbx": fbx, "p/gltf/run.gltf": gltf };
  const { models } = await read(files);
  expect(models.map(({ path }) => path)).toEqual(["fbx/Hero.glb", "gltf/run.gltf"]);
  expect(notices()).toEqual([expect.stringMatching(/run\.fbx\nrun\.gltf is used in its place/)]);
  expect(Buffer.from(models[0].character.bytes).includes(PNG)).toBe(true);
});

test("a folder with graphs opens as the project of the one that no other refers to", async () => {
  const legs = { type: "reference", attributes: { animGraph: "legs.animgraph.json" } };
  const { project, models } = await read({
    "game/package.json": strToU8("{}"),
    "game/anim/legs.animgraph.json": graph(),
    "game/anim/main.json": graph({ character: "../hero.glb", root: { type: "state-machine", nodes: { legs } } }),
    "game/hero.fbx": fbxText(),
  });
  expect([project.fileName, models]).toEqual(["main.json", []]);
  expect([...project.files.keys()]).toEqual(["../package.json", "legs.animgraph.json", "../hero.glb"]);
});

test("progress counts the models, and cancelling stops before the next", async () => {
  const seen = [];
  const unsubscribe = loadingStore.subscribe(({ job: running }) => {
    seen.push(running && `${running.label} ${running.done}/${running.total}`);
    if (running?.done === 1) running.cancel();
  });
  await expect(read({ "a.gltf": gltf, "b.gltf": PNG, "c.gltf": gltf })).rejects.toBeInstanceOf(Cancelled);
  unsubscribe();
  expect(seen).toEqual(["Reading 0/1", "Reading a.gltf 0/3", "Reading b.gltf 1/3", undefined]);
  expect(notices()).toEqual([]);
});

test("a drop with nothing to open says what would do", async () => {
  await expect(read({ "art/skin.png": PNG })).rejects.toThrow(/no graph and no model.*\.fbx/);
});
