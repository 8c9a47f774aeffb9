import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { glb, gltf, graph, project } from "./testing/run.ts";

const faster = graph((_nodes, document) => (document.clips.Slide.trim = { end: 0.5 }));
const kinds = (names) => names.map((name) => name.replace(/-[\da-f]{8}\./, "-HASH.")).sort();

test("a packed graph plays with nothing but its own folder, and its character is plain glTF", async () => {
  const laidOut = graph((_nodes, document) => (document.layout = { nodes: {} }));
  const { run, path, read } = project({ "g.json": laidOut });
  const { status, stdout, stderr } = run("pack g.json --out game");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/^Packed 1 clip into .*\nRaw: .*\nGzipped: .*\nWorst error: .* mm, in "Slide" \(1 mm is/);
  expect(kinds(readdirSync(path("game")))).toEqual(["g-HASH.clips", "g.json", "hero-HASH.glb"]);
  const { character, layout } = JSON.parse(read("game/g.json"));
  expect(layout).toBeUndefined();
  const model = (await new NodeIO().read(path(`game/${character}`))).getRoot();
  expect(model.listNodes().map((node) => node.getName())).toEqual(["lamp", "hips"]);
  expect(model.listAnimations()).toEqual([]);

  writeFileSync(path("hero.glb"), "gone");
  const { joints, events } = JSON.parse(run("eval game/g.json --dt 0.25").stdout);
  expect(Math.abs(joints.find(({ name }) => name === "hips").t[0] - 0.5)).toBeLessThan(0.001);
  expect(events.map(({ name }) => name)).toEqual(["step"]);
});

test("a .gltf and its buffer become one file", () => {
  const { run, path } = project({
    "g.json": graph((_nodes, document) => (document.character = "hero.gltf")),
    "hero.gltf": JSON.stringify(gltf.json),
    ...gltf.resources,
  });
  expect(run("pack g.json --out game").status).toBe(0);
  expect(kinds(readdirSync(path("game")))).toEqual(["g-HASH.clips", "g.json", "hero-HASH.glb"]);
});

test("packing again removes the earlier files, but for those that another graph needs", () => {
  const { run, path, read } = project({ "other.json": graph(), "game/notes.txt": "mine" });
  for (const name of ["g.json", "other.json"]) run(`pack ${name} --out game`);
  const before = JSON.parse(read("game/g.json"));
  writeFileSync(path("g.json"), faster);
  expect(run("pack g.json --out game").status).toBe(0);
  expect(existsSync(path(`game/${before.packedClips}`))).toBe(false);
  expect(kinds(readdirSync(path("game")))).toEqual([
    "g-HASH.clips",
    "g.json",
    "hero-HASH.glb",
    "notes.txt",
    "other-HASH.clips",
    "other.json",
  ]);
});

test("it never writes over its source, and over another graph only with --force", () => {
  const { run, path, read } = project({ "game/g.json": faster });
  expect(run("pack g.json --out . --force").status).toBe(1);
  expect(run("pack g.json --out game")).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect([read("g.json"), read("game/g.json"), readdirSync(path("game"))]).toEqual([graph(), faster, ["g.json"]]);
  expect(run("pack g.json --out game --force").status).toBe(0);
});

test("a packed graph that someone has edited is replaced only with --force", () => {
  const { run, path, read } = project();
  run("pack g.json --out game");
  const edited = read("game/g.json").replace('"default":1', '"default":2');
  writeFileSync(path("game/g.json"), edited);
  expect(run("pack g.json --out game")).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(read("game/g.json")).toBe(edited);
  expect(run("pack g.json --out game --force").status).toBe(0);
  expect(JSON.parse(read("game/g.json")).parameters.speed.default).toBe(1);
});

test.each([
  ["--error 0", 2, "from 0.01 to 100"],
  ["--error fine", 2, "from 0.01 to 100"],
  ["--out game.json", 2, "Name a folder"],
])("%s is refused", (words, status, message) => {
  expect(project().run(`pack g.json --out game ${words}`)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});

test("a graph with an error, a cut model and a packed graph are named, and nothing is written", () => {
  const { run, path } = project({
    "wrong.json": graph((nodes) => (nodes.slide.attributes.clips[0].clip = "Slid")),
    "cut.json": graph((_nodes, document) => (document.character = "cut.glb")),
    "cut.glb": glb.subarray(0, 100),
  });
  run("pack g.json --out game");
  for (const [name, cause] of [
    ["wrong.json", '"Slid"'],
    ["cut.json", "cut.glb"],
    ["game/g.json", "packed already"],
  ])
    expect(run(`pack ${name} --out again`)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(existsSync(path("again"))).toBe(false);
});

const samples = readdirSync("public/samples").filter((name) => name.endsWith(".animgraph-test.json"));

test.each(samples)("%s passes when packed, within 1 mm", (name) => {
  const recording = JSON.parse(readFileSync(`public/samples/${name}`, "utf8"));
  // 1 mm at 3 cm from a joint is 1.9 degrees.
  const tolerances = { ...recording.tolerances, position: 0.001, travel: 0.001, angle: 1.9 };
  const { run } = project({ [name]: JSON.stringify({ ...recording, tolerances }) });
  expect(run(`pack ${resolve("public/samples", recording.graph)} --out .`).status).toBe(0);
  expect(run(`test ${name}`)).toMatchObject({ status: 0, stderr: "" });
});
