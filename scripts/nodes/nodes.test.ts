import { readFileSync } from "node:fs";
import { catalog } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { writePage } from "./write-page.ts";
import { writeTypes } from "./write-types.ts";

const page = readFileSync("docs/nodes.md", "utf8");

test("the node reference is current", () => {
  expect(page, "Run `npm run docs:nodes`.").toBe(writePage([...catalog.values()]));
});

test("the node reference has every node and attribute, and the ports that a choice brings", () => {
  const sections = new Map(page.split("\n### ").map((section) => [section.split("\n")[0], section]));
  for (const { name, attributes } of catalog.values())
    for (const id of ["", ...Object.keys(attributes)]) expect(sections.get(name)).toContain(`\`${id}`);
  expect(sections.get("Rotation Compose")).toMatch(/`angle`.*Only when `composeMode` is `axis-angle`/);
});

test("the nodes' types are current", () => {
  const types = readFileSync("runtime/src/format/built-in-nodes.ts", "utf8");
  expect(types, "Run `npm run docs:nodes`.").toBe(writeTypes([...catalog.values()]));
});
