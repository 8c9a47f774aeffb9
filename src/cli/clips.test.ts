import { readFileSync } from "node:fs";
import { parseDocument } from "@animgraph/runtime/authoring";
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { graph, project } from "./testing/run.ts";

const mannequin = readFileSync("public/samples/mannequin.glb");

/** The mannequin, whose walk goes at 1.4 m/s, with only that walk and with its root held still. */
async function onTreadmill() {
  const model = await new NodeIO().readBinary(mannequin);
  for (const animation of model.getRoot().listAnimations()) {
    for (const channel of animation.listChannels()) if (channel.getTargetNode().getName() === "root") channel.dispose();
    if (animation.getName() !== "Walk") animation.dispose();
  }
  return new NodeIO().writeBinary(model);
}

const FIRST_LINE = "// Typed by hand.";
const document = JSON.parse(graph());
const files = {
  "body.glb": await onTreadmill(),
  "moves.glb": mannequin,
  "walker.json": `${FIRST_LINE}\n${JSON.stringify({
    ...document,
    character: "body.glb",
    rootMotion: { joint: "root" },
    clips: { Stroll: { file: "moves.glb", animation: "Walk" }, Lost: {} },
  })}`,
  "packed.json": JSON.stringify({ ...document, packedClips: "hero.clips" }),
};

function speedsIn(table) {
  const rows = table.trim().split("\n").slice(1);
  return Object.fromEntries(rows.map((row) => row.split(/ +/)).map(([id, , ...speeds]) => [id, speeds.map(Number)]));
}

test("clips tells a walk in place from one that travels, and --measure makes it travel", () => {
  const { run, read } = project(files);
  const pace = expect.closeTo(1.4, 1);
  expect(speedsIn(run("clips walker.json").stdout)).toEqual({ Lost: [], Stroll: [pace], Walk: [0, pace] });
  expect(read("walker.json")).toBe(files["walker.json"]);

  const { status, stdout } = run("clips walker.json --measure Walk Stroll");
  expect([status, stdout]).toEqual([0, expect.stringContaining("Stroll is unchanged")]);
  expect(read("walker.json").split("\n")[0]).toBe(FIRST_LINE);
  expect(parseDocument(read("walker.json")).clips).toEqual({
    Lost: {},
    Stroll: { file: "moves.glb", animation: "Walk" },
    Walk: { velocity: [expect.closeTo(0, 1), 0, pace] },
  });
  expect(speedsIn(run("clips walker.json").stdout).Walk).toEqual([pace, pace]);
});

test.each([
  ["clips walker.json --measure Walk Wlak", /^walker.json: error: There is no clip "Wlak"/],
  ["clips g.json --measure Slide", /^g.json: error: No feet/],
  ["clips packed.json", /^packed.json: error: This graph is packed/],
])("%s fails, and writes nothing", (line, message) => {
  const { run, read } = project(files);
  expect(run(line)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
  expect(read("walker.json")).toBe(files["walker.json"]);
});
