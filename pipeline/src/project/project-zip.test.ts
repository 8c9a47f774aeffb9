import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { NodeIO } from "@gltf-transform/core";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { filesOfModel } from "../files/model-file.ts";
import { zipClaiming } from "../files/testing/files.ts";
import { unzipFiles } from "../files/zip.ts";
import { projectAmong, zipProject } from "./project-zip.ts";

const sample = JSON.parse(readFileSync("public/samples/locomotion.animgraph.json", "utf8"));

async function topSpeedOf(entries, script) {
  // Inside the repository, where the script's imports resolve.
  mkdirSync("test-results", { recursive: true });
  const folder = mkdtempSync(resolve("test-results/zip-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, contents] of entries) {
    mkdirSync(dirname(resolve(folder, path)), { recursive: true });
    writeFileSync(resolve(folder, path), contents);
  }
  const { load } = await import(pathToFileURL(resolve(folder, script)).href);
  const hero = (await load()).graph.createInstance();
  hero.set("speed", 4);
  for (let frame = 0; frame < 300; frame++) hero.update(1 / 60);
  return hero.rootMotion.t[2] * 60;
}

test("the zip's script loads the graph and its reference from the unpacked folder, whatever the names", async () => {
  const io = new NodeIO();
  const { json, resources } = await io.writeJSON(await io.read("public/samples/mannequin.glb"));
  json.buffers[0].uri = "data/my%20body.bin";
  const character = "../a `b` ${c} #1/hero.gltf";
  const bytes = new TextEncoder().encode(JSON.stringify(json));
  const model = {
    fileName: "hero.gltf",
    bytes,
    resources: new Map([["data/my body.bin", Object.values(resources)[0]]]),
  };
  const files = filesOfModel(model, character);
  files.set("parts/legs #1.animgraph.json", new TextEncoder().encode(JSON.stringify(sample)));
  const legs = { type: "reference", attributes: { animGraph: "parts/legs #1.animgraph.json" } };
  const document = { ...sample, character, root: { type: "state-machine", entry: "legs", nodes: { legs } } };
  const zip = await zipProject({ fileName: "hero.animgraph.json", document, files });
  const entries = unzipFiles(new Uint8Array(await zip.arrayBuffer()));
  expect([...projectAmong(entries).files.keys()]).toEqual([
    character,
    "../a `b` ${c} #1/data/my body.bin",
    legs.attributes.animGraph,
  ]);
  expect(await topSpeedOf(entries, "graph/hero.load.js")).toBeCloseTo(4, 1);
});

test.each([undefined, "C:\\art\\hero.glb"])(
  "the script finds the zip's model when the character is %j",
  async (character) => {
    const files = new Map([["art/hero.glb", readFileSync("public/samples/mannequin.glb")]]);
    const project = {
      fileName: "hero.animgraph.json",
      document: { ...sample, character },
      files,
      standIn: "art/hero.glb",
    };
    const entries = unzipFiles(new Uint8Array(await (await zipProject(project)).arrayBuffer()));
    expect(await topSpeedOf(entries, "hero.load.js")).toBeCloseTo(4, 1);
  },
);

test("a graph that names no character opens from its zip on the model that it played on", async () => {
  const files = new Map(["former.glb", "hero.glb"].map((path) => [path, new Uint8Array(4)]));
  const document = { ...sample, character: undefined };
  const zip = await zipProject({ fileName: "hero.animgraph.json", document, files, standIn: "hero.glb" });
  expect(projectAmong(unzipFiles(new Uint8Array(await zip.arrayBuffer())))).toMatchObject({
    standIn: "hero.glb",
    files: new Map([["hero.glb", new Uint8Array(4)]]),
  });
});

test("a zip holds the files that the graph, its references and its models name, and no others", async () => {
  const text = (value) => new TextEncoder().encode(JSON.stringify(value));
  const part = { ...sample, character: "other.glb", clips: { Wave: { file: "../clips/wave.gltf" } } };
  const files = new Map([
    ...["hero.glb", "former.glb", "parts/other.glb", "clips/wave.bin", "clips/old.bin"].map((path) => [path, text(0)]),
    ["clips/wave.gltf", text({ asset: { version: "2.0" }, buffers: [{ uri: "wave.bin" }] })],
    ["parts/arms.animgraph.json", text(part)],
    ["parts/unused.animgraph.json", text(sample)],
  ]);
  const arms = { type: "reference", attributes: { animGraph: "parts/arms.animgraph.json" } };
  const document = { ...sample, character: "hero.glb", root: { type: "state-machine", nodes: { arms } } };
  const zip = await zipProject({ fileName: "hero.animgraph.json", document, files });
  expect([...unzipFiles(new Uint8Array(await zip.arrayBuffer())).keys()].sort()).toEqual([
    "clips/wave.bin",
    "clips/wave.gltf",
    "hero.animgraph.json",
    "hero.glb",
    "hero.load.js",
    "parts/arms.animgraph.json",
  ]);
});

test.each(["utf8", "latin1"])("a name in %s is read from a zip that does not say its encoding", (encoding) => {
  const name = Buffer.from("Übung.glb", encoding);
  const blank = "x".repeat(name.length);
  const zip = Buffer.from(zipSync({ [blank]: new Uint8Array(4) }));
  for (const at of [zip.indexOf(blank), zip.lastIndexOf(blank)]) zip.set(name, at);
  expect([...unzipFiles(zip).keys()]).toEqual(["Übung.glb"]);
});

test.each([
  [["a.json"], 21, /a\.json takes 21 MB.*limit of 20 MB/],
  [["a.glb"], 513, /a\.glb takes 513 MB.*limit of 512 MB/],
  [["a.glb", "b.glb", "c.glb"], 400, /1,200 MB.*limit of 1,024 MB/],
])("a zip of %j at %d MB each is refused from its directory", (names, megabytes, message) => {
  expect(() => unzipFiles(zipClaiming(names, megabytes))).toThrow(message);
});

test("a zip that is cut short says so", () => {
  expect(() => unzipFiles(zipClaiming(["a.json"], 0).subarray(0, 60))).toThrow(/cut short/);
});

test("a folder with a graph and its packed copy opens the graph", () => {
  const saved = (more) => new TextEncoder().encode(JSON.stringify({ format: "animgraph", version: 1, ...more }));
  const entries = new Map([
    ["dist/hero.animgraph.json", saved({ packedClips: "hero.clips" })],
    ["src/hero.animgraph.json", saved({ character: "hero.glb" })],
  ]);
  expect(projectAmong(entries).document.character).toBe("hero.glb");
});
