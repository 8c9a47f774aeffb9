import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkStructure, jsonSchema } from "../../authoring.ts";
import { edited, goodDocument, mutatedDocuments } from "../testing/documents.ts";

const accepts = new Ajv({ strict: true }).compile(jsonSchema());

test("accepts a good document, with or without $schema", () => {
  expect(accepts(goodDocument())).toBe(true);
  expect(accepts(edited(["$schema"], "./animgraph.schema.json"))).toBe(true);
  expect(accepts(edited(["footLock"], { hip: "hips" }))).toBe(true);
});

test.each([
  [["root"], undefined],
  [["root"], { type: "bind-pose" }],
  [["version"], 2],
  [["paramters"], {}],
  [["footLock"], true],
  [["footLock"], { hips: "hips" }],
  [["parameters", "speed", "type"], "double"],
  [["masks", "upper", "spine"], 2],
  [["clips", "walk", "events", 0, "name"], undefined],
  [["root", "nodes", "a.b"], { type: "bind-pose" }],
  [["root", "nodes", "lean", "type"], "moton"],
  [["root", "nodes", "lean", "nodes"], { inner: { type: "bind-pose" } }],
  [["root", "nodes", "lean", "attributes", "loop"], "yes"],
  [["root", "nodes", "layer", "inputs", "pose1"], 1],
  [["root", "nodes", "layer", "inputs", "pose1"], "gait"],
])("rejects %j set to %j, as the runtime does", (path, value) => {
  expect(accepts(edited(path, value))).toBe(false);
  expect(checkStructure(edited(path, value))).not.toEqual([]);
});

test("never rejects what the runtime accepts", () => {
  fc.assert(
    fc.property(mutatedDocuments, (document) => accepts(document) || checkStructure(document).length > 0),
    { seed: 1, numRuns: 1500 },
  );
});
