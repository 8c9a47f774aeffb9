import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { loadGraph } from "@animgraph/runtime/load";
import { validateBytes } from "gltf-validator";
import { expect, test } from "vitest";
import { largestError, playingAll } from "../../bench/packing/graphs.ts";
import { project } from "./testing/run.ts";

const shared = (path) => resolve("../shared/samples", path);

const errorsIn = async (bytes) =>
  (await validateBytes(new Uint8Array(bytes), { maxIssues: 0 })).issues.messages
    .filter(({ severity }) => severity === 0)
    .map(({ code }) => code);

test.each([
  "characters/cesium-man/cesium_man.gltf",
  "characters/quaternius-mech-draco/Mech_RaeTheRedPanda-transformed.glb",
  "characters/robot-expressive/RobotExpressive.glb",
  "strangers/cartoon-chicken.glb",
  "strangers/gdbot.glb",
  "strangers/phoenix.glb",
  "strangers/sketchfab-fox.glb",
  "strangers/snake-animations.glb",
])("%s keeps its rig and all its clips within 1 mm, and is no less valid", async (model) => {
  const { run, path, read } = project();
  run(`init ${shared(model)} --out guessed.json`);
  const { character, scale } = JSON.parse(read("guessed.json"));
  const { rig } = (await loadGraph(path("guessed.json"))).graph;
  writeFileSync(path("all.json"), JSON.stringify(playingAll(rig, { character, scale })));
  expect(run("pack all.json --out game").status).toBe(0);

  const [exact, packed] = [await loadGraph(path("all.json")), await loadGraph(path("game/all.json"))];
  // As text, since JSON has no negative zero.
  expect(JSON.stringify(packed.graph.rig.joints)).toBe(JSON.stringify(rig.joints));
  expect(largestError(exact.graph, packed.graph)).toBeLessThanOrEqual(1);
  const known = await errorsIn(readFileSync(shared(model)));
  expect((await errorsIn(packed.character.bytes)).filter((code) => !known.includes(code))).toEqual([]);
});

test.each(["characters/vrm/Crimsom.vrm", "characters/valid-avatar-meshopt/AIAN_F_1_Casual.glb"])(
  "%s keeps its extensions, and plays borrowed clips",
  async (model) => {
    const { run, path } = project();
    run(`init ${shared(model)} ${resolve("public/samples/mannequin.glb")} --out hero.json`);
    expect(run("pack hero.json --out game").status).toBe(0);
    const [exact, packed] = [await loadGraph(path("hero.json")), await loadGraph(path("game/hero.json"))];
    const [before, after] = [exact, packed].map(({ character }) => {
      const bytes = Buffer.from(character.bytes);
      const { extensions, extensionsRequired, nodes, materials } = JSON.parse(
        bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString(),
      );
      return { extensions, extensionsRequired, nodes, materials };
    });
    expect(after).toEqual(before);
    const [a, b] = [exact, packed].map(({ graph }) => {
      const hero = graph.createInstance();
      hero.update(0.5);
      return hero.modelMatrices();
    });
    const gaps = a.map((value, at) => Math.abs(value - b[at])).filter((_, at) => at % 16 >= 12);
    expect(Math.max(...gaps)).toBeLessThan(0.001);
  },
);

test("the knight with 15 clips, 5 of them borrowed, is at most 0.35 MB gzipped", () => {
  const { run, path, read } = project();
  const models = ["kaykit-knight/Knight.glb", "quaternius-ual/AnimationLibrary_Godot_Standard.gltf"];
  run(`init ${models.map((each) => shared(`characters/${each}`)).join(" ")} --out knight.json`);
  const settings = JSON.parse(read("knight.json"));
  const borrowed = Object.keys(settings.clips).filter((id) => settings.clips[id].file && id.endsWith("_Loop"));
  const own = "Idle Walking_A Running_A Jump_Start Jump_Idle Jump_Land 1H_Melee_Attack_Chop Block Hit_A Death_A".split(
    " ",
  );
  const { root } = playingAll({ animations: [...own, ...borrowed.slice(0, 5)].map((name) => ({ name })) });
  writeFileSync(path("knight.json"), JSON.stringify({ ...settings, root }));
  const { stdout } = run("pack knight.json --out game");
  expect(stdout).toContain("Packed 15 clips");
  const sizes = readdirSync(path("game")).map((name) => gzipSync(readFileSync(path(`game/${name}`))).length);
  expect(sizes.reduce((sum, each) => sum + each)).toBeLessThanOrEqual(350_000);
});
