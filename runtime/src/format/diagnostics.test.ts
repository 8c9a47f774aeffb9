import fc from "fast-check";
import { expect, test } from "vitest";
import { checkStructure, compileTolerant } from "../authoring.ts";
import { AnimGraphError, compile, describeDiagnostic } from "../index.ts";
import { poseFaults } from "../testing/pose-faults.ts";
import { edited, goodDocument, mutatedDocuments, rig, setAt } from "./testing/documents.ts";

const problemsOf = (document) => compileTolerant(document, rig).diagnostics;
const inTree = (path) => ["root", "nodes", ...path.split(" ").map((key) => (/^\d+$/.test(key) ? Number(key) : key))];

test("a good document has no diagnostics", () => expect(problemsOf(goodDocument())).toEqual([]));

test.each([
  ["unknown-key", ["paramters"], {}, "parameters"],
  ["unknown-key", inTree("lean attributes playspeed"), 1, "playSpeed"],
  ["unknown-type", inTree("layer type"), "Blend Two Aditive", "blend-two-additive"],
  ["unknown-node", inTree("layer inputs pose1"), "gate.pose", "gait"],
  ["unknown-port", inTree("gait inputs lerp"), "params.sped", "speed"],
  ["unknown-port", inTree("layer inputs wieght"), 1, "weight"],
  ["unknown-clip", inTree("gait attributes clips 1 clip"), "run", "Run"],
  ["unknown-clip", ["clips", "walk", "animation"], "Walk", "Walk_Loop"],
  ["unknown-joint", ["masks", "upper", "spin"], 1, "spine"],
  ["unknown-joint", ["rootMotion", "joint"], "Hips", "hips"],
  ["unknown-mask", inTree("layer attributes mask"), "uper", "upper"],
  ["invalid-value", inTree("layer attributes extractionMode"), "sorce", "source"],
])("%s at %j offers the nearest name", (code, path, value, suggestion) => {
  const message = expect.stringContaining(`Did you mean "${suggestion}"?`);
  expect(problemsOf(edited(path, value))).toContainEqual({ severity: "error", code, path, message, suggestion });
});

test.each([
  ["not-a-graph", ["format"], "gltf", /"format": "animgraph".*Correct it/],
  ["newer-version", ["version"], 2, /version 2.*up to version 1. Update/],
  ["invalid-value", ["version"], "1", /Use a whole number/],
  ["invalid-value", ["masks", "upper", "spine"], 2, /Use a number from 0 to 1/],
  ["invalid-value", ["parameters", "aim", "default"], [1], /Use a list of 2/],
  ["invalid-value", inTree("layer inputs pose1"), "gait", /Write "gait.pose"/],
  ["invalid-name", ["root", "nodes", "a.b"], { type: "bind-pose" }, /Rename it/],
  ["wire-type", inTree("layer inputs weight"), "gait.pose", /takes a float.*gives a pose. Wire a float/],
  ["wire-type", inTree("layer inputs pose1"), 1, /Use a wire/],
  ["cycle", inTree("layer inputs pose1"), "layer.pose", /"layer" → "layer". Remove one/],
  ["final-output", inTree("second"), { type: "final-output" }, /Remove one/],
  ["unknown-clip", ["clips", "walk", "animation"], 2, /index from 0 to 1/],
  ["missing-file", ["clips", "walk", "file"], "moves.glb", /"moves.glb".*Add the file/],
])("%s at %j gives the fix", (code, path, value, fix) => {
  expect(problemsOf(edited(path, value))).toEqual([
    { severity: "error", code, path, message: expect.stringMatching(fix) },
  ]);
});

test.each([
  ["missing-key", ["root"], undefined, []],
  ["missing-key", inTree("lean type"), undefined, inTree("lean")],
  ["final-output", inTree("output"), undefined, ["root"]],
  ["misplaced-node", ["root"], { type: "bind-pose" }, ["root", "type"]],
])("%s for an edit at %j is placed on its owner", (code, path, value, place) => {
  expect(problemsOf(edited(path, value))).toMatchObject([{ severity: "error", code, path: place }]);
});

test.each([
  ["unwired-input", inTree("output inputs"), {}],
  ["no-clips", inTree("lean attributes clips"), []],
  ["same-position", inTree("gait attributes clips 1 position"), 1],
  ["event-outside-clip", ["clips", "walk", "events", 0, "end"], 9],
])("%s is a warning, and the graph compiles", (code, path, value) => {
  expect(problemsOf(edited(path, value))).toMatchObject([{ severity: "warning", code }]);
  expect(() => compile(edited(path, value), rig)).not.toThrow();
});

test("compile throws every problem at once, also of a node that is not wired in", () => {
  const document = edited(["scale"], "big");
  setAt(document, inTree("layer inputs weight"), "gait.pose");
  setAt(document, ["root", "nodes", "Spare Motion"], { type: "motion", attributes: { clips: [{ clip: "Rnu" }] } });
  const problems = problemsOf(document);
  expect(problems.map((each) => describeDiagnostic(each).split(":")[0]).sort()).toEqual([
    "root.nodes.layer.inputs.weight",
    'root.nodes["Spare Motion"].attributes.clips[0].clip',
    "scale",
  ]);
  expect(() => compile(document, rig)).toThrow(new AnimGraphError(problems));
});

test.each(["__proto__", "constructor", "toString", "12"])("%s is an ordinary name", (name) => {
  const original = JSON.stringify(goodDocument());
  const renamed = original.replace(/"(gait|walk|upper|speed(?=":\{))|(?<=params\.)speed/g, (found) =>
    found[0] === '"' ? `"${name}` : name,
  );
  const [expected, actual] = [original, renamed].map((text) => compile(JSON.parse(text), rig).createInstance());
  expected.set("speed", 2);
  actual.set(name, 2);
  for (const instance of [expected, actual]) instance.update(0.4);
  expect(actual.localPose()).toEqual(expected.localPose());

  for (const [code, path, value] of [
    ["unknown-key", [name], 1],
    ["unknown-type", inTree("lean type"), name],
    ["unknown-node", inTree("layer inputs pose1"), `${name}.pose`],
    ["unknown-port", inTree("gait inputs lerp"), `params.${name}`],
    ["unknown-clip", inTree("lean attributes clips 0 clip"), name],
    ["unknown-mask", inTree("layer attributes mask"), name],
    ["missing-file", ["clips", "walk", "file"], name],
  ]) {
    expect(problemsOf(edited(path, value))).toMatchObject([{ code }]);
  }
});

test("10,000 nodes in one chain pass, and one more is refused", () => {
  const chain = (count) => {
    const nodes = { output: { type: "final-output" }, n1: { type: "float-constant" } };
    for (let at = 2; at < count; at++)
      nodes[`n${at}`] = { type: "smoothing", inputs: { dest: at > 2 ? `n${at - 1}.result` : "n1.output" } };
    return edited(["root", "nodes"], nodes);
  };
  expect(checkStructure(chain(10_000))).toEqual([]);
  expect(problemsOf(chain(10_001))).toMatchObject([
    { code: "limit-exceeded", message: expect.stringContaining("10,000") },
  ]);
});

test("32 levels pass, and one more is refused", () => {
  const output = { type: "final-output", inputs: { pose: "inner.pose" } };
  const nest = (levels) =>
    levels === 0 ? { type: "bind-pose" } : { type: "blend-tree", nodes: { inner: nest(levels - 1), output } };
  expect(problemsOf(edited(["root"], nest(32)))).toEqual([]);
  expect(problemsOf(edited(["root"], nest(33)))).toMatchObject([
    { code: "limit-exceeded", message: expect.stringContaining("32 levels") },
  ]);
});

test("a tolerant compile of any damaged document plays a finite pose", () => {
  fc.assert(
    fc.property(mutatedDocuments, (document) => {
      const { graph, diagnostics } = compileTolerant(document, rig);
      expect(diagnostics.filter(({ code }) => code === "node-failed")).toEqual([]);
      const instance = graph.createInstance();
      for (const dt of [0, 0.35, 7]) {
        instance.update(dt);
        const { t, r } = instance.rootMotion;
        expect(poseFaults(instance)).toEqual([]);
        expect([...t, ...r].every(Number.isFinite)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
