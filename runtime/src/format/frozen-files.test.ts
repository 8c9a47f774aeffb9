// If one of these fails, mend the code. See fixtures/README.md.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseDocument, writeDocument } from "../authoring.ts";
import { compareTest, readTest, writeTest } from "../debug/index.ts";
import { loadGraph } from "../load/index.ts";
import { vocabulary } from "./testing/vocabulary.ts";

const FOLDER = "fixtures/0.1.0";
const read = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");
const [graphText, recordingText] = [read("hero.animgraph.json"), read("hero.animgraph-test.json")];
const frozenTerms = Object.entries(JSON.parse(read("vocabulary.json")));

test("the graph, which has every type of node, is read and written back whole", () => {
  const typesIn = ({ type, nodes = {} }) => [type, ...Object.values(nodes).flatMap(typesIn)];
  const frozenTypes = frozenTerms.filter(([, { kind }]) => kind === "node").map(([type]) => type);
  const document = parseDocument(graphText);
  expect(new Set(typesIn(document.root))).toEqual(new Set(frozenTypes));
  expect(document).toEqual(JSON.parse(graphText));
  expect(JSON.parse(writeDocument(document))).toEqual(JSON.parse(graphText));
});

test("every key and port keeps its type and default, and takes all the values that it took", () => {
  const present = vocabulary();
  for (const [path, { min = -Infinity, max = Infinity, choices = [], ...fixed }] of frozenTerms) {
    const { min: least = -Infinity, max: most = Infinity, choices: offered = [], ...rest } = present[path] ?? {};
    expect(rest, path).toEqual(fixed);
    expect(least, path).toBeLessThanOrEqual(min);
    expect(most, path).toBeGreaterThanOrEqual(max);
    expect(offered, path).toEqual(expect.arrayContaining(choices));
  }
});

test("the recording is read and written back whole, and the graph plays as it did", async () => {
  const recording = readTest(recordingText);
  expect(JSON.parse(writeTest(recording))).toEqual(JSON.parse(recordingText));
  const { graph, warnings } = await loadGraph(`${FOLDER}/${recording.graph}`);
  expect(warnings).toEqual([]);
  expect(compareTest(recording, graph)).toBeUndefined();
});

test.each([
  ["graph", parseDocument, graphText],
  ["recording", readTest, recordingText],
])("a newer %s is refused by its version, whatever else it holds", (_, open, text) => {
  const newer = JSON.stringify({ format: JSON.parse(text).format, version: 99, novelty: true });
  const diagnostics = [
    expect.objectContaining({ code: "newer-version", message: expect.stringMatching(/version 99.*Update/) }),
  ];
  expect(() => open(newer)).toThrow(expect.objectContaining({ diagnostics }));
});
