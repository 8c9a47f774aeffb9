import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { animgraph, graph, project } from "./testing/run.ts";

test("the samples' recordings pass", () => {
  const names = readdirSync("public/samples").filter((name) => name.endsWith(".animgraph-test.json"));
  const command = ["dist/cli/main.js", "test", ...names.map((name) => `public/samples/${name}`)];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("third-person.animgraph-test.json: passed");
});

/** The bone slides 2 m a second, and steps at 0.2 s. */
const recording = JSON.stringify({
  format: "animgraph-test",
  version: 1,
  graph: "../g.json",
  frames: 2,
  inputs: [{ frame: 1, dt: 0.125 }],
  expect: [
    { frame: 1, states: [], travel: [0, 0, 0, 0], centre: [0.25, 0, 0] },
    { frame: 2, events: ["step"], centre: [0.5, 0, 0] },
  ],
});
const moved = graph((_nodes, document) => (document.clips.Slide.events[0].time = 0.1));

test("a difference names the frame, what was expected and what came, and --update accepts it", () => {
  const files = { "t/a.json": recording, "g.json": moved };
  const failed = animgraph("test t/a.json", files);
  expect(failed.status).toBe(1);
  expect(failed.stderr).toContain('a.json: failed: Frame 1: expected the events [], but got ["step"].');
  const updated = animgraph("test t/a.json --update", files);
  expect(updated.status).toBe(0);
  expect(JSON.parse(updated.read("t/a.json")).expect.map(({ events }) => events)).toEqual([["step"], undefined]);
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("--update reads a recording in %s, and keeps its comments", (_, encode) => {
  const noted = `// Léa's\n${recording.replace('{"frame":2', '/* 歩 */{"frame":2')}`;
  const { run, read } = project({ "t/a.json": encode(noted), "g.json": moved });
  expect(run("test t/a.json --update").stdout).toBe("t/a.json: updated\n");
  expect(read("t/a.json")).toMatch(/^\/\/ Léa's\n[^]*"step"[^]*\/\* 歩 \*\//);
  expect(run("test t/a.json").status).toBe(0);
});

test("names in a recording match however their accents are composed", () => {
  const accented = graph((_nodes, document) => (document.clips.Slide.events[0].name = "\u00e9tape"));
  const files = { "t/a.json": recording.replace("step", "e\u0301tape"), "g.json": accented };
  expect(animgraph("test t/a.json", files)).toMatchObject({ status: 0, stderr: "" });
});

test("an --update that fails in mid-write leaves the recording whole, and nothing beside it", () => {
  const long = recording.padEnd(5000);
  const { run, read, path } = project({ "t/a.json": long, "g.json": moved });
  expect(run("test t/a.json --update", { fullDisk: true }).stderr).toContain("cannot be written (EFBIG)");
  expect([read("t/a.json"), readdirSync(path("t"))]).toEqual([long, ["a.json"]]);
});

test("--update does not write over an edit that was made while it ran", () => {
  // A custom node is compiled between the reading and the writing.
  const meddler = `import { appendFileSync } from "node:fs";
    import { defineNode } from "@animgraph/runtime";
    export default defineNode({
      type: "meddler", name: "Meddler", tab: "Math", help: "Edits the recording.", attributes: {},
      ports: () => ({ inputs: {}, outputs: { value: { type: "float", label: "Value" } } }),
      build: () => (appendFileSync("t/a.json", " // mine"), {}),
    });`;
  const meddled = graph((nodes) => {
    nodes.meddler = { type: "meddler" };
    nodes.slide.inputs.playSpeed = "meddler.value";
  });
  const { run, read } = project({ "t/a.json": recording, "g.json": meddled, "nodes.js": meddler });
  expect(run("test t/a.json --update --nodes nodes.js").stderr).toContain("changed while it was played");
  expect(read("t/a.json")).toBe(`${recording} // mine`);
});

test("bad files each get a message and are left alone, and the others still run", () => {
  const files = {
    "t/cut.json": recording.slice(0, 90),
    "t/other.json": recording.replace('"dt"', '"set":{"crouch":true},"dt"'),
    "t/lost.json": recording.replace("g.json", "gone.json"),
    "t/good.json": recording,
  };
  const { status, stdout, stderr, read } = animgraph(`test --update none.json ${Object.keys(files).join(" ")}`, files);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "t/good.json: unchanged\n" });
  expect(stderr).toMatch(
    /none.json: error: The file cannot be read[^]*cut.json: error: This is not valid JSON: line 1/,
  );
  expect(stderr).toMatch(
    /other.json: error: inputs\[0\].set.crouch: .*another graph[^]*lost.json: [^]*gone.json[^]*4 of 5/,
  );
  for (const [name, text] of Object.entries(files)) expect(read(name)).toBe(text);
});
