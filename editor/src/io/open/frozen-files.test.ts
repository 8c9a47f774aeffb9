// If one of these fails, fix the code. See fixtures/README.md.
import { readFileSync } from "node:fs";
import { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { cutOffMoments } from "@animgraph/pipeline/document/edits/clips/clip-trim.ts";
import { bindingsOf } from "@animgraph/pipeline/document/layout/bindings.ts";
import { showsGizmo } from "@animgraph/pipeline/document/layout/gizmos.ts";
import { groundOf } from "@animgraph/pipeline/document/layout/ground.ts";
import { parameterGroups } from "@animgraph/pipeline/document/parameters.ts";
import { unzipFiles } from "@animgraph/pipeline/files/zip.ts";
import { storedRemarks } from "@animgraph/pipeline/o3de/stored-remarks.ts";
import { projectAmong } from "@animgraph/pipeline/project/project-zip.ts";
import { parseDocument } from "@animgraph/runtime/authoring";
import { compareTest, readTest } from "@animgraph/runtime/debug";
import { strToU8 } from "fflate";
import { expect, test } from "vitest";
import { load } from "../../../../fixtures/0.1.0/hero.load.js";

const read = (name) => readFileSync(`fixtures/0.1.0/${name}`);
const bytesOf = (name) => Uint8Array.from(read(name));
const graph = JSON.parse(String(read("hero.animgraph.json")));

test("the editor gives the graph back whole, and understands all of its layout", () => {
  const model = fromDocument(parseDocument(read("hero.animgraph.json")));
  const { layout } = graph;
  expect(toDocument(model)).toEqual(graph);
  expect([...model.notes.values()]).toMatchObject([
    { kind: "group", text: "Gaits", color: "teal", x: -40, y: -60, width: 320, height: 240 },
    { kind: "comment", text: "<b>Text</b> stays text: 走る", color: "yellow" },
  ]);
  expect(parameterGroups(model)).toEqual([
    ["", "speed move jump airborne armed hit mirrored mood stance tint weights".split(" ")],
    ["Aim", ["grip", "target"]],
  ]);
  for (const name of ["jump", "speed", "move"]) expect(bindingsOf(model, name)).toEqual(layout.bindings[name]);
  expect([groundOf(model), showsGizmo(model, "target")]).toEqual(["stairs", true]);
  expect(storedRemarks(model)).toEqual(layout.importRemarks);
  expect(cutOffMoments(model, "Sidestep")).toEqual([{ name: "late", time: 0.95 }]);
});

test("the zip opens as the graph and its files, and its script loads a graph that plays its recording", async () => {
  const entries = unzipFiles(bytesOf("hero.zip"));
  const paths = ["models/hero.glb", "models/giant.glb", "parts/wave.animgraph.json"];
  const files = new Map(paths.map((path) => [path, bytesOf(path)]));
  expect(projectAmong(entries)).toEqual({ fileName: "hero.animgraph.json", document: graph, files });
  expect(entries.get("hero.load.js")).toEqual(bytesOf("hero.load.js"));
  // The first difference is a corrected one: the upper arm now rolls, so that the elbow stays a hinge.
  const difference = compareTest(readTest(read("hero.animgraph-test.json")), (await load()).graph);
  expect(difference).toMatchObject({ frame: 1, what: "centre" });
});

test("a zip of a newer graph is refused by its version, and not opened as the graph that it refers to", () => {
  const entries = unzipFiles(bytesOf("hero.zip"));
  entries.set("hero.animgraph.json", strToU8(JSON.stringify({ ...graph, version: 99 })));
  expect(() => projectAmong(entries)).toThrow(/version 99.*Update/);
});
