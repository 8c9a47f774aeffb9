import fc from "fast-check";
import { expect, test } from "vitest";
import { compileTolerant, writeDocument } from "../../authoring.ts";
import { edited, goodDocument, mutatedDocuments, rig, setAt } from "../testing/documents.ts";

const runs = { seed: 1, numRuns: 500 };
const rewritten = (document) => JSON.parse(writeDocument(document));

function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, reversed(item)]),
  );
}

test("a good document comes back whole, with its header first", () => {
  expect(rewritten(goodDocument())).toEqual(goodDocument());
  expect(writeDocument(reversed(goodDocument()))).toMatch(
    /^\{\n {2}"format": "animgraph",\n {2}"version": 1,\n.*\}\n$/s,
  );
});

test.each([
  [["character"], ""],
  [["parameters", "go", "default"], false],
  [
    ["parameters", "aim", "default"],
    [0, 0],
  ],
  [["clips", "lean", "events"], []],
  [["root", "nodes", "lean", "disabled"], false],
  [["root", "nodes", "lean", "attributes", "loop"], true],
  [["root", "nodes", "params", "inputs"], {}],
])("the default at %j is left out", (path, value) => {
  expect(writeDocument(edited(path, value))).toBe(writeDocument(goodDocument()));
});

test.each([
  [["__proto__"], { a: 1 }],
  [["scale"], Infinity],
  [["scale"], -Infinity],
  [["parameters", "speed", "default"], {}],
  [["parameters", "speed", "type"], { toString: 1 }],
  [["root", "nodes", "lean", "type"], "moton"],
  [["root", "nodes", "lean", "attributes", "lop"], true],
  [["root", "nodes", "lean", "inputs"], "none"],
  [["root", "nodes", "12"], null],
])("the mistake at %j is kept", (path, value) => {
  expect(rewritten(edited(path, value))).toEqual(edited(path, value));
});

test("writing ignores the order of keys, changes nothing the second time, and leaves its input alone", () => {
  fc.assert(
    fc.property(mutatedDocuments, (document) => {
      const before = JSON.stringify(document);
      const text = writeDocument(document);
      expect(JSON.stringify(document)).toBe(before);
      expect(writeDocument(reversed(document))).toBe(text);
      expect(writeDocument(JSON.parse(text))).toBe(text);
    }),
    runs,
  );
});

test("a written document has the same errors and the same pose", () => {
  const meaning = (document) => {
    const { graph, diagnostics } = compileTolerant(document, rig);
    const instance = graph.createInstance();
    instance.update(0.3);
    const problems = diagnostics.map(({ code, path }) => JSON.stringify([code, path])).sort();
    return { problems, pose: Array.from(instance.modelMatrices(), (value) => value + 0) };
  };
  fc.assert(
    fc.property(mutatedDocuments, (document) => {
      expect(meaning(rewritten(document))).toEqual(meaning(document));
    }),
    runs,
  );
});

test("any layout comes back as it was", () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      const layout = JSON.parse(`{"kept":${json}}`);
      expect(rewritten(edited(["layout"], layout)).layout).toEqual(layout);
    }),
    runs,
  );
});

test.each([
  ["nothing", {}, "abc"],
  ["a state", { a: ["c", 1] }, "bac"],
  ["one state, by rank", { a: ["c", 2], b: ["c", 1] }, "bac"],
  ["an anchored state", { c: ["b", 1], b: ["a", 1] }, "cba"],
  ["Any State", { a: [".any", 1] }, "bca"],
  ["a state that is gone", { a: ["d", 1] }, "abc"],
  ["each other", { b: ["c", 1], c: ["b", 1] }, "bca"],
])("states that are anchored to %s are all written, in that order", (_, anchors, order) => {
  const each = (make) => Object.fromEntries(["c", "a", "b"].map((name) => [name, make(name)]));
  const root = { type: "state-machine", nodes: each(() => ({ type: "hub" })) };
  const layout = { positions: each((name) => [0, 0, ...(anchors[name] ?? [])]) };
  const written = rewritten({ format: "animgraph", version: 1, root, layout });
  expect(Object.keys(written.root.nodes).join("")).toBe(order);
  expect(written).toMatchObject({ root, layout });
});

test("changing one number changes one line", () => {
  const paths = fc.constantFrom(
    ["scale"],
    ["layout", "gait", 0],
    ["parameters", "speed", "max"],
    ["root", "nodes", "layer", "inputs", "weight"],
    ["root", "nodes", "gait", "attributes", "clips", 1, "position"],
  );
  const before = writeDocument(goodDocument()).split("\n");
  fc.assert(
    fc.property(paths, fc.double({ min: 11, max: 99, noNaN: true }), (path, value) => {
      const after = writeDocument(setAt(goodDocument(), path, value)).split("\n");
      expect(after.filter((line, index) => line !== before[index])).toHaveLength(1);
    }),
    runs,
  );
});
