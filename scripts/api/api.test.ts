import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { PAGE_FILE, REPORT_FILE, readApi } from "./read-api.ts";
import { writePage } from "./write-page.ts";

const page = readFileSync(PAGE_FILE, "utf8");

let api;
beforeAll(() => {
  api = readApi();
}, 120_000);

test("the public API is the one in the report", () => {
  const advice = "If games can bear this change, run `npm run docs:api`.";
  expect(api.report, advice).toBe(readFileSync(REPORT_FILE, "utf8"));
});

test("the API reference is current", () => {
  expect(page, "Run `npm run docs:api`.").toBe(writePage(api.entryPoints));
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
