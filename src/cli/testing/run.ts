import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { onTestFinished } from "vitest";

/** A bone that "Slide" takes 2 m along X in a second, after a node that is no joint. */
function slidingBone() {
  const model = new Document();
  const buffer = model.createBuffer();
  const keys = (type, ...values) =>
    model.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  model.createNode("lamp");
  const sampler = model
    .createAnimationSampler()
    .setInput(keys("SCALAR", 0, 1))
    .setOutput(keys("VEC3", 0, 0, 0, 2, 0, 0));
  const channel = model.createAnimationChannel().setTargetNode(model.createNode("hips")).setTargetPath("translation");
  model.createAnimation("Slide").addSampler(sampler).addChannel(channel.setSampler(sampler));
  return model;
}

export const glb = await new NodeIO().writeBinary(slidingBone());
export const gltf = await new NodeIO().writeJSON(slidingBone(), { basename: "my keys" });

export function graph(edit = (_nodes, _document) => {}) {
  const nodes = {
    params: { type: "parameters" },
    slide: { type: "motion", attributes: { clips: [{ clip: "Slide" }] }, inputs: { playSpeed: "params.speed" } },
    output: { type: "final-output", inputs: { pose: "slide.pose" } },
  };
  const document = {
    format: "animgraph",
    version: 1,
    character: "hero.glb",
    parameters: { speed: { type: "float", default: 1 }, aim: { type: "vector2" }, go: { type: "trigger" } },
    clips: { Slide: { events: [{ name: "step", time: 0.2 }] } },
    root: { type: "blend-tree", nodes },
  };
  edit(nodes, document);
  return JSON.stringify(document, null, 2);
}

/** The built command. With `fullDisk`, the system fails every write past a file's first kilobyte, for root too. */
export function commandLine(line, fullDisk) {
  const command = [process.execPath, resolve("dist/cli/main.js"), ...line.split(" ").filter(Boolean)];
  return fullDisk ? ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", ...command] : command;
}

/** A new folder that holds `g.json`, `hero.glb` and the given files, and in which to run the built command. */
export function project(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "animgraph-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const path = (name) => join(cwd, name);
  for (const [name, contents] of Object.entries({ "g.json": graph(), "hero.glb": glb, ...files })) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  }
  function run(line, { fullDisk = false } = {}) {
    const [program, ...rest] = commandLine(line, fullDisk);
    const { status, stdout, stderr } = spawnSync(program, rest, { cwd, encoding: "utf8" });
    return { status, stdout, stderr };
  }
  return { run, path, read: (name) => readFileSync(path(name), "utf8") };
}

/** Runs one command in a new `project`. */
export function animgraph(line, files = {}) {
  const { run, read } = project(files);
  // Not enumerable, so that the rest can be compared whole.
  return Object.defineProperty(run(line), "read", { value: read });
}
