import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readApi } from "./read-api.ts";
import { writePage } from "./write-page.ts";

const page = readFileSync("docs/api.md", "utf8");

test("the API reference is current", () => {
  expect(page, "Run `npm run docs:api`.").toBe(writePage(readApi()));
});

test("the API reference has a section for each entry point, and the doc comments' words", () => {
  const { exports } = JSON.parse(readFileSync("runtime/package.json", "utf8"));
  const paths = Object.keys(exports).filter((path) => !path.endsWith(".json"));
  expect(page.match(/^## .*/gm)).toEqual(paths.map((path) => `## @animgraph/runtime${path.slice(1)}`));
  const source = readFileSync("runtime/src/graph/instance/instance.ts", "utf8");
  const comment = /\/\*\* (.*) \*\/\n {2}update\(/.exec(source)![1];
  expect(page).toContain(`\`update(dt: number): void\`: ${comment}`);
  expect(page).not.toContain("`live()");
});
