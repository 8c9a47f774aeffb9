import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as built from "../runtime/dist/authoring.js";
import { documentFields, nodeFields } from "../runtime/dist/format/fields/document-fields.js";
import * as builtLoader from "../runtime/dist/load/index.js";
import { catalog } from "../runtime/dist/nodes/full-catalog.js";
import * as source from "../runtime/src/authoring.ts";
import { defaultsOf } from "../runtime/src/format/fields/fields.ts";
import * as sourceLoader from "../runtime/src/load/index.ts";

const samples = readdirSync("public/samples").filter((name) => name.endsWith(".animgraph.json"));

/** The data of every node and of the format. */
function described(copy, replacer?) {
  const nodes = [...copy.catalog.values()].map((node) => ({
    ...node,
    ports: node.ports({ attributes: defaultsOf(node.attributes), parameters: new Map() }),
  }));
  return JSON.parse(JSON.stringify([nodes, copy.documentFields, copy.nodeFields], replacer));
}

/** Leaves out what only tools read: of a field, a port or a node, never an id that happens to be called the same. */
function withoutToolParts(key, value) {
  const isDescription = typeof this.kind === "string" || typeof this.type === "string";
  if (!isDescription) return value;
  if (key === "options" && this.kind === "choice") return Object.keys(value);
  if (key === "help" && this.required) return value;
  if (key === "label" && ["record", "variant"].includes(this.kind)) return value;
  return ["help", "label", "unit", "step", "subtitle", "axes", "actions"].includes(key) ? undefined : value;
}

test("the built authoring entry has all of the help", () => {
  expect(described(built)).toEqual(described(source));
  expect(built.jsonSchema()).toEqual(source.jsonSchema());
  const document = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
  expect(built.writeDocument(document)).toBe(source.writeDocument(document));
});

test("a game's copy lacks only what tools read, and keeps that which messages quote", () => {
  const games = { catalog, documentFields, nodeFields };
  expect(described(games, withoutToolParts)).toEqual(described(source, withoutToolParts));
  expect([...catalog.values()].filter(({ help }) => help).map(({ type }) => type)).toEqual([]);
});

test("without labels, a game's messages name the key", async () => {
  const root = { type: "blend-tree", nodes: { walk: { type: "motion", attributes: { playSpeed: "fast" } } } };
  const document = JSON.stringify({ format: "animgraph", version: 1, root });
  const loading = builtLoader.loadGraph(document, { character: "public/samples/mannequin.glb" });
  await expect(loading).rejects.toThrow('"playSpeed" cannot be "fast". Use a number');
});

test.each(samples)("%s plays in the built package as it does in the source", async (name) => {
  const [ours, theirs] = await Promise.all(
    [sourceLoader, builtLoader].map(async ({ loadGraph }) => {
      const hero = (await loadGraph(`public/samples/${name}`)).graph.createInstance();
      for (let frame = 0; frame < 20; frame++) hero.update(1 / 30);
      return hero.modelMatrices();
    }),
  );
  expect(theirs).toEqual(ours);
});
