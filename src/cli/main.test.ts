import { catalog, jsonSchema } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { animgraph, glb, gltf, graph } from "./testing/run.ts";

function framesOf({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function expectFailure({ status, stdout, stderr }, expectedStatus, message) {
  expect({ status, stdout }).toEqual({ status: expectedStatus, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
}

test("eval prints one frame of 1/60 s by default", () => {
  expect(framesOf(animgraph("eval g.json"))).toEqual([
    {
      frame: 1,
      time: 1 / 60,
      states: [],
      joints: [{ name: "hips", node: 1, t: [expect.closeTo(2 / 60, 6), 0, 0], r: [0, 0, 0, 1], s: [1, 1, 1] }],
      morphs: {},
      rootMotion: { t: [0, 0, 0], r: [0, 0, 0, 1] },
      events: [],
    },
  ]);
});

test("--set acts just before its frame, and events come in theirs", () => {
  const frames = framesOf(
    animgraph("eval g.json --dt 0.125 --frames 4 --set speed=2@3 --set speed=0@4 --set aim=1,2 --set go=true"),
  );
  expect(frames.map(({ joints }) => joints[0].t[0])).toEqual([0.25, 0.5, 1, 1]);
  expect(frames.map(({ events }) => events)).toEqual([[], [{ name: "step", clip: "Slide", weight: 1 }], [], []]);
});

test.each([{ foot: "left" }, 0, false])("an event is printed with its payload, %j", (payload) => {
  const files = { "g.json": graph((_, document) => (document.clips.Slide.events[0].payload = payload)) };
  expect(framesOf(animgraph("eval g.json --dt 0.25", files))[0].events).toEqual([
    { name: "step", clip: "Slide", weight: 1, payload },
  ]);
});

test("--clip-set plays that set, and curves are printed", () => {
  const files = {
    "g.json": graph((_, document) => {
      document.clips.Late = { ...document.clips.Slide, animation: "Slide", trim: { start: 0.5 } };
      document.clips.Late.curves = {
        grip: [
          { time: 0, value: 0 },
          { time: 0.5, value: 1 },
        ],
      };
      document.clipSets = { late: { Slide: "Late" } };
    }),
  };
  expect(framesOf(animgraph("eval g.json --dt 0.125 --clip-set late", files))).toMatchObject([
    { joints: [{ t: [1.25, 0, 0] }], curves: { grip: 0.25 } },
  ]);
  expectFailure(animgraph("eval g.json --clip-set lat", files), 1, /--clip-set lat: .*"late"/);
});

test("--last prints the final frame, with that update's root motion", () => {
  const files = { "g.json": graph((_, document) => (document.rootMotion = { joint: "hips" })) };
  expect(framesOf(animgraph("eval g.json --dt 1/8 --frames 3 --last", files))).toMatchObject([
    { frame: 3, time: 0.375, joints: [{ t: [0, 0, 0] }], rootMotion: { t: [0.25, 0, 0] } },
  ]);
});

test("clip files are found beside the graph, and buffers beside their model", () => {
  const files = {
    "game/g.json": graph((_, document) => (document.clips.Slide.file = "moves\\slide.gltf")),
    "game/moves/slide.gltf": JSON.stringify(gltf.json),
    "game/moves/my keys.bin": Object.values(gltf.resources)[0],
  };
  expect(framesOf(animgraph("eval game/g.json --character hero.glb --dt 0.25", files))[0].joints[0].t).toEqual([
    0.5, 0, 0,
  ]);
});

test("validate passes a graph with a warning, and prints the warning", () => {
  expect(animgraph("validate g.json", { "g.json": graph((nodes) => delete nodes.output.inputs) })).toEqual({
    status: 0,
    stdout: "g.json is valid.\n",
    stderr: expect.stringMatching(/^g.json: warning: root.nodes.output: .*\[unwired-input\]\n$/),
  });
});

test("without a character, validate says what it left unchecked and eval fails", () => {
  const files = { "g.json": graph((_, document) => delete document.character) };
  expect(animgraph("validate g.json", files)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("not checked"),
  });
  expectFailure(animgraph("eval g.json", files), 1, /--character FILE/);
});

test.each([
  ["not JSON", '{\n  "format" "animgraph"', /^g.json: error: .*line 2, column 12.*Add a colon/],
  ["a misspelt type", graph((nodes) => (nodes.slide.type = "moton")), /root.nodes.slide.type: .*Did you mean "motion"/],
  [
    "a misspelt clip and a wire of the wrong type",
    graph((nodes) => {
      nodes.slide.attributes.clips[0].clip = "Slid";
      nodes.output.inputs.pose = "params.speed";
    }),
    /output.inputs.pose: .*Wire a pose.*\n.*slide.attributes.clips\[0\].clip: .*Did you mean "Slide"/,
  ],
  [
    "a cycle",
    graph((nodes) => (nodes.ease = { type: "smoothing", inputs: { dest: "ease.result" } })),
    /ease.inputs.dest: .*cycle.*Remove one/,
  ],
  ["a newer version", graph((_, document) => (document.version = 2)), /version: .*version 2.*Update AnimGraph/],
  [
    "a missing character",
    graph((_, document) => (document.character = "gone.glb")),
    /^gone.glb: .*no such file.*"character" of g.json/,
  ],
])("%s ends with status 1, the place and the cure", (_, text, message) => {
  expectFailure(animgraph("validate g.json", { "g.json": text }), 1, message);
});

test("a truncated model is named", () => {
  expectFailure(animgraph("eval g.json", { "hero.glb": glb.subarray(0, 100) }), 1, /^hero.glb: .*truncated.*again/);
});

test.each([
  ["eval gone.json", 1, /gone.json: .*no such file/],
  ["eval g.json --frames 9 --set sped=1@9", 1, /--set sped=1: .*Did you mean "speed"/],
  ["eval g.json --set speed=fast", 1, /speed=fast: .*number/],
  ["", 2, /Usage/],
  ["evl g.json", 2, /Did you mean eval/],
  ["validate", 2, /missing required argument/],
  ["eval g.json --dt -1", 2, /0 or more/],
  ["eval g.json --frames 1.5", 2, /whole number/],
  ["eval g.json --set speed=1@0", 2, /Frames count from 1/],
])("`%s` ends with status %i", (line, status, message) => expectFailure(animgraph(line), status, message));

test("nodes lists the catalog, for people and as JSON", () => {
  const nodes = JSON.parse(animgraph("nodes --json").stdout);
  expect(nodes.map(({ type }) => type)).toEqual([...catalog.keys()]);
  expect(nodes).toContainEqual(
    expect.objectContaining({ type: "blend-two-additive", name: "Blend Two Additive", tab: "Blending" }),
  );
  expect(animgraph("nodes").stdout).toMatch(/^Blending\n( {2}.*\n)* {2}sample-blendspace-1d /m);
});

test("schema prints the JSON Schema", () => expect(JSON.parse(animgraph("schema").stdout)).toEqual(jsonSchema()));
