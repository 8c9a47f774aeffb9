import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { gainModule } from "../testing/custom-nodes.ts";
import { Sandbox } from "../testing/edit-server.ts";
import { animgraph, graph } from "../testing/run.ts";
import { linkNodesForPage, loadNodes } from "./load-nodes.ts";

const files = {
  ...gainModule,
  "g.json": graph((nodes) => {
    nodes.gain = { type: "gain", attributes: { factor: 3 }, inputs: { value: "params.speed" } };
    nodes.slide.inputs.playSpeed = "gain.result";
  }),
};

const plain = `{ type: "idle", name: "Idle", tab: "Misc", help: "", attributes: {}, ports: { inputs: {}, outputs: {} }, build: () => ({}) }`;
const moduleWith = (changes = "") =>
  `import { defineNode, field } from "animgraph";\nexport default defineNode({ ...${plain}, ${changes} });`;

function written(modules) {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  box.write(modules);
  return box;
}

test("eval runs a TypeScript node in a project that has not installed the runtime", () => {
  const { stdout, stderr } = animgraph("eval g.json --nodes nodes/gain.ts --set speed=0.5 --dt 0.1", files);
  expect(stderr).toBe("");
  // The clip covers 2 m a second.
  expect(JSON.parse(stdout).joints[0].t[0]).toBeCloseTo(2 * 0.1 * (0.5 * 3 + 0.25), 5);
});

test("eval runs the guide's nodes, which play a clip and turn a joint", () => {
  const blocks = readFileSync("docs/custom-nodes.md", "utf8").matchAll(/^```ts\r?\n\/\/ (\S+)([^]*?)^```/gm);
  const { stdout, stderr } = animgraph("eval g.json --nodes src/nodes.ts --dt 0.1", {
    ...Object.fromEntries(Array.from(blocks, (block) => block.slice(1))),
    "g.json": graph((nodes) => {
      nodes.slide = { type: "loop-clip", attributes: { clip: "Slide" }, inputs: { speed: 3 } };
      nodes.turn = { type: "turn-joint", attributes: { joint: "hips" }, inputs: { pose: "slide.pose", angle: 60 } };
      nodes.output.inputs.pose = "turn.pose";
    }),
  });
  expect(stderr).toBe("");
  const { joints, events } = JSON.parse(stdout);
  expect(joints[0].t[0]).toBeCloseTo(2 * 0.1 * 3, 5);
  expect(joints[0].r[1]).toBeCloseTo(Math.sin(Math.PI / 6), 5);
  expect(events).toMatchObject([{ name: "step" }]);
});

test("validate, types, nodes and schema know the nodes of every module", () => {
  const run = (line) =>
    animgraph(`${line} --nodes nodes/gain.ts --nodes idle.js`, { ...files, "idle.js": moduleWith() });
  expect(run("validate g.json")).toEqual({ status: 0, stdout: "g.json is valid.\n", stderr: "" });
  expect(run("types g.json")).toMatchObject({ status: 0, stdout: expect.stringContaining("speed") });
  expect(JSON.parse(run("nodes --json").stdout).slice(-2)).toMatchObject([
    { type: "gain", attributes: [{ id: "factor", default: 1 }] },
    { type: "idle" },
  ]);
  expect(run("schema").stdout).toContain("What to multiply by.");
});

test("without its module a node is an error that mentions --nodes", () => {
  expect(animgraph("validate g.json", files)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"gain".*--nodes/),
  });
});

test("a module may import a package, and the page refuses what only Node can run", async () => {
  const box = written({
    "node_modules/modern/package.json": '{ "type": "module", "exports": { "import": "./main.js" } }',
    "node_modules/modern/main.js": 'export const name = "Modern";',
    "node_modules/old/index.js": 'exports.name = "Old";',
    "modern.js": `import { name } from "modern";${moduleWith("name")}`,
    "old.js": `import old from "old";${moduleWith("name: old.name")}`,
    "disk.js": `import "node:fs";${moduleWith()}`,
  });
  expect(await loadNodes([box.path("modern.js")])).toMatchObject([{ name: "Modern" }]);
  expect(await loadNodes([box.path("old.js")])).toMatchObject([{ name: "Old" }]);
  await expect(linkNodesForPage([box.path("old.js")])).rejects.toThrow(/"old", which is CommonJS/);
  await expect(linkNodesForPage([box.path("disk.js")])).rejects.toThrow(
    /"node:fs", which the editor's page cannot run/,
  );
});

test.each([
  ["has a syntax error", "\nexport default {{", /m\.ts: error: It has a syntax error: .*\(2:\d+\)/],
  ["imports what is not there", 'import "./gone.ts";', /imports "\.\/gone\.ts", which cannot be found/],
  ["is CommonJS", "module.exports = [];", /not an ES module/],
  ["has no definition", "export default { answer: 42 };", /exports no node/],
  ["lists something else", "export default [undefined];", /export default\[0\]: This is not a node/],
  ["skips defineNode", `export const idle = ${plain};`, /export idle: It has not been through defineNode/],
  ["has no such tab", moduleWith('tab: "Mine"'), /tab must be one of Sources, Blending/],
  ["has no build", moduleWith("build: undefined"), /build must be a function/],
  ["has a bare attribute", moduleWith("attributes: { gain: 2 }"), /attributes\.gain is not a field/],
  ["has no outputs", moduleWith("ports: { inputs: {} }"), /ports\.outputs is missing/],
  [
    "has no such port type",
    moduleWith('ports: { inputs: { a: { type: "number" } }, outputs: {} }'),
    /ports\.inputs\.a needs a type, one of .*float/,
  ],
  ["takes a built-in's type", moduleWith('type: "motion"'), /"motion" is that of a built-in node/],
  ["uses a type twice", `${moduleWith()} export const twin = defineNode(${plain});`, /"idle" is that of another node/],
])("a module that %s is refused with the reason", async (_, source, message) => {
  await expect(loadNodes([written({ "m.ts": source }).path("m.ts")])).rejects.toThrow(message);
});

test.each([
  [
    "throws",
    "const a: number = 1;\nthrow new Error('No tuning.');",
    /failed as it loaded: No tuning\. \(m\.ts, line 2\)/,
  ],
  ["misspells an import", 'import { defineNod } from "animgraph"; defineNod();', /@animgraph\/runtime.*defineNod/],
])("a module that %s ends the command with one line", (_, source, message) => {
  const { status, stderr } = animgraph("nodes --nodes m.ts", { "m.ts": source });
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).toMatch(/^m\.ts: error: [^\n]*\n$/);
});
