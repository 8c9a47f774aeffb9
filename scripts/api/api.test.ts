import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { nameOf } from "./outline.ts";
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

const headings = (text, level) => Array.from(text.matchAll(new RegExp(`^${level} (.*)`, "gm")), ([, name]) => name);
/** What stands between a heading and the next. */
const under = (text, heading) => text.split(`# ${heading}\n`)[1].split(/^##/m)[0];

test("the everyday calls come first, then every entry point, and the editor's is last", () => {
  const { exports } = JSON.parse(readFileSync("runtime/package.json", "utf8"));
  const paths = Object.keys(exports).filter((path) => !path.endsWith(".json"));
  const [first, ...others] = headings(page, "##");
  expect(first).toBe("Everyday calls");
  expect(new Set(others)).toEqual(new Set(paths.map((path) => `@animgraph/runtime${path.slice(1)}`)));
  expect(others.at(-1)).toBe("@animgraph/runtime/authoring");
  const everyday = headings(page.split(/^## /m)[1], "###");
  expect(everyday[0]).toBe("loadGraph");
  expect(everyday).toEqual(expect.arrayContaining(["Instance", "bindModel (babylon)", "bindModel (three)"]));
});

test("every export is in its entry point's index, and has a heading of its own with its signature", () => {
  const all = headings(page, "###");
  expect(new Set(all).size).toBe(all.length);
  for (const { name, exports } of api.entryPoints) {
    const listed = Array.from(under(page, name).matchAll(/\[(.*?)\]\(#/g), ([, heading]) => heading);
    const nameIn = (heading) => heading.split(" ")[0];
    expect(new Set(listed.map(nameIn))).toEqual(new Set(exports.map(nameOf)));
    for (const heading of listed) {
      expect(under(page, heading)).toMatch(
        new RegExp(`^(function|class|const|interface|type|enum) ${nameIn(heading)}\\b`, "m"),
      );
    }
  }
});

test("a member has its signature and its doc comment, and an internal one is left out", () => {
  const source = readdirSync("runtime/src", { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .map((path) => readFileSync(`runtime/src/${path}`, "utf8"))
    .find((text) => text.includes("export class Instance<"));
  const comment = /\/\*\* (.*) \*\/\n {2}update\(/.exec(source)![1];
  expect(under(page, "Instance")).toContain(`- **\`update(dt: number): void\`**\\\n  ${comment}\n`);
  expect(under(page, "Instance")).toContain("- **`set(name, value)`**");
  expect(page).not.toContain("`live()");
  expect(under(page, "Recorder")).toContain("- **`new Recorder(instance: Instance");
});

test("a type that both engines declare links to the one of the same engine", () => {
  expect(under(page, "bindModel (three)")).toContain("[LoadedModel (three)](#loadedmodel-three)");
  expect(under(page, "bindModel (babylon)")).toContain("[LoadedModel (babylon)](#loadedmodel-babylon)");
});

test("an entry point that the generator has never heard of gets a section before the editor's", () => {
  const renamed = api.entryPoints.map((each) => ({ ...each, name: each.name.replace("/gltf", "/new") }));
  const text = writePage(renamed);
  expect(headings(text, "##").slice(-2)).toEqual(["@animgraph/runtime/new", "@animgraph/runtime/authoring"]);
  expect(text).toMatch(/^## @animgraph\/runtime\/new\n[^]*^### readGltf\n[^]*^## /m);
});
