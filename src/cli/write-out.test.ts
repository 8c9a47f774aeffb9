import { chmodSync, linkSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { graphXml, motion } from "@animgraph/pipeline/o3de/testing/xml.ts";
import { expect, test } from "vitest";
import { graph, project } from "./testing/run.ts";

const xml = graphXml([motion("S1", "slide")]);
const code = "export class Hero {}\n";
/** As release 0.1.0 wrote it, for a graph with no names. */
const earlier = `// Written by \`animgraph types\`. Run it again after editing the graph.
import type { Graph, Instance } from "@animgraph/runtime";

export type EventName = never;

export type StatePath = never;

/** The type argument for \`loadGraph\` or \`compile\`. */
export interface Names {
  parameters: Record<never, never>;
  event: EventName;
  state: StatePath;
  slots: Record<never, never>;
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;
`;

test.each([
  ["types g.json", "hero.ts", code, "interface Names"],
  ["types g.json", "added-to.ts", earlier + code, "interface Names"],
  ["import old.animgraph", "package.json", '{ "name": "game" }', '"S1"'],
  ["import old.animgraph", "edited.animgraph.json", graph(), '"S1"'],
])("%s replaces %s only with --force", (command, name, contents, written) => {
  const { run, read } = project({ "old.animgraph": xml, [name]: contents });
  expect(run(`${command} --out ${name}`)).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("--force"),
  });
  expect(read(name)).toBe(contents);
  expect(run(`${command} --out ${name} --force`).status).toBe(0);
  expect(read(name)).toContain(written);
  expect(read(name)).not.toContain(contents);
  // Nothing is lost by writing the same again.
  expect(run(`${command} --out ${name}`).status).toBe(0);
});

test.each([
  ["as it was written", earlier],
  ["reformatted on Windows", `\uFEFF${earlier.replaceAll('"', "'").replaceAll(";", "").replaceAll("\n", "\r\n")}`],
])("types replaces its earlier output, %s", (_, contents) => {
  const { run, read } = project({ "names.d.ts": contents });
  expect(run("types g.json --out names.d.ts")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(read("names.d.ts")).toContain('"speed": number');
});

test("a link is judged by its target, and both it and the target's mode stay", () => {
  const { run, read, path } = project({ "hero.ts": code });
  symlinkSync("hero.ts", path("link.ts"));
  chmodSync(path("hero.ts"), 0o640);
  expect([run("types g.json --out link.ts").status, read("hero.ts")]).toEqual([1, code]);
  expect(run("types g.json --out link.ts --force").status).toBe(0);
  expect(read("hero.ts")).toContain("interface Names");
  expect([lstatSync(path("link.ts")).isSymbolicLink(), statSync(path("hero.ts")).mode & 0o777]).toEqual([true, 0o640]);
});

test.each([
  ["the input by a link", (path) => symlinkSync("old.animgraph", path("out.json")), "own input"],
  ["the input by a second name", (path) => linkSync(path("old.animgraph"), path("out.json")), "own input"],
  ["a folder", (path) => mkdirSync(path("out.json")), "a folder"],
  ["a link to nothing", (path) => symlinkSync("gone.json", path("out.json")), "leads nowhere"],
])("not even --force replaces %s", (_, make, message) => {
  const { run, read, path } = project({ "old.animgraph": xml });
  make(path);
  expect(run("import old.animgraph --out out.json --force")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(read("old.animgraph")).toBe(xml);
});

test("a write that fails midway leaves the old file whole, and nothing beside it", () => {
  const parameters = Object.fromEntries(Array.from({ length: 99 }, (_, index) => [`p${index}`, { type: "float" }]));
  const large = graph((_, document) => Object.assign(document.parameters, parameters));
  const { run, read, path } = project({ "g.json": large, "names.ts": earlier });
  expect(run("types g.json --out names.ts", { fullDisk: true }).stderr).toContain("cannot be written (EFBIG)");
  expect([read("names.ts"), readdirSync(path("")).sort()]).toEqual([earlier, ["g.json", "hero.glb", "names.ts"]]);
});
